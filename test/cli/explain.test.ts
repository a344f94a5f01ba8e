import { expect, test } from 'vitest';
import { idxOf, rowWithIdx } from '../../src/model/node-index.ts';
import { phaseOf, sample } from '../dumps.ts';
import { jsonOf, runBuilt } from './built.ts';

const INDEX = 'jdk25/wide-index.xml.gz';
const explain = (phase: number, node: number) => ['explain', sample(INDEX), '-p', `${phase}`, '-n', `${node}`];

test("a trap's inputs are named by its frames", async () => {
  const graph = await phaseOf(INDEX, 2);
  const id = (idx: number) => graph.ids[rowWithIdx(graph, String(idx))!];
  const { inputs, frames, objects, memory } = jsonOf(...explain(2, 1707));
  expect(frames).toEqual([
    {
      method: 'Wide::index',
      bci: 83,
      line: 8,
      locals: [id(621), null, null, id(2444), id(3880)],
      stack: [id(1349), id(1674)],
      monitors: [],
    },
  ]);
  expect(objects).toEqual([
    { node: id(2444), class: 'java.util.HashMap$EntryIterator', fields: [2366, 3880, 1033, 2361, 898].map(id) },
  ]);
  expect([0, 2, 5, 9, 11, 13].map((index) => inputs[index].role)).toEqual([
    'control',
    'memory',
    'argument 0',
    'local 3',
    'stack 0',
    'field 0 of 2444',
  ]);
  expect(memory).toBeNull();
});

test('a constant in a JVM state is given with its value', () => {
  const { stdout } = runBuilt('explain', sample('jdk25/saxpy.xml.gz'), '-p', '2', '-n', '61');
  expect(stdout).toMatch(/local \d +\d+ ConI 0\n/);
});

test('the text calls top by its name, and marks dead slots', () => {
  const { stdout } = runBuilt(...explain(2, 1707));
  expect(stdout).toMatch(/7 +local 1 +top\n/);
  expect(stdout).toMatch(/local 1 +dead\n +local 2 +dead\n +local 3 +2444 SafePointScalarObject\n/);
});

test('a load has its slice and its sources, and a store its readers', async () => {
  const graph = await phaseOf(INDEX, 1);
  const { slice, sources } = jsonOf(...explain(1, 1944)).memory;
  expect([slice, sources.map((id: string) => idxOf(graph, graph.rowOf(id)!))]).toEqual([
    'HashMap.modCount',
    ['7', '250'],
  ]);
  expect(runBuilt(...explain(1, 1601)).stdout).toMatch(/may be seen by +1890 LoadN, 1407 LoadN\n/);
});

test('frames that a dump cannot tell are null, with the reason', () => {
  const { frames, undecodable } = jsonOf('explain', sample('jdk25/saxpy.xml.gz'), '-p', '1', '-n', '4');
  expect([frames, undecodable]).toEqual([null, 'The inputs do not fit the frames that the bytecodes call for.']);
});
