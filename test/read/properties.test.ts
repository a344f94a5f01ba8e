import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { IdealscopeError } from '../../src/model/errors.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { DumpFile } from '../../src/read/dump-file.ts';
import type { Attributes, XmlHandler } from '../../src/read/igv-xml/xml/handler.ts';
import { parseXml, replay } from '../../src/read/igv-xml/xml/parse.ts';
import { scanXml } from '../../src/read/igv-xml/xml/scan.ts';
import { decodeBytes } from '../../src/read/igv-xml/xml/text.ts';
import { sample } from '../dumps.ts';
import { xmlOf } from '../node/scratch.ts';
import { abridged, asText, contentOf, read, sourceOf } from './reading.ts';

// After a change to the reader, try IDEALSCOPE_RUNS=5000.
fc.configureGlobal({ seed: 3, numRuns: Number(process.env.IDEALSCOPE_RUNS ?? 150) });

class Recorder implements XmlHandler {
  readonly events: unknown[] = [];
  open = (tag: string, { names, values, count }: Attributes) =>
    void this.events.push([tag, names.slice(0, count), values.slice(0, count)]);
  close = () => void this.events.push('close');
  property = (name: string, value: string) => void this.events.push([name, value]);
  strayText = () => void this.events.push('text');
}

function byBothReaders(bytes: Uint8Array) {
  const [scanned, parsed] = [new Recorder(), new Recorder()];
  expect(scanXml(bytes, scanned)).toBeUndefined();
  replay(parseXml(decodeBytes(bytes), { unclosed: false })!, parsed);
  return [scanned.events, parsed.events];
}

describe('the scanner and fast-xml-parser agree', () => {
  const pieces = ['a', 'Z9', ' ', '\n', '\r\n', '\t', '&lt;', '&amp;lt;', '&apos;', '&quot;', '&#65;', '&#x1F600;'];
  const bytes = ['\\u00f6', '\\', '\x07', '\xc3\xa9', '\xe9', '\xc0\x80', '\xed\xa0\xbd\xed\xb8\x80', '=', '/', '[0]'];
  const text = fc.string({ unit: fc.constantFrom(...pieces, ...bytes), maxLength: 6 });
  const gap = fc.constantFrom('', '\n', '\r\n  ');
  const quoted = fc.tuple(fc.constantFrom("'", '"'), text).map(([quote, value]) => quote + value + quote);
  const property = fc.tuple(quoted, fc.option(text), gap).map(([name, value, after]) => {
    return `<p name=${name}${value === null ? '/>' : `>${value}</p>`}${after}`;
  });
  const attributes = fc
    .uniqueArray(fc.tuple(fc.constantFrom('id', 'from', 'to', 'x:y', '__proto__'), quoted), { selector: (it) => it[0] })
    .map((all) => all.map(([name, value]) => ` ${name}=${value}`).join(''));
  const { element } = fc.letrec<{ element: string }>((tie) => ({
    element: fc
      .tuple(
        fc.constantFrom('node', 'edge', 'properties', 'pp', 'a'),
        attributes,
        fc.option(fc.array(fc.oneof({ maxDepth: 3 }, property, tie('element')), { maxLength: 4 })),
        gap,
      )
      .map(([tag, given, children, space]) =>
        children ? `<${tag}${given}>${space}${children.join('')}</${tag}>` : `<${tag}${given}${space}/>`,
      ),
  }));

  test('on made-up elements', () => {
    fc.assert(
      fc.property(element, (xml) => {
        const [scanned, parsed] = byBothReaders(Buffer.from(xml, 'latin1'));
        expect(scanned).toEqual(parsed);
      }),
    );
  });

  test.each(['jdk11/text.xml', 'jdk17/text.xml', 'jdk25/text-verbose.xml'])('on the phases of %s', (name) => {
    const graphs = readFileSync(sample(name), 'latin1').match(/^<graph name=.*?<\/graph>/gms)!;
    const [scanned, parsed] = byBothReaders(Buffer.from(graphs.join(''), 'latin1'));
    expect(asText(scanned)).toBe(asText(parsed));
  });
});

const hotSpot = abridged(readFileSync(sample('jdk11/text.xml')));
const DUMPS = {
  'awkward text': hotSpot,
  'several compilations': abridged(xmlOf('jdk25/threads')),
  'comments, CRLF and double quotes': Buffer.from(
    abridged(readFileSync(sample('jdk25/text.xml')))
      .toString('latin1')
      .replaceAll('<nodes>', '<nodes><!-- </graph> -->')
      .replace(/='([^'"]*)'/g, '="$1"')
      .replaceAll('\n', '\r\n'),
    'latin1',
  ),
};

/** Where each phase lies, from its `<` up to its last `>`. */
const spansIn = (xml: Buffer) =>
  [...xml.toString('latin1').matchAll(/^<graph name=.*?^<\/graph>/gms)].map(({ index, 0: { length } }) => ({
    start: index,
    end: index + length,
  }));

/** The result, or undefined for a clean refusal. */
const readOrRefuse = (bytes: Uint8Array) =>
  read(bytes).catch((error: unknown) => void expect(error).toBeInstanceOf(IdealscopeError));

/** Any place, and more often one near the tags that give a dump its structure. */
function placesIn(xml: Buffer) {
  const tags = [...xml.toString('latin1').matchAll(/<\/?(gr|method|bytecodes|inline)|<!|\]\]>|-->/g)];
  const near = fc.tuple(fc.constantFrom(...tags), fc.integer({ min: -2, max: 30 })).map(([tag, by]) => tag.index + by);
  return fc.oneof(fc.nat(xml.length), near).map((at) => Math.max(0, Math.min(xml.length - 1, at)));
}

