import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { phaseSourceOf } from '../../src/analysis/loaded-phase.ts';
import { search } from '../../src/analysis/search.ts';
import { blocksOf } from '../../src/dialect/c2/schedule.ts';
import { annotate } from '../../src/dialect/registry.ts';
import { buildPhase, type Phase } from '../../src/model/phase.ts';
import { findNodes, parseQuery, QueryError } from '../../src/query/query.ts';
import { compilationOf, phase, phaseOf } from '../dumps.ts';

const graph = phase(`
  1 Parm lrg=12; 2 ConI con=1 idx=20 lrg=0; 3 AddI _ 1 2; 4 OrI _ 3 2
  5 StoreI _ 4 spec=f(x) oopmap=off=44; 6 LoadI _ 5 spec=or`);

const found = (query: string, within: Phase = graph, template?: string) =>
  findNodes(annotate(within), parseQuery(query), { template })
    .map((row) => within.ids[row])
    .join(' ');

test.each([
  ['addi', '3'],
  ['1', '1'],
  ['20', '2'],
  ['2', ''],
  ['id:2', '2'],
  ['name=AddI', '3'],
  ['name = AddI', '3'],
  ['name=addi', ''],
  ['name=Add', ''],
  ['name!=AddI name~I$', '2 4 5 6'],
  ['name~^Store', '5'],
  ['name~ore', '5'],
  ['name~^store', ''],
  ['name~(?i)^store', '5'],
  ['absent~.*', ''],
  ['idx>5', '2 6'],
  ['idx >= 5', '2 5 6'],
  ['(idx<3)', '1'],
  ['lrg<=0.5', '2'],
  ['lrg>-1e1', '1 2'],
  ['name>0', ''],
  ['Pair::<init>', ''],
  ['has:oopmap', '5'],
  ['has:constructor', ''],
  ['L12', '1 3'],
  ['L0', ''],
  ['Or name~I$', '4 5 6'],
  ['Parm or AddI has:con', '1'],
  ['(Parm or ConI) and has:con', '2'],
  ['not Parm not name~I$', ''],
  ['not (Parm OR ConI or 3)', '4 5 6'],
  ['input(name=ConI)', '3 4'],
  ['user(name=AddI)', '1 2'],
  ['input(input(Parm))', '4'],
  ['user(name~^(Load|Store))', '4 5'],
  ['(spec~[)])', '5'],
  ['(spec~\\()', '5'],
  ['(spec=f(x))', '5'],
  ['"off=44"', '5'],
  ['oopmap=off=44', '5'],
  ["spec='or'", '6'],
  ['oopmap~"\\d\\d"', '5'],
  ['"3 addi"', '3'],
])('%s finds "%s"', (query, ids) => expect(found(query)).toBe(ids));

test('text is found across the line breaks of a template', () => {
  expect(found('"3 AddI"', graph, '[idx]\n[name]')).toBe('3');
  expect(found('3AddI', graph, '[idx]\n[name]')).toBe('3');
  expect(found('"AddI 3"', graph, '[name] [absent] [idx]')).toBe('3');
});

test('text is found as it is shown', () => {
  const odd = buildPhase([{ id: '1', properties: [['spec', 'a\u0001b  Äc "q"']] }], { name: '', edges: [] });
  for (const query of ['a\\u0001b', '"b äC"', '"\\"q\\""']) expect(found(query, odd)).toBe('1');
});

test.each([1, undefined])('a block is found in phase %s, whether estimated or not', async (position) => {
  const real = await phaseOf('jdk25/branches.xml.gz', position);
  const block = blocksOf(real).blocks[2];
  expect(found(`B${block.name}`, real).split(' ').sort()).toEqual(block.nodes.toSorted());
});

test('a search tells when the last Allocate went', async () => {
  const counts = [];
  const compilation = await compilationOf('jdk25/escape.xml.gz');
  const question = { keys: ['1'], query: 'name=Allocate', template: '' };
  for await (const { count } of search(phaseSourceOf([compilation]), question)) counts.push(count);
  expect(counts).toHaveLength(compilation.phases.length);
  expect(counts.findLastIndex((count) => count > 0) + 1).toBe(41);
});

test('neither a pattern nor nested neighbours can hang', () => {
  expect(found('spec~(a+)+$', phase(`1 A spec=${'a'.repeat(5000)}b`))).toBe('');
  const knot = phase('1 A 1 2 3; 2 A 1 2 3; 3 A 1 2 3');
  expect(found(`${'input('.repeat(90)}name=B${')'.repeat(90)}`, knot)).toBe('');
});

describe('a bad query', () => {
  const errorOf = (query: string) => {
    try {
      parseQuery(query);
    } catch (error) {
      if (error instanceof QueryError) return error;
      throw error;
    }
  };

  test.each([
    ['', 0, 'empty'],
    ['a (b', 2, 'never closed'],
    ['a b)', 3, 'closes no bracket'],
    ['a or', 4, 'missing'],
    ['or a', 0, 'must come before'],
    ['not', 3, 'missing'],
    ['input()', 6, 'missing'],
    ['inputs(a)', 0, 'functions are'],
    ['name= or a', 5, 'value must follow'],
    ['name==AddI', 5, 'operators are'],
    ['=AddI', 0, "property's name"],
    ['has:', 4, 'must follow'],
    ['a "b', 2, 'never closed'],
    ['a name~[b', 7, 'regular expression'],
    ['name~(?!a)', 5, 'lookaround'],
    [`name~${'.{1000}'.repeat(20)}`, 5, 'too large'],
    ['('.repeat(500), 101, 'nests'],
  ])('%#: points at its mistake', (query, offset, reason) => {
    expect(errorOf(query)).toMatchObject({ offset, reason: expect.stringContaining(reason) });
  });

  test('is quoted above a caret', () => {
    expect(errorOf('Phi (a or b')?.message).toBe(
      'Bad query at column 5: this ( is never closed\n  Phi (a or b\n      ^',
    );
  });

  test('never fails in any other way', () => {
    const piece = fc.constantFrom(...'( ) " \' \\ = ~ ! [ ] * or not input has: B1 a 1'.split(' '), ' ');
    const property = fc.property(fc.array(piece), (pieces) => {
      const query = pieces.join('');
      const error = errorOf(query);
      if (error) expect(error.offset).toBeLessThanOrEqual(query.length);
      else expect(`${found(query)} ${found(`not (${query} )`)}`.trim().split(' ')).toHaveLength(graph.size);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
