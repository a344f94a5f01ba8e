import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { annotate } from '../../src/dialect/registry.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { findNodes, parseQuery } from '../../src/query/query.ts';
import { DumpFile } from '../../src/read/dump-file.ts';
import { compilationOf, phaseOf, sample } from '../dumps.ts';
import { xmlOf } from '../node/scratch.ts';
import { abridged, asText, dumpOf, nodeOf, phasesOf, read, sourceOf } from './reading.ts';

const clean = abridged(readFileSync(sample('jdk25/text.xml'))).toString();
const outsideListings = (edit: (xml: string) => string) =>
  clean
    .split(/(<!\[CDATA\[\n.*?\n\]\]>)/s)
    .map((part, i) => (i % 2 === 0 ? edit(part) : part))
    .join('');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const half = clean.length >> 1;

test.each<[string, string | Uint8Array]>([
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['CR', clean.replaceAll('\n', '\r')],
  ['a byte-order mark', `\ufeff${clean}`],
  ['UTF-16', utf16(`\ufeff${clean}`)],
  ['UTF-16 with no mark', utf16(clean)],
  ['big-endian UTF-16', utf16(`\ufeff${clean}`).swap16()],
  ['a declaration', `<?xml version="1.0" encoding="UTF-8"?>\n${clean}`],
  ['a DTD', `<!DOCTYPE graphDocument [<!ENTITY a "<group>">]>\n${clean}`],
  ['comments', `<!-- <graph> -->${outsideListings((xml) => xml.replace(/<\/\w+>/g, '<!-- <group> -->$&'))}`],
  ['instructions', outsideListings((xml) => xml.replace(/<(nodes|graph) ?/g, '<?note a?>$&'))],
  ['double quotes', outsideListings((xml) => xml.replace(/='([^']*)'/g, '="$1"'))],
  ['indentation', outsideListings((xml) => xml.replaceAll('\n<', '\n\t  <'))],
  ['no line breaks', outsideListings((xml) => xml.replaceAll('>\n', '>'))],
  ['blanks in tags', outsideListings((xml) => xml.replace(/(\/?)>/g, ' $1>').replace(/(\w)='/g, "$1 = '"))],
  ['end tags for empty elements', outsideListings((xml) => xml.replace(/<(\w+)([^<>]*)\/>/g, '<$1$2></$1>'))],
  ['values in CDATA', outsideListings((xml) => xml.replace(/>\n(\w+)<\/p>/g, '><![CDATA[$1]]></p>'))],
  ['gzip', gzipSync(clean)],
  ['gzip in two members', Buffer.concat([gzipSync(clean.slice(0, half)), gzipSync(clean.slice(half))])],
  ['gzipped UTF-16', gzipSync(utf16(`\ufeff${clean}`))],
  ['a zip with other files', zipSync({ 'README.txt': Buffer.from('Hello'), 'graphs.xml': Buffer.from(clean) })],
  ['a stored zip', zipSync({ 'graphs.xml': Buffer.from(clean) }, { level: 0 })],
])('a dump with %s reads as the clean one', async (_, variant) => {
  expect(asText(await read(variant))).toBe(asText(await read(clean)));
});

test('dumps joined with cat are one list, also when one has no closing tags', async () => {
  const { compilations, warnings } = await read(clean.replace(/<\/group>\s*<\/graphDocument>/, '') + clean + clean);
  expect([compilations.map(({ phases }) => phases.length), warnings]).toEqual([[3, 3, 3], []]);
});

test('bare graphs are one unnamed compilation, and nested groups are folders', async () => {
  expect(await compilationOf('derived/bare-graphs.xml')).toMatchObject({ name: null, compileId: null });
  expect((await compilationOf('derived/folders.xml')).folders).toEqual(['First run']);
});

describe('the model', () => {
  test.each(['jdk11/text.xml', 'jdk17/text.xml', 'jdk25/text.xml', 'jdk25/text-verbose.xml'])(
    'of %s has methods as Java spells them',
    async (name) => {
      const method = (await (await compilationOf(name)).readMethod())!;
      expect(method).toMatchObject({ shortName: 'Text::pick', bci: -1 });
      expect(method.inlined).toMatchObject([{ shortName: 'Text::größe', bci: 1 }]);
      for (const constant of ['<![CDATA[ a ]]>', 'héllo 世界 😀', '</bytecodes></method></group>'])
        expect(method.bytecodes).toContain(constant);
    },
  );

  test('has the properties of a compilation and of a phase, blocks and live ranges', async () => {
    const compilation = await compilationOf('jdk25/spills.xml.gz');
    expect((await compilation.readProperties()).get('vm')).toContain('25.0.2');
    const phase = (await phasesOf(compilation)).find(({ liveRanges }) => liveRanges.length > 0)!;
    expect(phase.ownProperties.has('frame 0:')).toBe(true);
    expect(phase.liveRanges[0].properties.has('mask')).toBe(true);
    expect(phase.blocks.some(({ nodes, liveOut, successors }) => nodes[0] && liveOut[0] && successors[0])).toBe(true);
  });

  test('adds no category to the nodes of old JDKs, and keeps 64-bit ids as they are written', async () => {
    const phase = await phaseOf('derived/wide-ids.xml', 1);
    const categories = new Set(phase.rows.map((row) => phase.property(row, 'category')));
    expect(categories).toEqual(new Set([undefined]));
    expect(phase.ids.every((id) => Number(id) > 2 ** 32)).toBe(true);
  });

  test("of IGV's deltas equals that of HotSpot's file, in whatever order phases are read", async () => {
    const saved = await phaseOf('igv/live-oops.xml.gz');
    const original = await phaseOf('jdk25/live-oops.xml.gz');
    const nodesOf = (phase: typeof saved) => new Map(phase.rows.map((row) => [phase.ids[row], phase.properties(row)]));
    const edgesOf = (phase: typeof saved) =>
      new Set(phase.edges.map(({ from, to, index }) => `${from} ${to} ${index}`));
    expect(nodesOf(saved)).toEqual(nodesOf(original));
    expect(edgesOf(saved)).toEqual(edgesOf(original));
    expect(saved.tabs).toEqual([{ difference: 0, visibleNodes: ['24', '217', '218', '219'] }]);
  });
});

describe('values', () => {
  const propertiesIn = async (xml: string | Uint8Array) => (await read(xml)).phases[0].nodes[0].properties;

  test.each(['', '<!-- for the general reader -->'])('may have any name %s', async (comment) => {
    const names = ['__proto__', 'constructor', '0', '', 'a>b'];
    const xml = nodeOf(comment + names.map((name) => `<p name='${name}'>x</p>`).join(''));
    expect(await propertiesIn(xml)).toEqual(names.map((name) => [name, 'x']));
  });

  test.each([
    ['HashCode', 'a.hASHcODE()'],
    ['hashcode', 'hash&#67;ode'],
    ['hashcode', 'hash\\u0043ode'],
    ['u0007', 'bell\x07'],
    ['"a < b"', 'a\n&lt;  b'],
    ['<', '&lt;'],
    ['größe', 'GRÖßE'],
  ])('are found by %s when they are written as %j', async (query, value) => {
    const file = new DumpFile(sourceOf(nodeOf(`<p name='v'>${value}</p>`)), nodePlatform);
    await file.load();
    const phase = await file.compilations[0].readPhase(1);
    expect([query, 'hashcodes'].map((text) => findNodes(annotate(phase), parseQuery(text)))).toEqual([[0], []]);
  });

  test('never expand an entity that a DTD defines', async () => {
    const dtd = '<!DOCTYPE graphDocument [<!ENTITY a "aaa"><!ENTITY file SYSTEM "other.txt">]>';
    for (const comment of ['', '<!-- -->'])
      expect(await propertiesIn(dtd + nodeOf(`${comment}<p name='v'>&a;&file;&lt;</p>`))).toEqual([
        ['v', '&a;&file;<'],
      ]);
  });
});

describe('damage', () => {
  test('is found in a phase, which keeps what precedes it', async () => {
    const { phases, warnings } = await read(dumpOf("<nodes><node id='1'/><node id=2/></nodes>"));
    expect(phases).toMatchObject([{ incomplete: true, nodes: [{ id: '1' }] }]);
    expect(warnings).toEqual([expect.stringMatching(/phase 1 \(P\) is not well-formed at or after byte 59/)]);
  });

  test.each(['<?', '<\0', '<!', 'Output\n<g'])('in the first tag, as %j, costs nothing', async (start) => {
    expect((await read(start + clean.slice(2))).phases).toHaveLength(3);
  });

  test('by an edge to a missing node costs only that edge', async () => {
    const edges = "<edge from='1' to='1' index='0'/><edge from='9' to='1' index='1'/>";
    const { phases, warnings } = await read(dumpOf(`<nodes><node id='1'/></nodes><edges>${edges}</edges>`));
    expect(phases).toMatchObject([{ incomplete: false, edges: [{ from: '1' }] }]);
    expect(warnings).toEqual([expect.stringContaining('1 edge naming a node that it lacks')]);
  });

  test('by a cut in gzip yields all that zlib can inflate, with one warning', async () => {
    const packed = gzipSync(xmlOf('jdk25/live-oops'));
    const cut = packed.subarray(0, packed.length >> 1);
    const { phases, warnings } = await read(cut);
    expect(asText(phases)).toBe(asText((await read(gunzipSync(cut, { finishFlush: 2 }))).phases));
    expect(warnings).toEqual([expect.stringContaining('compressed data is cut')]);
  });
});
