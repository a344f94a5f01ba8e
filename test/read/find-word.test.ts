import fc from 'fast-check';
import { expect, test } from 'vitest';
import { viewOf } from '../../src/read/bytes.ts';
import { findWord } from '../../src/read/igv-xml/xml/find-word.ts';

test('a word or an escape is found at its first place, however the bytes are aligned', () => {
  const piece = fc.constantFrom('a', 'B', 'ab', 'Abc', 'c', '7', '&', '#', '&lt;', '\\', 'é', 'xxxxx', 'yyyyyyyyy');
  const word = fc.constantFrom('a', 'b', 'ab', 'c7', 'abc', 'abca', 'cab7');
  const property = fc.property(fc.array(piece, { maxLength: 20 }), word, fc.nat(8), (pieces, wanted, from) => {
    const bytes = Buffer.from(pieces.join(''), 'latin1');
    const expected = bytes.toString('latin1', from).search(new RegExp(`${wanted}|&#|\\\\|é`, 'i'));
    expect(findWord(bytes, viewOf(bytes), from, wanted)).toBe(expected < 0 ? bytes.length : from + expected);
  });
  fc.assert(property, { seed: 20, numRuns: 3000 });
});
