import { readFileSync } from 'node:fs';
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

test('commands take the code of a Truffle function, and not its trees', () => {
  const path = files()('clamp.bgv');
  expect(runBuilt('show', path).stdout).toContain('9 If');
  expect(runBuilt('show', path, '-c', 'AST').stdout).toContain('0 Body');
  expect(jsonOf('assert', path, '--where', 'is:call', '--min', '1').results).toMatchObject([
    { compilation: 3, passed: true },
  ]);
});

test('loops, explain and summary understand Graal', () => {
  const path = files()('sum.bgv');
  expect(jsonOf('loops', path).loops).toMatchObject([{ head: '5', depth: 1, kind: 'counted', stride: 1 }]);
  expect(jsonOf('explain', path, '-p', '1', '-n', '18').frames).toMatchObject([
    { bci: 17, locals: ['1', '6', '7'], stack: ['6', '18'] },
  ]);
  expect(jsonOf('summary', path).compilations).toMatchObject([
    { compileId: 17, counts: { loops: 1, calls: 0 }, inLoops: { loads: 2 } },
  ]);
});

test.each([
  ['loops', ['5', '16', '21', '24']],
  ['methods', ['24']],
])('render --fold %s closes a group', (kind, members) => {
  const path = files();
  runBuilt('render', path('sum.bgv'), '-p', '2', '--fold', kind, '-o', path('folded.json'));
  const { nodes } = JSON.parse(readFileSync(path('folded.json'), 'utf8'));
  expect(nodes).toContainEqual(expect.objectContaining({ members: expect.arrayContaining(members) }));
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

test('the patch report calls a method by its name, without the compile id that Graal puts before it', () => {
  const path = scratch({ 'one.bgv': javaDump(), 'two.bgv': javaDump({ compileId: 99, step: 2 }) });
  expect(runBuilt('summary', path('one.bgv'), '--against', path('two.bgv')).stdout).toMatch(/^Squares\.sum/);
});

test('a dump with no compilations gets the advice for its own compiler', () => {
  const path = scratch({ 'cut.bgv': javaDump().subarray(0, 20), 'empty.xml': '<graphDocument></graphDocument>' });
  expect(runBuilt('loops', path('cut.bgv')).stderr).toContain('and that -Djdk.graal.MethodFilter matches it');
  expect(runBuilt('loops', path('empty.xml')).stderr).toContain('and that -XX:CompileCommand matches it');
});

test('trees and nested graphs stay what they are in XML', () => {
  const path = files();
  runBuilt('extract', path('clamp.bgv'), '-o', path('all.xml'));
  expect(jsonOf('summary', path('clamp.bgv'), '--against', path('all.xml')).changes).toEqual([]);
  expect(runBuilt('show', path('all.xml')).stdout).toContain('9 If');
  runBuilt('extract', path('all.xml'), '-c', 'Graphs in', '-o', path('nested.xml'));
  expect(jsonOf('list', path('nested.xml')).compilations).toMatchObject([{ name: 'Graphs in Before Inline' }]);
});
