import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { IdealscopeError } from '../../src/model/errors.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { DumpFile } from '../../src/read/dump-file.ts';
import { sample } from '../dumps.ts';
import { contentOf, read, sourceOf } from './reading.ts';

const textOf = (name: string) => readFileSync(sample(`text/${name}.txt`), 'utf8');
type Content = Awaited<ReturnType<typeof read>>;
type PlainPhase = Content['phases'][number];

const propertyOf = (node: PlainPhase['nodes'][number], name: string) => new Map(node.properties).get(name);
const heldNodes = ({ nodes }: PlainPhase) => nodes.filter((node) => !propertyOf(node, 'stub'));

/** A line for each node, with its opcode, the named properties and its inputs by `idx`. Runs of blanks count as one. */
function graphOf(phase: PlainPhase, names = ['stub', 'dump_spec', 'jvms', 'debug_orig', 'required_inputs']) {
  const idxById = new Map(phase.nodes.map((node) => [node.id, propertyOf(node, 'idx')]));
  const inputs = new Map<string, string[]>(phase.nodes.map(({ id }) => [id, []]));
  for (const { from, to, index } of phase.edges) inputs.get(to)!.push(`${index}:${idxById.get(from)}`);
  const lines = phase.nodes.map((node) =>
    [...['idx', 'name', ...names].map((name) => propertyOf(node, name)), ...inputs.get(node.id)!.sort()].join(' '),
  );
  return lines.map((line) => line.replace(/\s+/g, ' ')).sort();
}

const ADD = ` 10  Parm  === 3  [[ 23 ]] Parm0: int !jvms: Test::test @ bci:-1 (line 17)
 23  AddI  === _ 10 11  [[ 24 ]]  !jvms: Test::test @ bci:2 (line 17)
`;

describe('what the JVM prints', () => {
  test('has the nodes, opcodes, inputs, details and positions of the same phase in XML', async () => {
    const [text] = (await read(textOf('phases'))).phases;
    const [xml] = (await read(readFileSync(sample('text/phases.xml.gz')))).phases;
    expect(text.nodes).toHaveLength(143);
    expect(graphOf(text, ['dump_spec', 'jvms'])).toEqual(graphOf(xml, ['dump_spec', 'jvms']));
  });

  test.each([
    ['phases', 6],
    ['bfs', 6],
    ['loop-opts', 1],
  ])('%s loads with every node line, and inputs and users agree', async (name, phaseCount) => {
    const { phases, warnings } = await read(textOf(name));
    expect(phases).toHaveLength(phaseCount);
    expect(phases.flatMap(heldNodes)).toHaveLength(textOf(name).match(/ === /g)!.length);
    expect(warnings.filter((warning) => !warning.includes('is a fragment'))).toEqual([]);
  });

  test('keeps the columns of dump_bfs and of a listing by block', async () => {
    const find = async (name: string, id: string) =>
      Object.fromEntries((await read(textOf(name))).phases[5].nodes.find((node) => node.id === id)!.properties);
    expect(await find('bfs', '198')).toMatchObject({ block: '17', old_node_idx: '944', required_inputs: '5' });
    expect(await find('phases', '41')).toMatchObject({ name: 'loadRange', block: '1', reg: 'RBP' });
  });

  test('an opcode may have hyphens', async () => {
    const { phases } = await read(' 326  Prolog  ===  [[ ]]\n 327  Unvalidated-Entry-Point  ===  [[ ]]\n');
    expect(phases[0].nodes.map((node) => propertyOf(node, 'name'))).toEqual(['Prolog', 'Unvalidated-Entry-Point']);
  });

  test('text with no node gets an example of a line', async () => {
    await expect(read(textOf('opto-assembly'))).rejects.toThrow('no node line such as "23  AddI  === _ 10 11');
  });

  test('nodes are found after much other output, also in a compressed log', async () => {
    const log = `<hotspot_log>\n${'<task_queued/>\n'.repeat(20_000)}<ideal compile_id='7' compile_phase='CCP1'>\n${ADD}</ideal>`;
    for (const content of [log, gzipSync(log)]) {
      expect((await read(content)).compilations).toMatchObject([{ compileId: 7, phases: [{ name: 'CCP1' }] }]);
    }
  });
});

