import { expect, test } from 'vitest';
import { annotate } from '../../src/dialect/registry.ts';
import { idxOf, rowWithIdx } from '../../src/model/node-index.ts';
import type { Phase } from '../../src/model/phase.ts';
import { findNodes, parseQuery } from '../../src/query/query.ts';
import { nodeText } from '../../src/query/template.ts';
import { phase, phaseOf } from '../dumps.ts';

const found = (graph: Phase, query: string) =>
  findNodes(annotate(graph), parseQuery(query))
    .map((row) => Number(idxOf(graph, row)))
    .sort((one, other) => one - other);

test('loop() takes the innermost loop around each match, with the loops inside it', async () => {
  const graph = await phaseOf('jdk25/loops.xml.gz', 2);
  expect(found(graph, 'loop(173) name=Region has:loop (89 or 173 or 278)')).toEqual([173, 278]);
  expect(found(graph, 'loop(89)')).toEqual(found(graph, 'has:loop'));
  expect(found(graph, 'loop(name=Start)')).toEqual([]);
  expect(nodeText(annotate(graph), rowWithIdx(graph, '278')!, '[loop] [loop_depth]')).toBe('278 3');
});

test('one arm of a branch dominates its own side, and not the other side or the merge', () => {
  const nodes =
    '0 Root 0 9; 1 Start 1 0; 2 If 1; 3 IfTrue 2; 4 IfFalse 2; 5 SafePoint 3; 6 SafePoint 4; 7 Region 7 5 6';
  const graph = phase(`${nodes.replaceAll(/;|$/g, ' category=control;')} 9 Return 7`);
  expect(found(graph, 'dominated(3)')).toEqual([3, 5]);
  expect(found(graph, 'dominated(2)')).toEqual([2, 3, 4, 5, 6, 7, 9]);
  expect(found(graph, 'dominates(6)')).toEqual([0, 1, 2, 4, 6]);
  expect(found(graph, 'dominates(9)')).toEqual([0, 1, 2, 7, 9]);
});

test('in machine code, the pre loop dominates the main loop, and that only the vector post loop', async () => {
  const graph = await phaseOf('jdk25/saxpy.xml.gz');
  expect(found(graph, 'name=CountedLoop dominates(198)')).toEqual([61, 83]);
  expect(found(graph, 'name=CountedLoop dominated(61)')).toEqual([61, 161]);
});
