import { diffArrays } from 'diff';

export interface Span {
  readonly text: string;
  readonly changed: boolean;
}

/** The work grows with the square of this, and a value with more edits reads as wholly new anyway. */
const MOST_EDITS = 400;

function wordsOf(value: string): string[] {
  return value.match(/[\p{L}\p{N}_$]+(?:\.\d+)?|\s+|./gsu) ?? [];
}

/** Cuts an old and a new value into spans, so that the words that only one of them has can be marked. */
export function markWords(before: string, after: string): { before: Span[]; after: Span[] } {
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS });
  if (!parts) return { before: [{ text: before, changed: true }], after: [{ text: after, changed: true }] };
  const without = (side: 'added' | 'removed'): Span[] =>
    parts
      .filter((part) => !part[side])
      .map((part) => ({ text: part.value.join(''), changed: part.added || part.removed }));
  return { before: without('added'), after: without('removed') };
}
