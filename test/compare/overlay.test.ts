import { expect, test } from 'vitest';
import { c2 } from '../../src/dialect/c2/c2.ts';
import { plainBlock } from '../../src/graph/blocks.ts';
import { compare } from '../../src/compare/compare.ts';
import { overlayBlocks } from '../../src/compare/overlay-blocks.ts';
import { overlay } from '../../src/compare/overlay.ts';
import { decodePhase } from '../../src/read/node-text/decode-phase.ts';
import { phase, phaseOf } from '../dumps.ts';

test('an overlay has the nodes and edges of both phases', () => {
  const both = overlay(compare(c2, phase('1 Parm; 2 NegI 1; 3 Return 2'), phase('1 Parm; 3 Return 1')));
  expect(both.phase.ids).toEqual(['1', '3', '2']);
  expect(both.nodeChange('2')).toEqual({ added: false, removed: true, rewired: false, changed: false });
  const edges = both.phase.edges.map((edge) => `${edge.from}>${edge.to} ${both.edgeChange(edge)}`);
  expect(edges.sort()).toEqual(['1>2 removed', '1>3 added', '2>3 removed']);
});

test('a removed node whose id is used again stays a node of its own', async () => {
  const difference = compare(c2, await phaseOf('jdk11/saxpy.xml.gz', 29), await phaseOf('jdk11/saxpy.xml.gz', 30));
  const both = overlay(difference);
  expect(new Set(both.phase.ids).size).toBe(difference.after.size + difference.removed.length);
  for (const id of difference.before.ids) expect(both.toBefore(both.fromBefore(id)!)).toBe(id);
  expect(both.phase.ids.filter((id) => both.nodeChange(id).removed)).toHaveLength(difference.removed.length);
});

test('blocks are paired by their nodes, whatever their names', () => {
  const both = overlay(compare(c2, phase('1 Start; 2 If; 3 Halt; 4 Return'), phase('1 Start; 4 Return')));
  const before = [plainBlock('1', ['1', '2'], ['2', '3']), plainBlock('2', ['3'], []), plainBlock('3', ['4'], [])];
  const blocks = overlayBlocks(both, before, [plainBlock('1', ['1'], ['2']), plainBlock('2', ['4'], [])]);
  expect(blocks.blocks.map(({ name, nodes }) => [name, nodes, blocks.blockChange(name)])).toEqual([
    ['1', ['1', '2'], 'changed'],
    ['2', ['4'], undefined],
    ["2'", ['3'], 'removed'],
  ]);
  expect([blocks.edgeChange('1', '2'), blocks.before.edgeChange('1', '2')]).toEqual([undefined, 'removed']);
});

test('what only one of two fragments reaches is drawn with no change', () => {
  const add = '23  AddI  === _ 10 11  [[ 24 ]]\n';
  const [one, other] = ['24  NegI  === _ 23  [[ 25 ]]', '11  NegI  === _ 9  [[ 23 ]]'].map((line) =>
    decodePhase(add + line, 'Nodes', ''),
  );
  const both = overlay(compare(c2, one, other));
  expect(both.phase.ids).toEqual(expect.arrayContaining(['9', '25']));
  expect(both.phase.ids.filter((id) => Object.values(both.nodeChange(id)).includes(true))).toEqual([]);
  expect(both.phase.edges.filter((edge) => both.edgeChange(edge))).toEqual([]);
});
