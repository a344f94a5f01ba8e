import { expect, test } from 'vitest';
import { expand, pathsBetween, type Expansion } from '../../src/diagram/neighbours.ts';
import { c2 } from '../../src/dialect/c2/c2.ts';
import { phase } from '../dumps.ts';
import { branch } from './pictures.ts';

const sorted = (ids: string[]) => ids.toSorted((a, b) => Number(a) - Number(b)).join(' ');

test.each<[string, Expansion['direction'], number, Expansion['along'], string]>([
  ['7', 'both', 0, 'all', '7'],
  ['7', 'both', 1, 'all', '5 6 7 8'],
  ['7', 'inputs', Infinity, 'all', '0 2 5 6 7'],
  ['10', 'users', Infinity, 'all', '0 10 12'],
  ['0', 'users', 1, 'all', '0 1 2 6'],
  ['14', 'inputs', Infinity, 'control', '0 2 3 9 11 13 14'],
  ['3', 'users', Infinity, 'control', '0 3 9 10 11 12 13 14'],
  ['9', 'inputs', Infinity, 'data', '2 5 6 7 8 9'],
  ['absent', 'both', 3, 'all', ''],
])('from %s to %s, %d deep along %s edges', (id, direction, depth, along, ids) => {
  expect(sorted(expand(c2, branch, [id], { direction, depth, along }))).toBe(ids);
});

test('memory is followed through a call', () => {
  const graph = phase(`
    1 StoreI category=memory; 2 ConI category=data; 3 Call _ 1 2 category=mixed
    4 Proj 3 category=memory; 5 Proj 3 category=data; 6 LoadI _ 4 category=data`);
  expect(sorted(expand(c2, graph, ['1'], { direction: 'both', depth: Infinity, along: 'memory' }))).toBe('1 3 4 6');
});

test('paths run in either direction, and not around through Root', () => {
  expect(sorted(pathsBetween(c2, branch, '12', '7'))).toBe('7 8 9 10 12');
  expect(pathsBetween(c2, branch, '10', '11')).toEqual([]);
  expect(pathsBetween(c2, branch, '7', '7')).toEqual(['7']);
});

test('a long chain overflows no stack', () => {
  const chain = phase(Array.from({ length: 30_000 }, (_, id) => `${id} A ${id ? id - 1 : ''}`).join(';'));
  expect(pathsBetween(c2, chain, '0', '29999')).toHaveLength(30_000);
});