describe('compilations and phases', () => {
  const outline = async (text: string) =>
    (await read(text)).compilations.map(({ compileId, name, osr, phases }) =>
      [compileId, name, osr, ...phases.map((phase) => `${phase.name}/${heldNodes(phase).length}`)].join(' '),
    );

  test('come from compile lines and AFTER headers, among other output', async () => {
    const text = `Hello
     90   11 %  b  4       A::run @ 5 (28 bytes)
     91   12       3       A::other (5 bytes)
AFTER: ITER_GVN1\n${ADD}Loop: N0/N0\nAFTER: ITER_GVN2\n${ADD}
     95    9       4       A::old (5 bytes)   made not entrant
     99   13    b        A::run (28 bytes)
AFTER: ITER_GVN1\n${ADD}Done`;
    expect(await outline(text)).toEqual(['11 A::run true ITER_GVN1/2 ITER_GVN2/2', '13 A::run false ITER_GVN1/2']);
  });

  test('come from a repeated header where there are no compile lines', async () => {
    expect(await outline(`AFTER: print_ideal\n${ADD}`.repeat(2))).toEqual(
      Array(2).fill(' Test::test false print_ideal/2'),
    );
  });

  test('come from Root in old JDKs, which print no header', async () => {
    const graph = (idx: number) =>
      ` ${idx}\tConI\t===  0  [[ 9 ]]  #int:1\n 9\tReturn\t===  _ ${idx}  [[ 0 ]] \n 0\tRoot\t===  0  9  [[ 0  ${idx} ]] \n`;
    expect(await outline(graph(5) + graph(6))).toEqual(Array(2).fill('  false Nodes/3'));
  });

  test('a node that is quoted twice is one node, and one that has changed starts a phase', async () => {
    expect(await outline(`${ADD}As I said:\n${ADD}`)).toEqual([' Test::test false Nodes/2']);
    expect(await outline(ADD + ' 23  AddI  === _ 10 12  [[ 24 ]]')).toEqual([' Test::test false Nodes/2 Nodes/1']);
  });
});

describe('a fragment', () => {
  test('has stubs for the inputs and users that it only names', async () => {
    const { phases, warnings } = await read(`${ADD} 24  Return  === _ o5 returns 23  [[ 0 ]]`);
    const stubs = phases[0].nodes.filter((node) => propertyOf(node, 'stub')).map(({ id }) => id);
    expect([stubs, warnings]).toEqual([['3', '11', 'o5', '0'], [expect.stringMatching(/4 stubs.*unknown/)]]);
  });

  test.each([
    ['[[ 23 ]]', '[[ ]]', '23 AddI has the input 10 Parm, which does not list it as a user'],
    ['_ 10 11', '_ 12 11', '10 Parm lists the user 23 AddI, which does not have it as an input'],
  ])('says where inputs and users disagree', async (from, to, message) => {
    expect((await read(ADD.replace(from, to))).warnings).toContainEqual(expect.stringContaining(message));
  });
});

