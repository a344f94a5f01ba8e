import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextBytes } from '../../src/render/formats/text-bytes.ts';

test('numbers and text come out as a template would write them', () => {
  const number = fc.oneof(
    fc.double(),
    fc.double({ min: -3e7, max: 3e7 }),
    fc.integer().map((whole) => whole / 128),
  );
  const parts = fc.array(fc.tuple(number, fc.string({ unit: 'grapheme' })));
  const property = fc.property(parts, (written) => {
    const text = new TextBytes();
    text.addText('é'.repeat(32_760));
    for (const [value, words] of written) {
      text.addNumberAfter('M', value);
      text.addText(words);
    }
    const expected = written.map(([value, words]) => `M${Math.round(value * 100) / 100}${words}`).join('');
    expect(new TextDecoder().decode(text.bytes)).toBe('é'.repeat(32_760) + expected);
  });
  fc.assert(property, { seed: 1 });
});
