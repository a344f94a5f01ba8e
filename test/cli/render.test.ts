import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { scratch } from '../node/scratch.ts';
import { runBuilt } from './built.ts';

const liveOops = sample('jdk25/live-oops.xml.gz');

function render(name: string, ...args: string[]) {
  const output = scratch()(name);
  expect(runBuilt('render', liveOops, '-o', output, ...args)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  return readFileSync(output, 'latin1');
}

test.each([
  ['svg', /<svg .*off=44\/0x2c/s],
  ['dot', /digraph.*off=44\/0x2c/s],
  ['png', /^\x89PNG/],
  ['pdf', /^%PDF/],
])('writes .%s', (ending, content) => {
  expect(render(`out.${ending}`, '--text', '[idx] [oopmap]')).toMatch(content);
});

test.each(['layered', 'elk'])('--raw draws every node with the %s engine', (engine) => {
  const drawing = JSON.parse(render('out.json', '--raw', '--engine', engine));
  expect([drawing.nodes.length, drawing.engine, typeof drawing.layoutMs]).toEqual([100, engine, 'number']);
});

test('--around and filters leave nodes out', () => {
  const sizeWith = (...args: string[]): number => JSON.parse(render('out.json', '--raw', ...args)).nodes.length;
  expect(sizeWith('--around', '13', '--depth', '0')).toBe(1);
  const script = scratch({ 'mine.js': 'remove(matches("category", "data"))' })('mine.js');
  const size = sizeWith('--filter', 'Hide data subgraph');
  expect([size < 100, sizeWith('--filter', script)]).toEqual([true, size]);
});

test.each([
  ['out.bmp', '', 'End its name in .svg'],
  ['out.svg', '\nnothing()', 'at line 2'],
  ['out.svg', 'Array.prototype.lastIndexOf.call({ length: 2 ** 50 }, 1)', 'ran for more than 3 s'],
])('writes nothing to %s with the script %j', (name, script, message) => {
  const path = scratch({ 'mine.js': script });
  const { status, stderr } = runBuilt('render', liveOops, '--filter', path('mine.js'), '-o', path(name));
  expect([status, stderr, readdirSync(path())]).toEqual([2, expect.stringContaining(message), ['mine.js']]);
});

test('a comparison can be drawn around a node that it removes, and says what it shows', () => {
  const output = scratch()('change.svg');
  runBuilt('render', sample('jdk25/escape.xml.gz'), '--from', '41', '-p', '42', '--around', '27', '-o', output);
  const svg = readFileSync(output, 'utf8');
  expect(svg).toContain('>27 Allocate<');
  expect(svg).toContain('>41 Iter GVN after EA → 42 Before Iter GVN 5<');
});

test('draws the difference between two runs', () => {
  const output = scratch()('patch.svg');
  const runs = [sample('jdk25/escape.xml.gz'), '--against', sample('jdk25/escape-off.xml.gz')];
  expect(runBuilt('render', ...runs, '-p', 'ITER_GVN2', '--only-changes', '-o', output).status).toBe(0);
  expect(readFileSync(output, 'utf8')).toMatch(/escape\.xml[^]*escape-off\.xml[^]*27 Allocate/);
});

test('--fold may be repeated, and a closed group lists its members', () => {
  const { nodes } = JSON.parse(render('out.json', '--raw', '--fold', 'cold', '--fold', 'loops'));
  const ids = nodes.flatMap(({ id, members }: { id: string; members?: string[] }) => members ?? id);
  expect([ids.length, new Set(ids).size]).toEqual([100, 100]);
  expect(nodes.map(({ text }: { text: string }) => text)).toContain('rethrow');
  const { status, stderr } = runBuilt('render', liveOops, '-o', scratch()('out.json'), '--fold', 'blocks');
  expect([status, stderr]).toEqual([2, expect.stringContaining('loops, methods, cold, sections')]);
});
