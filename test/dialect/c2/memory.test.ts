import { expect, test } from 'vitest';
import { c2 } from '../../../src/dialect/c2/c2.ts';
import { idxOf, rowWithIdx } from '../../../src/model/node-index.ts';
import type { NodeRow, Phase } from '../../../src/model/phase.ts';
import { phase, phaseOf } from '../../dumps.ts';

const INDEX = 'jdk25/wide-index.xml.gz';
const numbers = (graph: Phase, rows: readonly NodeRow[]) =>
  rows.map((row) => Number(idxOf(graph, row))).sort((a, b) => a - b);
const at = (graph: Phase, idx: number) => rowWithIdx(graph, String(idx))!;

test('a load sees only what may write its own slice', async () => {
  const graph = await phaseOf(INDEX, 1);
  expect(c2.memory.sliceOf(graph, at(graph, 1944))).toEqual({ index: 20, name: 'HashMap.modCount' });
  expect(numbers(graph, c2.memory.sourcesOf(graph, at(graph, 1944)).ends)).toEqual([7, 250]);
  const { ends, passed } = c2.memory.sourcesOf(graph, at(graph, 1890));
  expect([numbers(graph, ends), numbers(graph, passed)]).toEqual([[1468, 1601], [1625]]);
});

test.each([1, 2, 3])('in phase %i, a store is read by exactly the loads that may see it', async (position) => {
  const graph = await phaseOf(INDEX, position);
  const having = (name: 'load' | 'store') =>
    graph.rows.filter((row) => c2.classes.classesOf(graph, row).includes(name));
  const sources = new Map(having('load').map((load) => [load, c2.memory.sourcesOf(graph, load).ends]));
  const readers = having('store').map((store) => numbers(graph, c2.memory.readersOf(graph, store).ends));
  const seeing = (store: NodeRow) => having('load').filter((load) => sources.get(load)!.includes(store));
  expect(readers).toEqual(having('store').map((store) => numbers(graph, seeing(store))));
  expect(readers.flat().length).toBeGreaterThan(5);
});

test('a machine load has the slice of its ideal form', async () => {
  const graph = await phaseOf(INDEX, 3);
  expect(c2.memory.sliceOf(graph, at(graph, 240))?.name).toBe('ArrayList.size');
});

test('a load whose slice is unknown follows all of memory', () => {
  const graph = phase(`1 Start; 2 Parm 1 type=memory; 3 StoreI _ 2 type=memory alias_index=4
    4 StoreI _ 2 type=memory alias_index=5; 5 MergeMem _ _ 2 _ 3 4 type=memory; 6 LoadI _ 5; 7 LoadI _ 5 alias_index=5`);
  expect(c2.memory.sliceOf(graph, at(graph, 6))).toEqual({ index: null, name: null });
  expect(numbers(graph, c2.memory.sourcesOf(graph, at(graph, 6)).ends)).toEqual([2, 3, 4]);
  expect(numbers(graph, c2.memory.sourcesOf(graph, at(graph, 7)).ends)).toEqual([4]);
});
