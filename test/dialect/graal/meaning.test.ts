import { describe, expect, test } from 'vitest';
import { compare } from '../../../src/compare/compare.ts';
import { pairCompilations } from '../../../src/analysis/same-method.ts';
import { graal } from '../../../src/dialect/graal/graal.ts';
import { countNodes } from '../../../src/dialect/node-classes.ts';
import { positionsIn } from '../../../src/dialect/phase-positions.ts';
import { pathOf } from '../../../src/dialect/positions.ts';
import type { NodeRow, Phase } from '../../../src/model/phase.ts';
import { clamp, graph, javaDump, sumOfSquares } from '../../read/bgv/graphs.ts';
import { BgvWriter } from '../../read/bgv/writer.ts';
import { phasesOf } from '../../read/reading.ts';
import { compilationsOf, graalPhase } from './phases.ts';

const [compilation] = await compilationsOf(javaDump());
const [parsed, inlined, scheduled] = await phasesOf(compilation);
const truffle = await graalPhase(clamp);

const idsOf = (phase: Phase, rows: readonly (NodeRow | null)[]) =>
  rows.map((row) => (row === null ? '_' : phase.ids[row])).join(' ');
const listing = ({ blocks }: { blocks: Phase['blocks'] }) =>
  blocks.map(({ nodes, successors }) => `${nodes.join(' ')} > ${successors.join(' ')}`);

describe('blocks', () => {
  test('are estimated where the dump has none', () => {
    const schedule = graal.controlFlow.blocksOf(inlined);
    expect([schedule.estimated, ...listing(schedule)]).toEqual([
      true,
      '0 1 2 3 4 > 1',
      '5 6 7 9 8 10 14 > 2 3',
      '11 16 15 24 19 20 21 > 1',
      '12 13 22 > ',
    ]);
  });

  test('of the dump are put in order, and adopt the nodes that they leave out', () => {
    expect(listing(graal.controlFlow.blocksOf(scheduled))[1]).toBe('5 6 7 9 10 14 > 2 3');
    const all = graal.controlFlow.blocksOfAllNodes(scheduled);
    expect([all.estimated, [...all.unscheduled], listing(all)[3]]).toEqual([false, ['2', '8', '13'], '12 13 22 > ']);
  });

  test('of an earlier schedule are not trusted', async () => {
    const stale = await graalPhase({
      ...sumOfSquares({ inlined: false }),
      blocks: sumOfSquares({ scheduled: true }).blocks,
    });
    expect(graal.controlFlow.blocksOf(stale).estimated).toBe(true);
  });
});

test('a loop has its counter, its bounds and its body', () => {
  const [loop, ...others] = graal.loopsOf(parsed).loops;
  expect(others).toEqual([]);
  expect(loop).toMatchObject({ kind: 'counted', stride: 1, start: { constant: '0' }, counts: { loads: 2, calls: 1 } });
  expect(idsOf(parsed, [loop.head, loop.limit!.row])).toBe('5 9');
  expect(idsOf(parsed, loop.ownNodes)).toBe('5 6 7 8 9 10 11 14 16 17 18 23 19 20 21');
});

test.each([
  '3 FixedGuard condition=2 reason=NullCheckException next=9',
  '3 If condition=2 trueSuccessor=4 falseSuccessor=5; 4 Begin next=6; 5 Begin next=9; 6 Deoptimize reason=NullCheckException',
])('a check counts the same before and after lowering: %s', async (check) => {
  const phase = await graalPhase(`0 Start next=3; 1 Parameter index=0; 2 IsNull value=1; 9 Return; ${check}`);
  expect(countNodes(graal.classes, phase, phase.rows)).toMatchObject({ nullChecks: 1, traps: 1, rangeChecks: 0 });
});

test('a call has the frames of its state, with dead slots and virtual objects', () => {
  const { frames, objects } = graal.jvmStateOf(truffle, truffle.rowOf('13')!, null)!;
  const slots = (all: readonly { row: NodeRow | null }[]) =>
    idsOf(
      truffle,
      all.map(({ row }) => row),
    );
  expect(frames.map(({ method, bci, locals, stack }) => [method, bci, slots(locals), slots(stack)])).toEqual([
    ['RootNode::call', 3, '1', ''],
    ['ClampNode::execute', 8, '24 _', '13'],
  ]);
  expect(objects).toMatchObject([
    { className: 'demo.lang.Frame', fields: [{ name: 'arguments' }, { name: 'locals', row: null }] },
  ]);
});

