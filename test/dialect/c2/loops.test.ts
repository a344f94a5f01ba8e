import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agreesWithBlocks } from '../../../bench/loops.ts';
import { c2 } from '../../../src/dialect/c2/c2.ts';
import { type Loop, nodesOfLoop } from '../../../src/dialect/loops.ts';
import { countNodes } from '../../../src/dialect/node-classes.ts';
import { positionsIn } from '../../../src/dialect/phase-positions.ts';
import { idxOf, rowWithIdx } from '../../../src/model/node-index.ts';
import type { Phase } from '../../../src/model/phase.ts';
import { compilationOf, phase, phaseOf, sample } from '../../dumps.ts';

const SAXPY = 'jdk25/saxpy.xml.gz';
const INDEX = 'jdk25/wide-index.xml.gz';

const loopOf = (graph: Phase, idx: number) => c2.loopsOf(graph).loopOf(rowWithIdx(graph, String(idx))!);
const headOf = (graph: Phase, loop: Loop | null) => loop && Number(idxOf(graph, loop.head));

test('saxpy has a pre, a main and two post loops, with no range check', async () => {
  const graph = await phaseOf(SAXPY, 90);
  const { loops } = c2.loopsOf(graph);
  expect(
    loops.map((loop) => [headOf(graph, loop), loop.kind, loop.role, loop.stride, loop.counts.rangeChecks]),
  ).toEqual([
    [463, 'counted', 'pre', 1, 0],
    [1048, 'counted', 'main', 16, 0],
    [960, 'counted', 'post', 8, 0],
    [345, 'counted', 'post', 1, 0],
  ]);
  const stores = nodesOfLoop(loops[1]).filter((row) => c2.classes.classesOf(graph, row).join() === 'vector,store');
  expect(stores.map((row) => c2.classes.vectorTypeOf(graph, row))).toEqual(['8 x float', '8 x float']);
  expect(loops[0].start?.constant).toBe('0');
  expect(idxOf(graph, loops[1].limit!.row!)).toBe('1123');
});

test('before scheduling, a node is in a loop if it varies with it and the loop needs it', async () => {
  const graph = await phaseOf(SAXPY, 90);
  const [increment, invariant, usedAfterwards] = [191, 939, 1019].map((idx) => headOf(graph, loopOf(graph, idx)));
  expect({ increment, invariant, usedAfterwards }).toEqual({ increment: 1048, invariant: null, usedAfterwards: null });
});

test("the parser's loop has its range checks, and counts the traps that it branches to", async () => {
  const [loop] = c2.loopsOf(await phaseOf(SAXPY, 2)).loops;
  expect(loop).toMatchObject({
    kind: 'plain',
    stride: 1,
    counts: { rangeChecks: 3, nullChecks: 1, traps: 4, safepoints: 1 },
  });
});

test.each([SAXPY, 'jdk17/saxpy.xml.gz'])('machine code of %s tells what strides it can', async (name) => {
  const { loops } = c2.loopsOf(await phaseOf(name));
  expect(loops.map(({ role, stride, counts }) => [role, stride, counts.vectors])).toEqual([
    ['pre', 1, 0],
    ['main', 16, 6],
    ['post', 8, 3],
    ['post', 1, 0],
  ]);
});

test('matching changes no count of what the code does', async () => {
  const [ideal, machine] = [await phaseOf(INDEX, 2), await phaseOf(INDEX, 3)];
  const counts = { ...countNodes(c2.classes, ideal, ideal.rows), nodes: machine.size, spills: expect.any(Number) };
  expect(countNodes(c2.classes, machine, machine.rows)).toEqual(counts);
  expect(c2.loopsOf(machine).loops.map(({ stride }) => stride)).toEqual([1, 4, 1, null, 1, 2, 1, 4, 1]);
});

test("each tree that C2 traced is one of ours, in C2's order of phases", async () => {
  const trees = readFileSync(sample('jdk25/loops-trace.txt'), 'utf8').match(/^Loop: N0\/N0.*\n(?: +Loop: .*\n)+/gm)!;
  const traced = trees.map((tree) =>
    [...tree.matchAll(/^( +)Loop: N(\d+)\/(.*)/gm)]
      .map(([, indent, head, rest]) => `${head} ${indent.length / 2} ${/ (pre|main|post)\b/.exec(rest)?.[1] ?? null}`)
      .sort()
      .join(),
  );
  const compilation = await compilationOf('jdk25/loops.xml.gz');
  const ours: string[] = [];
  for (const { position } of compilation.phases) {
    const graph = await compilation.readPhase(position);
    const loops = c2.loopsOf(graph).loops.map((loop) => `${headOf(graph, loop)} ${loop.depth} ${loop.role}`);
    ours.push(loops.sort().join());
  }
  expect(new Set(traced).size).toBeGreaterThan(3);
  expect([...new Set(ours)].filter((tree) => traced.includes(tree))).toEqual([...new Set(traced)]);
  const { loops } = c2.loopsOf(await compilation.readPhase(compilation.phases.length));
  expect(loops.map(({ kind }) => kind).slice(0, 4)).toEqual([
    'long-counted',
    'counted',
    'counted',
    'strip-mined outer',
  ]);
});

test('an endless loop is found in every phase', async () => {
  const compilation = await compilationOf('jdk25/infinite.xml.gz');
  for (const { position } of compilation.phases) {
    const { loops } = c2.loopsOf(await compilation.readPhase(position));
    expect(loops).toMatchObject([{ kind: 'plain', stride: null, counts: { stores: 1, safepoints: 1 } }]);
  }
});

