import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { jsonOf, runBuilt } from './built.ts';

const saxpy = sample('jdk25/saxpy.xml.gz');

test('each loop is told with its counter, its position and what it holds', () => {
  expect(runBuilt('loops', saxpy, '-p', '90').stdout).toContain(
    [
      'main loop 1048, counted: from node 655 AddI to node 1123 AddI, stride 16',
      '    at Demo::saxpy @ bci:8 (line 26)',
      '    26 nodes, 10 vector operations, 4 loads, 2 stores, no range check',
      '    4 vector loads of 8 x float, 4 other vector operations of 8 x float, 2 vector stores of 8 x float',
    ].join('\n'),
  );
});

test('in JSON a loop names its parent by the head, and holds the nodes of its inner loops', () => {
  const { loops } = jsonOf('loops', sample('jdk25/loops.xml.gz'), '-p', 'After Parsing');
  const [outer, middle, inner] = loops;
  expect(loops).toMatchObject([
    { parent: null, depth: 1, kind: 'plain', role: null, stride: 1, counts: { loops: 2, nodes: outer.nodes.length } },
    { parent: outer.head, depth: 2 },
    { parent: middle.head, depth: 3, counts: { rangeChecks: 1, traps: 1 }, trapReasons: { range_check: 1 } },
  ]);
  expect(outer.nodes).toEqual(expect.arrayContaining(inner.nodes));
});

test('a position that an ancestor gave is marked', () => {
  expect(runBuilt('loops', sample('jdk25/wide-index.xml.gz'), '-p', '2').stdout).toMatch(
    /main loop 3667.*\n +at HashMap::clear @ bci:39 \(line \d+\) \(inferred\)/,
  );
  expect(runBuilt('loops', sample('jdk25/wide-index.xml.gz')).stdout).toMatch(
    /main loop 657.*\n +at HashMap::clear @ .* \(inferred\)/,
  );
});

const report = join(process.env.IDEALSCOPE_DUMPS ?? '', 'big/report.xml.gz');

test.skipIf(!existsSync(report))('in a graph that C2 has renumbered, loops still name their own methods', () => {
  const methodsAt = (phase: string) =>
    runBuilt('loops', report, '-p', phase)
      .stdout.match(/(?<=^ +at )\S+/gm)!
      .sort();
  expect(methodsAt('2')).toEqual(
    expect.arrayContaining(['HashMap$HashIterator::<init>', 'TreeMap::put', 'TreeMap::fixAfterInsertion']),
  );
  expect(methodsAt('3')).toEqual(methodsAt('2'));
});

test('a loop is followed through the phases', () => {
  const { events } = jsonOf('loops', saxpy, '-p', '2', '-n', '191');
  const told = events.filter(({ kind }: { kind: string }) => /split|unrolled|vectorized/.test(kind));
  expect(told.map(({ phase, text }: { phase: number; text: string }) => `${phase} ${text}`)).toEqual([
    '27 split into pre loop 463, main loop 229, post loop 345',
    '29 unrolled from stride 1 to 2',
    '35 unrolled from stride 2 to 4',
    '50 unrolled from stride 4 to 8',
    '59 vectorized with 8 x float',
    '64 split into main loop 837, post loop 960',
    '65 unrolled from stride 8 to 16',
  ]);
});

test('peeling is inferred where no phase shows it', () => {
  const { stdout } = runBuilt('loops', sample('jdk25/wide-index.xml.gz'), '-p', '2', '-n', '3667');
  expect(stdout).toContain('peeled (inferred: it starts one turn later)');
});

test('a node outside all loops, and a phase with none, are said to be so', () => {
  const { status, stderr } = runBuilt('loops', saxpy, '-p', '90', '-n', '939');
  expect([status, stderr]).toEqual([2, '939 Replicate is in no loop of Before matching.\n']);
  expect(runBuilt('loops', sample('jdk25/fold.xml.gz')).stdout).toContain('This phase has no loops.');
});

test('blocks have their immediate dominator and their loop', () => {
  const { blocks } = jsonOf('show', saxpy, '--blocks');
  const { loops } = jsonOf('loops', saxpy);
  expect(blocks[0]).toMatchObject({ idom: null, loop: null });
  expect(blocks.find(({ name }: { name: string }) => name === '17')).toMatchObject({ idom: '15', loop: loops[1].head });
});

test('a listing reads as code', () => {
  const { stdout } = runBuilt('show', saxpy, '-p', '2', '--code');
  expect(stdout).toMatch(/if \(107 <u 124\) B\d+ \(99\.9%\) else B\d+: range_check\n/);
  expect(stdout).toMatch(/^B\d+ -> .*head of loop 104, depth 1/m);
  expect(runBuilt('show', saxpy, '-p', '90', '--code', '-n', '1068').stdout).toContain('1068 = ConI 16\n');
});

test('with a recording and no -c, the loops are those of the hottest compilation', () => {
  const args = ['loops', sample('recordings/hot.xml.gz'), '--profile', sample('recordings/hot.jfr.gz')];
  const { stdout } = runBuilt(...args);
  expect(stdout).toMatch(/^static jint Hot.checksum.*\(the hottest compilation, -c 4\)\n/);
  expect(stdout).toMatch(/main loop 82.*\n.*\n +about 885 samples[^]*post loop 234.*\n.*\n +no samples\n/);
  expect(jsonOf(...args).compilation).toBe(4);
  expect(jsonOf(...args, '-c', '2').compilation).toBe(2);
});

test('an endless loop is called so', () => {
  expect(runBuilt('loops', sample('jdk25/infinite.xml.gz'), '-c', '2').stdout).toContain('loop 5, endless\n');
});

test.each([
  ['recordings/hot', ['-c', 'id:55'], ['carried-value']],
  ['recordings/hot', ['-c', 'id:55', '-p', 'BEFORE_MATCHING'], ['carried-value']],
  ['recordings/hot', ['-c', 'id:59'], ['branch', 'carried-value']],
  ['recordings/hot', ['-c', 'id:61'], ['call', 'range-check']],
  ['recordings/hot', ['-c', 'id:62'], ['allocation', 'range-check']],
  ['jdk17/branches', [], ['not-counted']],
  ['jdk25/saxpy-scalar', [], []],
  ['jdk25/saxpy-scalar', ['-p', 'AFTER_PARSING'], undefined],
  ['jdk25/saxpy', [], undefined],
])('in %s %j, the causes for a scalar loop are %j', (name, choice, kinds) => {
  const { loops }: { loops: { vectorObstacles: { kind: string }[] | null }[] } = jsonOf(
    'loops',
    sample(`${name}.xml.gz`),
    ...choice,
  );
  const found = loops.flatMap(({ vectorObstacles }) =>
    vectorObstacles ? [vectorObstacles.map(({ kind }) => kind)] : [],
  );
  expect(found).toEqual(kinds ? [kinds] : []);
});

test('a value that is carried around the loop is named with its operations', () => {
  expect(runBuilt('loops', sample('recordings/hot.xml.gz'), '-c', 'id:55', '-p', 'BEFORE_MATCHING').stdout).toContain(
    'not vectorized, probably because each iteration needs a value from the one before it, ' +
      'through AddI, LShiftI, ModI, SubI, XorI (663 Phi)',
  );
});