test('a load depends on the nearest stores to its own field, and on calls', async () => {
  const phase = await graalPhase(`0 Start next=1; 1 StoreField field=A.x next=2; 2 StoreField field=A.y next=3
    3 LoadField field=A.x next=4; 4 Invoke next=5; 5 LoadField field=A.x next=6; 6 Return`);
  const sources = (id: string) => idsOf(phase, graal.memory.sourcesOf(phase, phase.rowOf(id)!).ends);
  expect([sources('3'), sources('5'), idsOf(phase, graal.memory.readersOf(phase, phase.rowOf('1')!).ends)]).toEqual([
    '1',
    '4',
    '3',
  ]);
});

test('a position leads down the inlining tree', async () => {
  const path = pathOf(graal.positions, (await compilation.readMethod())!, inlined, inlined.rowOf('24')!);
  expect(path.map(({ method, bci, line }) => `${method.shortName} ${bci} ${line}`)).toEqual([
    'Squares::sum 14 5',
    'Squares::square 2 9',
  ]);
  expect(graal.positions.sourceFileOf(path[1].method)).toBe('demo/Squares.java');
});

test('a fixed node with no position, or with a placeholder, is given that of the next', async () => {
  const at = (bci: number) => ({ nodeSourcePosition: { at: { holder: 'A', method: 'b' }, bci } });
  const { bytes } = new BgvWriter().graph(
    'P',
    graph('0 Start next=1; 1 Box next=2; 2 Box next=3; 3 Return', { 1: at(-6), 3: at(7) }),
  );
  const { positionOf } = await positionsIn(graal, (await compilationsOf(bytes))[0], 1);
  expect(
    [0, 1, 2, 3].map((row) => positionOf(row as NodeRow)).map(({ basis, frames }) => `${basis} ${frames[0]?.bci}`),
  ).toEqual(['own undefined', 'inferred 7', 'inferred 7', 'own 7']);
});

describe('comparing', () => {
  test('inlining replaces the call by the value of its callee', () => {
    expect(compare(graal, parsed, inlined)).toMatchObject({
      added: ['24'],
      removed: ['17', '18', '23'],
      replaced: [{ from: '18', to: '24' }],
      changed: [],
    });
  });

  test('a call tree among the phases shares no node with them', async () => {
    expect(compare(graal, parsed, await graalPhase('0 Call children=1; 1 Call')).matched).toEqual([]);
  });

  test('a call tree keeps its nodes as it grows', async () => {
    const treeOf = (picture: string) => graalPhase({ ...graph(picture), properties: { graph: 'Call Tree' } });
    const before = await treeOf('0 Call size=1 children=1; 1 Call state=Cutoff');
    const after = await treeOf('0 Call size=2 children=1; 1 Call state=Inlined children=2; 2 Call state=Cutoff');
    expect(compare(graal, before, after)).toMatchObject({ added: ['2'], removed: [], changed: ['0', '1'] });
  });

  test('two runs are paired without their compile ids, and differ where the program does', async () => {
    const [other] = await compilationsOf(javaDump({ compileId: 99, step: 2 }));
    expect(await pairCompilations([compilation], [other])).toEqual([{ from: compilation, to: other }]);
    const difference = compare(graal, parsed, await other.readPhase(1), { acrossRuns: true });
    expect([...new Set([...difference.added, ...difference.removed, ...difference.changed])]).toEqual(['15']);
  });
});

describe('check', () => {
  test('finds nothing in sound graphs, in a graph before parsing, or in dead code', async () => {
    const dead = await graalPhase('0 Start next=1; 1 Return; 2 Begin');
    expect([parsed, scheduled, truffle, dead, await graalPhase('0 Start')].flatMap(graal.check)).toEqual([]);
  });

  test.each([
    ['no-successor', '1', '0 Start next=1; 1 Begin'],
    ['missing-node', '1', '0 Start next=1; 1 Return result=7'],
    ['several-predecessors', '2', '0 Start next=2; 1 Begin next=2; 2 Return'],
    ['branch-without-begin', '1', '0 Start next=1; 1 If trueSuccessor=2; 2 Return'],
    ['phi-without-merge', '2', '0 Start next=1; 1 Return result=2; 2 ValuePhi'],
    [
      'phi-values',
      '4',
      '0 Start next=1; 1 End; 2 Merge ends=1 next=3; 3 Return result=4; 4 ValuePhi merge=2 values=5,5; 5 Parameter',
    ],
  ])('finds %s', async (rule, node, picture) => {
    expect(graal.check(await graalPhase(picture))).toMatchObject([{ rule, node }]);
  });
});