test('a loop with two entries is irreducible', () => {
  const nodes = `0 Root 0; 1 Start 1 0; 2 If 1; 3 IfTrue 2; 4 IfFalse 2; 5 Region 5 3 6; 6 Region 6 4 5`;
  const graph = phase(nodes.replaceAll(/;|$/g, ' category=control;'));
  expect(c2.loopsOf(graph).loops).toMatchObject([{ kind: 'irreducible', counts: { nodes: 2 } }]);
});

test.each([SAXPY, INDEX, 'jdk25/loops.xml.gz', 'jdk25/osr.xml.gz', 'jdk11/branches.xml.gz'])(
  "the loops of %s are those of C2's own blocks",
  async (name) => {
    const graph = await phaseOf(name);
    expect(c2.loopsOf(graph).loops.length).toBeGreaterThan(0);
    expect(agreesWithBlocks(graph)).toBe(true);
  },
);

test('loops that all claim one position get those of their ancestors, before and after matching', async () => {
  const compilation = await compilationOf(INDEX);
  const innermost = async (position: number, idx: number) => {
    const row = rowWithIdx(await compilation.readPhase(position), String(idx))!;
    const { frames, basis } = (await positionsIn(c2, compilation, position)).positionOf(row);
    return `${frames[0].method} ${basis}`;
  };
  expect(await innermost(2, 3667)).toBe('HashMap::clear inferred');
  expect(await innermost(2, 3200)).toBe('HashMap$HashIterator::nextNode inferred');
  expect(await innermost(3, 657)).toBe('HashMap::clear inferred');
  expect(await innermost(1, 2045)).toBe('HashMap::clear own');
  expect(await innermost(2, 4081)).toBe('HashMap::entrySet own');
  expect(await innermost(2, 2444)).toBe('Wide::index doubtful');
});

test("a machine node with no position takes its ideal ancestor's", async () => {
  const compilation = await compilationOf(SAXPY);
  const row = rowWithIdx(await phaseOf(SAXPY), '199')!;
  expect((await positionsIn(c2, compilation, compilation.phases.length)).positionOf(row)).toEqual({
    frames: [{ method: 'Demo::saxpy', bci: 17, line: 26 }],
    basis: 'inferred',
  });
});

test.each([
  ['jdk25/infinite.xml.gz', true],
  ['jdk25/osr.xml.gz', false],
])('in every phase of %s, that a loop is endless is %s', async (name, endless) => {
  const compilation = await compilationOf(name);
  const found = new Set<boolean>();
  for (const { position } of compilation.phases) {
    const tree = c2.loopsOf(await compilation.readPhase(position));
    for (const loop of tree.loops) found.add(tree.isEndless(loop));
  }
  expect([...found]).toEqual([endless]);
});

test.each([
  ['addI_rReg_imm _ 10 dump_spec=#2/0x02', 2],
  ['leaI_rReg_immI_peep _ 10 dump_spec=#-3/0xfd', -3],
  ['leaI_rReg_rReg_immI _ 10 3 dump_spec=#2/0x02', null],
  ['leaI_rReg_rReg_immI2 _ 10 3 dump_spec=#2/0x02', null],
  ['leaI_rReg_immI2_immI _ 10 dump_spec=#2/0x02#8/0x08', null],
])('the step %s gives the stride %s', (step, stride) => {
  const graph = phase(`0 Root 0; 1 Start 1 0; 3 MachProj 1 category=data; 4 Loop 4 1 6
    10 Phi 4 3 11; 11 ${step} idealOpcode=AddI; 12 compI_rReg _ 11 3 idealOpcode=CmpI
    5 jmpCon 4 12 idealOpcode=If; 6 IfTrue 5; 7 IfFalse 5`);
  expect(c2.loopsOf(graph).loops).toMatchObject([{ stride }]);
});

test('a load that is used only after a loop is not in it, as in the code that C2 made', async () => {
  const [ideal, machine] = [await phaseOf(INDEX, 2), await phaseOf(INDEX, 3)];
  expect([loopOf(ideal, 1944), loopOf(machine, 643)]).toEqual([null, null]);
  expect(headOf(ideal, loopOf(ideal, 1860))).toBe(2282);
  const loadsInLoops = (graph: Phase) => c2.loopsOf(graph).countsInLoops.loads;
  expect(loadsInLoops(ideal)).toBe(loadsInLoops(machine));
});

test.each([
  ['the same field', 5, 4],
  ['another field', 6, null],
])('a store to %s (slice %i) leaves a load before it in loop %s', (_, slice, head) => {
  const graph = phase(`0 Root 0 20; 1 Start 1 0; 2 Parm 1 category=memory; 3 Parm 1 category=data; 4 Loop 4 1 6
    10 Phi 4 2 12 category=memory; 11 LoadI 4 10 3 alias_index=5; 12 StoreI 4 10 3 3 category=memory alias_index=${slice}
    5 If 4 3; 6 IfTrue 5; 7 IfFalse 5; 20 Return 7 11`);
  expect(headOf(graph, loopOf(graph, 11))).toBe(head);
});

test('a value that only a phi after the loop needs is not in the loop', () => {
  const graph = phase(`0 Root 0 20; 1 Start 1 0; 2 Parm 1 category=data; 30 If 1 2; 31 IfTrue 30; 32 IfFalse 30
    4 Loop 4 31 6; 10 Phi 4 2 11; 11 AddI _ 10 2; 12 NegI _ 11; 5 If 4 11; 6 IfTrue 5; 7 IfFalse 5
    8 Region 8 32 7; 13 Phi 8 2 12; 20 Return 8 13`);
  expect([11, 12].map((idx) => headOf(graph, loopOf(graph, idx)))).toEqual([4, null]);
});