describe.each(Object.entries(DUMPS))('with %s', async (_, xml) => {
  const whole = await read(xml);
  const spans = spansIn(xml);
  const places = placesIn(xml);
  const firstTag = '<graphDocument>'.length;

  test('any chunking gives the same result', async () => {
    expect([whole.phases.length, whole.warnings]).toEqual([spans.length, []]);
    await fc.assert(
      fc.asyncProperty(fc.array(places, { maxLength: 30 }), async (ends) => {
        const source = sourceOf(xml);
        const file = new DumpFile(source, nodePlatform);
        for (const end of [...ends.sort((a, b) => a - b), xml.length].filter((it) => it >= firstTag)) {
          source.size = end;
          await file.load();
          const last = file.compilations.at(-1);
          if (last?.phases.length) await last.readPhase(last.phases.length);
        }
        expect(asText(await contentOf(file))).toBe(asText(whole));
      }),
    );
  });

  test('a cut keeps every complete phase and what there is of the last, with one warning', async () => {
    await fc.assert(
      fc.asyncProperty(places, async (cut) => {
        fc.pre(cut >= firstTag && cut < xml.lastIndexOf('>'));
        const { phases, warnings } = await read(xml.subarray(0, cut));
        const complete = spans.filter(({ end }) => end <= cut).length;
        expect(asText(phases.filter((phase) => !phase.incomplete))).toBe(asText(whole.phases.slice(0, complete)));
        expect(warnings).toHaveLength(1);
        const rest = xml.subarray(spans[complete]?.start ?? cut, cut).toString('latin1');
        expect(phases[complete]?.nodes.length ?? 0).toBeGreaterThanOrEqual(rest.split('</node>').length - 1);
      }),
    );
  });

  test('a corrupted byte costs at most its own phase', async () => {
    const bytes = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('<>/\'"!?&-] \n')));
    await fc.assert(
      fc.asyncProperty(places, bytes, async (at, byte) => {
        // The end of a comment is all that tells where it ends.
        fc.pre(!/-->/.test(xml.toString('latin1', Math.max(0, at - 2), at + 3)));
        const damaged = Buffer.from(xml).fill(byte, at, at + 1);
        const found = (await read(damaged)).phases.map(asText);
        const untouched = whole.phases.filter((_, i) => at < spans[i].start || at >= spans[i].end);
        expect(untouched.filter((phase) => !found.includes(asText(phase))).map(({ name }) => name)).toEqual([]);
      }),
    );
  });

  test('a dump that is cut and then joined to another loses no complete phase of either', async () => {
    await fc.assert(
      fc.asyncProperty(places, async (cut) => {
        // A comment that is cut goes on to the end of the next one, as XML has it.
        fc.pre(xml.lastIndexOf('<!--', cut) <= xml.lastIndexOf('-->', Math.max(0, cut - 3)));
        const { phases } = await read(Buffer.concat([xml.subarray(0, cut), xml]));
        const complete = spans.filter(({ end }) => end <= cut).length;
        const expected = [...whole.phases.slice(0, complete), ...whole.phases];
        expect(asText(phases.filter((phase) => !phase.incomplete))).toBe(asText(expected));
      }),
    );
  });
});

describe.each([
  ['gzip', gzipSync(hotSpot)],
  ['zip', Buffer.from(zipSync({ 'graphs.xml': hotSpot }, { mtime: '2020-01-01' }))],
])('in %s', async (_, packed) => {
  const whole = await read(hotSpot);

  test('a cut gives the phases before it, or a clean error', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(packed.length), async (cut) => {
        const found = (await readOrRefuse(packed.subarray(0, cut)))?.phases.filter((phase) => !phase.incomplete) ?? [];
        expect(asText(found)).toBe(asText(whole.phases.slice(0, found.length)));
        if (cut > packed.length - 8) expect(found).toHaveLength(whole.phases.length);
      }),
    );
  });

  test('a corrupted byte gives the same result, a warning or a clean error', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(packed.length - 1), fc.nat(255), async (at, byte) => {
        const result = await readOrRefuse(Buffer.from(packed).fill(byte, at, at + 1));
        if (result?.warnings.length === 0) expect(asText(result)).toBe(asText(whole));
      }),
    );
  });
});
