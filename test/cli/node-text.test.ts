import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { scratch } from '../node/scratch.ts';
import { runBuilt, runBuiltWith } from './built.ts';

const TEXT = sample('text/phases.txt');
const XML = sample('text/phases.xml.gz');
const BFS = sample('text/bfs.txt');
const json = (...args: string[]) => JSON.parse(runBuilt(...args, '--json').stdout);
const parsed = readFileSync(TEXT, 'utf8').split('AFTER:')[1].split('\n').slice(1, -1);
const linesOf = (...idxs: number[]) => parsed.filter((line) => idxs.includes(Number.parseInt(line))).join('\n');
const NO_CHANGE = { added: [], removed: [], rewired: [], changed: [] };

test('show --ideal prints what the JVM prints, apart from blanks and the order of users', () => {
  const plain = (line: string) =>
    line
      .replace(/\[\[(.*?)\]\]/, (_, users) => users.split(' ').sort().join(' '))
      .replace(/\s+/g, ' ')
      .trim();
  for (const file of [XML, TEXT]) {
    const printed = runBuilt('show', file, '-p', '1', '--ideal').stdout.trimEnd().split('\n');
    expect(printed.map(plain)).toEqual(parsed.map(plain));
  }
});

test('categories are inferred as the JVM would print them', () => {
  const categories = (file: string) =>
    runBuilt('show', file, '-p', '1', '--text', '[idx] [category]').stdout.split('\n').sort();
  expect(categories(TEXT)).toEqual(categories(XML));
});

test('text does not differ from the dump of its run, and its phase names are aligned with the titles', () => {
  expect(json('diff', TEXT, XML, '--from', '1')).toMatchObject({ to: 1, ...NO_CHANGE, warnings: [] });
  expect(json('diff', TEXT, XML, '--from', '4')).toMatchObject({ to: 2, rewired: [], changed: [] });
});

test('a paste is compared with the phase that is most like it, and only in what it holds', () => {
  const paste = linesOf(146, 168, 169);
  const path = scratch({ same: paste, other: paste.replace('_ 168 146', '_ 146 168') });
  expect(json('diff', path('same'), XML)).toMatchObject({ from: 1, to: 1, ...NO_CHANGE });
  expect(json('diff', XML, path('other'))).toMatchObject({ from: 1, ...NO_CHANGE, rewired: ['169'] });
  expect(json('diff', path('same'), path('other'))).toMatchObject({ ...NO_CHANGE, rewired: ['169'] });
});

test('check passes whole text, finds a wrong edge in it, and says what is unknown of a fragment', () => {
  expect(runBuilt('check', TEXT, '-p', '1').stdout).toBe('No problems in 1 phase.\n');
  const broken = parsed.join('\n').replace('LoadF  === 128 106 144', 'LoadF  === 128 107 144');
  expect(runBuiltWith({ input: broken }, 'check', '-')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('146 LoadF'),
  });
  expect(runBuilt('check', BFS)).toMatchObject({ status: 0, stdout: expect.stringContaining('are unknown') });
});

test('what a fragment or text cannot tell is said to be unknown or absent', () => {
  expect(runBuilt('explain', BFS, '-p', '1', '-n', '1037').stdout).toMatch(/may be seen by +unknown nodes/);
  expect(runBuilt('oopmaps', TEXT).stderr).toContain('Node text has no OOP maps');
});

test('loops are found in whole text and in a fragment', () => {
  expect(json('loops', TEXT, '-p', '4').loops).toHaveLength(json('loops', XML, '-p', '2').loops.length);
  expect(json('loops', BFS, '-p', '2').loops).toMatchObject([{ head: '1048', role: 'main', stride: 16 }]);
  expect(json('loops', BFS, '-p', '1').loops[0].nodes).toEqual(expect.arrayContaining(['1037', '1038', '1051']));
  expect(runBuilt('loops', sample('text/loop-opts.txt')).stdout).toContain('the rest is unknown');
});

test('a stub is drawn paler than a node of the same category', () => {
  const path = scratch({ paste: linesOf(168, 169) });
  runBuilt('render', path('paste'), '-o', path('a.dot'));
  const dot = readFileSync(path('a.dot'), 'utf8').split('\n');
  const lightnessOf = (label: string) =>
    Number.parseInt(/fillcolor="#(..)/.exec(dot.find((line) => line.includes(label))!)![1], 16);
  expect(lightnessOf('146 ?')).toBeGreaterThan(lightnessOf('169 AddF'));
});

test('a fragment is drawn with its stubs, and is the same after it is saved as XML', () => {
  const path = scratch({ paste: linesOf(168, 169) });
  runBuilt('render', path('paste'), '-o', path('a.svg'));
  expect(readFileSync(path('a.svg'), 'utf8')).toMatch(/>146 \?</);
  runBuilt('extract', path('paste'), '-o', path('a.xml'));
  expect(json('show', path('a.xml')).nodes).toEqual(json('show', path('paste')).nodes);
  expect(runBuilt('check', path('a.xml')).stdout).toContain('are unknown');
});

test('a paste whose blanks became tabs is of the same method, and has no change', () => {
  const path = scratch({ plain: parsed.join('\n'), tabs: parsed.join('\n').replace(/ +/g, '\t') });
  expect(json('list', path('tabs')).compilations).toMatchObject([{ name: 'Demo::saxpy' }]);
  expect(json('diff', path('plain'), path('tabs'))).toMatchObject(NO_CHANGE);
});

test('text is paired with the compilation of its method in a dump', () => {
  expect(runBuilt('diff', TEXT, XML, '--all').stdout).toMatch(/^ *1 +1 .*Demo::saxpy$/m);
});

test('spills are counted only if the text has registers', () => {
  const listing = (...registers: string[]) =>
    ['BB#000:', '1  loadConI  === _  [[ 2 ]]', '2  MachSpillCopy  === _ 1  [[ 0 ]]', '0  Root  === 0 2  [[ 0 ]]']
      .map((line, at) => `${registers[at - 1] ?? ''} ${line}`)
      .join('\n');
  const path = scratch({ bare: listing(), moved: listing('RAX', 'RBX'), stored: listing('RAX', 'rsp + #8') });
  const spillsOf = (name: string) => json('summary', path(name)).compilations[0].counts.spills;
  expect(['bare', 'moved', 'stored'].map(spillsOf)).toEqual([null, 0, 1]);
});

test('queries of one graph do not differ, and a node that one of them does not reach is not removed', () => {
  for (const to of ['2', '3', '4', '5']) expect(json('diff', BFS, '--to', to)).toMatchObject(NO_CHANGE);
  // In the second query, 1037 is a stub and 1038 is absent.
  for (const node of ['1037', '1038']) {
    const { events } = json('history', BFS, '-p', '1', '-n', node);
    expect(events.filter(({ phase }: { phase: number }) => phase < 6)).toMatchObject([{ phase: 1, kind: 'created' }]);
  }
  expect(json('history', BFS, '-p', '3', '-n', '1038').events[0]).toMatchObject({ kind: 'created' });
});

test('two fragments differ in the inputs that came and went at the nodes that both hold', () => {
  const path = scratch({
    before: '23  AddI  === _ 10 11  [[ 24 ]]\n11  NegI  === _ 10  [[ 23 ]]\n24  Return  === 5 6 7 8 9 23  [[ 0 ]]',
    after: '23  AddI  === _ 10 30  [[ 24 ]]\n30  ConI  === 0  [[ 23 ]]  #int:1',
  });
  expect(json('diff', path('before'), path('after'))).toMatchObject({
    added: ['30'],
    removed: ['11'],
    rewired: ['23'],
  });
});