describe('as people paste it', async () => {
  const allLines = textOf('phases').split('AFTER:').slice(1, 6);
  const excerpts = fc
    .tuple(fc.constantFrom(...allLines), fc.nat(90), fc.integer({ min: 1, max: 35 }))
    .map(([phase, start, length]) => phase.split('\n').slice(1 + start, 1 + start + length));

  type Change = (line: string, at: number) => string;
  const same: Change = (line) => line;
  const oldSpacing: Change = (line) =>
    line.replace(/^ *(\d+) +(\w+) +===(.*?)\[\[(.*?)\]\]/, (_, idx, name, inputs, users) => {
      const spaced = (list: string) => list.replace(/\d+/g, ' $&');
      return ` ${idx}\t${name}\t===${spaced(inputs)}[[${spaced(users).trim() && spaced(users)}]]`;
    });
  const colours: Change = (line) => line.replace(/^(.*?)\]\]/, (head) => head.replace(/\w+/g, '\x1b[34m$&\x1b[0m'));
  const escapes: Change = (line) =>
    line.replace(/[<>&']/g, (c) => `&${{ '<': 'lt', '>': 'gt', '&': 'amp', "'": 'apos' }[c]};`);
  const columns: Change = (line, at) => `${String(at % 7).padStart(4)} ${line}`;
  const blockColumns: Change = (line, at) => `   ${at % 7}    B17    61   237    16  o1048 ${line}`;

  const atWords = (width: number) => (line: string) => {
    const lines = [''];
    for (const word of line.match(/\s*\S+/g) ?? []) {
      if (lines.at(-1) && (lines.at(-1) + word).length > width) lines.push(word.trimStart());
      else lines[lines.length - 1] += word;
    }
    return lines;
  };
  const atColumn = (width: number) => (line: string) => line.match(new RegExp(`.{1,${width}}`, 'g')) ?? [];
  const trimmedAtColumn = (width: number) => (line: string) => atColumn(width)(line).map((part) => part.trimEnd());
  const widths = fc.integer({ min: 64, max: 200 });

  const forms = fc.record({
    spacing: fc.constantFrom(same, oldSpacing),
    columns: fc.constantFrom(same, columns, blockColumns),
    wrap: fc.oneof(
      fc.constant((line: string) => [line]),
      widths.map(atWords),
      widths.map(atColumn),
      widths.map(trimmedAtColumn),
    ),
    encoding: fc.constantFrom(same, colours, escapes),
    mark: fc.constantFrom('', ' * ', '// ', '> ', '> > ', '    '),
    fence: fc.boolean(),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  });

  test('every form gives the graph of the clean text, or in a few cases says that it is ambiguous', async () => {
    let ambiguous = 0;
    const property = fc.asyncProperty(excerpts, forms, async (lines, form) => {
      const body = lines.map(form.spacing).map(form.columns).flatMap(form.wrap).map(form.encoding);
      const fenced = form.fence ? ['I see this:', '```', ...body, '```', 'Any idea?'] : body;
      const pasted = fenced.map((line) => form.mark + line).join(form.lineEnd);
      const [clean, found] = [await read(lines.join('\n')), await read(pasted)];
      if (found.warnings.some((warning) => warning.includes('can be joined in two ways'))) return void ambiguous++;
      expect(
        found.phases.map((phase) => graphOf(phase)),
        pasted,
      ).toEqual(clean.phases.map((phase) => graphOf(phase)));
    });
    await fc.assert(property, { seed: 18, numRuns: 1000 });
    expect(ambiguous).toBeLessThan(120);
  });

  const five = allLines[0].split('\n').slice(20, 25);
  test.each<[string, string]>([
    ['as code in Markdown', five.map((line) => `\`${line.trim()}\``).join('\n')],
    ['with the escapes of Markdown', five.join('\n').replace(/[[\]_*]/g, '\\$&')],
    ['on one line, as a web page shows them', five.join(' ')],
    ['wrapped with a blank at the end of each line', five.flatMap(atWords(60)).join(' \n')],
    ['wrapped by hand and indented', five.map((line) => line.replace(' !jvms', '\n        !jvms')).join('\n')],
  ])('five lines %s give the same nodes', async (_, pasted) => {
    const [clean, found] = [await read(five.join('\n')), await read(pasted)];
    expect(found.phases.map((phase) => graphOf(phase))).toEqual(clean.phases.map((phase) => graphOf(phase)));
    expect([found.compilations[0].name, found.warnings]).toEqual(['Demo::saxpy', clean.warnings]);
  });

  test('a line that may be broken inside a word or between two is named', async () => {
    const { warnings } = await read('  28  ConL  === 0  [[ 27 1057 1060 973 9\n76 438 ]]  #long:16');
    expect(warnings).toContainEqual(expect.stringContaining('can be joined in two ways; check 28 ConL'));
  });

  const bfs = Buffer.from(textOf('bfs'));
  const whole = await read(bfs);

  test('any cut gives a result or a clean error, and keeps the phases before it', async () => {
    const property = fc.asyncProperty(fc.nat(bfs.length), fc.nat(bfs.length), async (start, end) => {
      for (const from of [0, start]) {
        const result = await read(bfs.subarray(from, end)).catch((error: unknown) => {
          expect(error).toBeInstanceOf(IdealscopeError);
        });
        const before = result && from === 0 ? result.phases.slice(0, -1) : [];
        expect(before).toEqual(whole.phases.slice(0, before.length));
      }
    });
    await fc.assert(property, { seed: 18, numRuns: 60 });
  });

  test('lines may end with a carriage return alone', async () => {
    expect((await read(textOf('bfs').replaceAll('\n', '\r'))).phases).toEqual(whole.phases);
  });

  test('a line that is cut among its inputs is said to be so', async () => {
    const { phases, warnings } = await read(`${ADD} 24  Return  === 5 6 7\n`);
    expect([phases[0].incomplete, warnings[1]]).toEqual([true, expect.stringContaining('that of 24 Return')]);
  });

  test('a file that grows in any steps gives the same result', async () => {
    const property = fc.asyncProperty(fc.array(fc.integer({ min: 1000, max: bfs.length })), async (sizes) => {
      const source = sourceOf(bfs);
      const file = new DumpFile(source, nodePlatform);
      for (source.size of [...sizes.sort((a, b) => a - b), bfs.length]) await file.load();
      expect(await contentOf(file)).toEqual(whole);
    });
    await fc.assert(property, { seed: 18, numRuns: 30 });
  });
});

test('UTF-16 with no byte-order mark gives the graph of the plain text, in either order of bytes', async () => {
  const [plain] = (await read(Buffer.from(ADD))).phases;
  for (const bytes of [Buffer.from(ADD, 'utf16le'), Buffer.from(ADD, 'utf16le').swap16()]) {
    expect((await read(bytes)).phases.map((phase) => graphOf(phase))).toEqual([graphOf(plain)]);
  }
});
