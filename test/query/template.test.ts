import { expect, test } from 'vitest';
import { annotate } from '../../src/dialect/registry.ts';
import { compileTemplate, nodeText } from '../../src/query/template.ts';
import { phaseOf } from '../dumps.ts';

const values = new Map([
  ['idx', '7'],
  ['name', 'AddI'],
  ['odd', '[name] $& [0]'],
]);

test.each([
  ['[idx] [name]', '7 AddI'],
  ['[odd]', '[name] $& [0]'],
  ['[idx] [absent] \n[name]  ', '7\nAddI'],
  ['[[idx]] [] [name', '[7] [] [name'],
  ['[__proto__][constructor]', ''],
  ['  [name]', '  AddI'],
])('%j gives %j', (template, text) => {
  expect(compileTemplate(template)((name) => values.get(name))).toBe(text);
});

test('an OOP map keeps its stack slots', async () => {
  const final = await phaseOf('jdk25/live-oops.xml.gz');
  expect(final.rows.map((row) => nodeText(annotate(final), row, '[idx] [name] [oopmap]'))).toContain(
    '13 CallStaticJavaDirect OopMap {rbp=Oop [0]=Oop [8]=Oop off=44/0x2c}',
  );
});

test('a node with no register shows none', async () => {
  const final = await phaseOf('jdk25/live-oops.xml.gz');
  const registers = new Set(final.rows.map((row) => nodeText(annotate(final), row, '[reg]')));
  expect([...registers].filter((text) => !/^r/i.test(text))).toEqual(['']);
});
