import { expect, test } from 'vitest';
import { completionsAt } from '../../app/state/template-completion.ts';

/** `|` is the caret. */
function complete(marked: string) {
  const completions = completionsAt(marked.replace('|', ''), marked.indexOf('|'), ['bottom_type', 'idx', 'type']);
  return completions.map(({ template, caret }) => `${template.slice(0, caret)}|${template.slice(caret)}`);
}

test('completes an open bracket, with the names that start so first', () => {
  expect(complete('[idx] [Ty|')).toEqual(['[idx] [type]|', '[idx] [bottom_type]|']);
});

test('replaces the name that the caret is in', () => {
  expect(complete('[i|xx] [name]')).toEqual(['[idx]| [name]']);
});

test('offers nothing outside brackets', () => {
  expect(complete('[idx] ty|')).toEqual([]);
});
