import { expect, test } from 'vitest';
import { pairCompilations } from '../../src/analysis/same-method.ts';
import { alignPhases, firstDivergence, compareRuns } from '../../src/compare/runs.ts';
import { c2 } from '../../src/dialect/c2/c2.ts';
import type { Compilation } from '../../src/model/dump.ts';
import { openDump } from '../../src/node/open-dump.ts';
import { compilationOf, phase, sample } from '../dumps.ts';
import { compilationWith } from './compilations.ts';

const divergenceOf = (run: Compilation, other: Compilation) => firstDivergence(run, other, compareRuns(c2, run, other));

const titled = (...titles: string[]) => compilationWith(titles.map((title) => phase('1 Root', title)));

test.each([
  ['jdk25/saxpy.xml.gz', 'jdk25/saxpy-again.xml.gz', null],
  ['jdk25/saxpy.xml.gz', 'jdk25/saxpy-scalar.xml.gz', { from: 55, to: 55 }],
  ['jdk25/saxpy.xml.gz', 'jdk25/killed.xml.gz', { from: 8, to: null }],
  ['jdk25/spills.xml.gz', 'igv/spills.igv', null],
  ['jdk25/saxpy.xml.gz', 'jdk25/fold.xml.gz', { from: 1, to: 1 }],
])('%s against %s first diverges at %j', async (one, other, expected) => {
  expect(await divergenceOf(await compilationOf(one), await compilationOf(other))).toEqual(expected);
});

test('runs diverge in a graph, though the titles agree', async () => {
  const run = (last: string) => compilationWith([phase('1 Root'), phase(last)]);
  expect(await divergenceOf(run('1 Root'), run('1 Root; 2 Halt'))).toEqual({ from: 2, to: 2 });
});

test('a compilation with no phases diverges at once', async () => {
  expect(await divergenceOf(titled(), titled('After Parsing'))).toEqual({ from: null, to: 1 });
  expect(await divergenceOf(titled(), titled())).toBeNull();
});

test('titles align without their capitals, repeat counts and idx', () => {
  const one = titled('Before matching', 'After Loop Unrolling 2: 600 CountedLoop', 'Iter GVN 1', 'Final Code');
  const other = titled(
    'Before Matching',
    'Peephole',
    'After Loop Unrolling: 9 CountedLoop',
    'Iter GVN 2',
    'Final code',
  );
  const aligned = alignPhases(c2, one, other).filter(({ from, to }) => from && to);
  expect(aligned.map(({ from, to }) => `${from}:${to}`)).toEqual(['1:1', '2:3', '4:5']);
});

test('the phases of JDK 17 align with those of JDK 25, which has more', async () => {
  const aligned = alignPhases(
    c2,
    await compilationOf('jdk17/branches.xml.gz'),
    await compilationOf('jdk25/branches.xml.gz'),
  );
  expect(aligned).toEqual(
    expect.arrayContaining([
      { from: null, to: 1 },
      { from: 1, to: 2 },
      { from: 17, to: 51 },
    ]),
  );
});

test('compilations pair by method, and OSR with OSR', async () => {
  const dump = await openDump(sample('jdk25/osr.xml.gz'));
  const [first, second] = dump.compilations;
  const stranger = titled('After Parsing');
  const pairs = await pairCompilations([first, second], [stranger, second, first]);
  expect(pairs.map(({ from, to }) => (from === to ? 'same' : (from ?? to)?.name))).toEqual([
    'same',
    'same',
    stranger.name,
  ]);
  await dump.close();
});

test.each<[string, string[], string[], (number | null)[]]>([
  ['class and name', ['B::f', 'p.A::f'], ['void p.A.f(jint)', 'void p.AB.f()', 'void p/B.f()'], [2, 0]],
  ['OSR', ['A::f', 'A::f OSR'], ['void A.f() OSR', 'void A.f()'], [1, 0]],
  ['the package, if it has one', ['q.A::f'], ['void p.A.f()'], [null]],
  ['a hidden class', ['0x000000007f040210::apply'], ['jint A$$Lambda/0x000000002a040210.apply(jint)'], [0]],
  ['order among all overloads', ['A::f', 'A::f'], ['void A.f()', 'void A.f(jint)'], [0, 1]],
  ['compile id among some overloads', ['A::f 8'], ['void A.f() 7', 'void A.f(jint) 8'], [1]],
  ['no guess among some overloads', ['A::f'], ['void A.f()', 'void A.f(jint)'], [null]],
])('a name with no signature is paired by %s', async (_, short, full, expected) => {
  const [texts, dumps] = [short, full].map((lines) =>
    lines.map((line) => {
      const [, name, osr, id] = /^(.*?)( OSR)?( \d+)?$/.exec(line)!;
      return { ...compilationWith([], name), osr: Boolean(osr), compileId: id ? Number(id) : null };
    }),
  );
  const partners = expected.map((at) => (at === null ? null : dumps[at]));
  const [forward, backward] = [await pairCompilations(texts, dumps), await pairCompilations(dumps, texts)];
  expect(texts.map((text) => forward.find(({ from }) => from === text)!.to)).toEqual(partners);
  expect(texts.map((text) => backward.find(({ to }) => to === text)!.from)).toEqual(partners);
});
