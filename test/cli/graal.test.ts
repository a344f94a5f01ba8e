import { expect, test } from 'vitest';
import { scratch } from '../node/scratch.ts';
import { javaDump, truffleDump } from '../read/bgv/graphs.ts';
import { jsonOf, runBuilt } from './built.ts';

const files = () =>
  scratch({ 'sum.bgv': javaDump(), 'again.bgv': javaDump({ compileId: 99 }), 'clamp.bgv': truffleDump() });

test('list counts both kinds of edge, and has nested graphs only on request', () => {
  const path = files()('clamp.bgv');
  const { compilations } = jsonOf('list', path, '--phases');
  expect(compilations).toMatchObject([
    { name: 'AST' },
    { phases: [{ nodes: 2, edges: 1, blocks: 0 }] },
    { compileId: 4080 },
  ]);
  expect(jsonOf('list', path, '--nested').compilations[3].name).toBe('Graphs in Before Inline');
  expect(runBuilt('show', path, '-c', '4', '-p', 'report').stdout).toBe('0 Start\n1 P(0)\n2 Return\n');
});

test('a compilation that is saved as XML stays a graph of Graal', () => {
  const path = files();
  runBuilt('extract', path('sum.bgv'), '-o', path('sum.xml'));
  expect(jsonOf('list', path('sum.xml')).compilations).toMatchObject([{ compileId: 17 }]);
  const { status, stderr } = runBuilt('diff', path('sum.xml'), path('again.bgv'), '--exit-code');
  expect([status, stderr]).toEqual([0, '']);
  expect(runBuilt('show', path('sum.xml'), '-p', '1').stdout).toContain('18 Invoke#Squares.square');
});

test.each(['oopmaps', 'spills'])('%s says that Graal has none', (command) => {
  const { status, stderr } = runBuilt(command, files()('sum.bgv'));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^Graal's dumps have no .*before register allocation/)]);
});
