import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { jsonOf, runBuilt } from './built.ts';

const liveOops = sample('jdk25/live-oops.xml.gz');
const linesOf = (...args: string[]) =>
  runBuilt('show', liveOops, ...args)
    .stdout.trimEnd()
    .split('\n');

test('fills a template, and never expands a value again', () => {
  const lines = linesOf('-p', 'Final Code', '--text', '[idx] [name] [oopmap]');
  expect(lines).toHaveLength(100);
  expect(lines).toContain('13 CallStaticJavaDirect OopMap {rbp=Oop [0]=Oop [8]=Oop off=44/0x2c}');
  expect(linesOf('-n', '13', '--text', '[idx]\\n[name]')).toEqual(['13', 'CallStaticJavaDirect']);
});

test('gives ids, properties and inputs as JSON', () => {
  const { nodes, warnings } = jsonOf('show', liveOops, '--where', '13');
  expect([nodes, warnings]).toMatchObject([[{ text: '13 CallStaticJavaDirect', properties: { idx: '13' } }], []]);
  expect(jsonOf('show', liveOops, '-n', `id:${nodes[0].inputs[0]}`).nodes[0].properties.category).toBe('control');
});

test('--around grows with --depth', () => {
  const sizes = ['0', '1', '2'].map((depth) => linesOf('--around', '13', '--depth', depth).length);
  expect([sizes[0], sizes[1] > 1, sizes[2] > sizes[1]]).toEqual([1, true, true]);
});

test("gives the dump's own blocks, or estimates them", () => {
  const block = {
    name: expect.any(String),
    nodes: expect.any(Array),
    successors: expect.any(Array),
    idom: null,
    loop: null,
  };
  for (const flags of [[], ['--estimate']]) {
    const { blocks, estimated } = jsonOf('show', liveOops, '--blocks', ...flags);
    expect([blocks[0], estimated]).toEqual([block, flags.length > 0]);
  }
});

test.each([
  ['live-oops', ['-p', 'gvn'], /phases match "gvn".*\n +\d+ +Iter GVN/s],
  ['live-oops', ['-p', '999'], /No phase matches "999".*After Parsing/s],
  ['live-oops', ['-n', '9999'], /has no node "9999"/],
  ['osr', [], /2 compilations.*-c.*OSR/s],
  ['osr', ['-c', 'saxpy'], /No compilation matches.*Demo\.osr/s],
])('lists the candidates for %s %j', (name, args, message) => {
  const { status, stdout, stderr } = runBuilt('show', sample(`jdk25/${name}.xml.gz`), ...args);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
});
