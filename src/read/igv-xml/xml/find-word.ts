// A text search reads every byte of a dump, so it skips eight at a time while no pair of them could be in the word.

const AMPERSAND = 0x26;
const HASH = 0x23;
/** The bit that small letters and digits have. */
const SMALL = 0x20;
/** A backslash starts an escape, and a byte that is not printable is shown as one. An escape may spell any letter. */
const STARTS_ESCAPE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(/[^ -~\t\r\n]|\\/.test(String.fromCharCode(byte))),
);

let latest: { readonly word: string; readonly pairs: Uint8Array } | undefined;

/** Wherever the word or an escape starts, one of these pairs begins there, one byte before it, or one byte after it. */
function tellingPairs(word: string): Uint8Array {
  const fits = (byte: number, at: number): boolean => at >= word.length || (byte | SMALL) === word.charCodeAt(at);
  return new Uint8Array(1 << 16).map((_, pair) => {
    const first = pair & 0xff;
    const second = pair >> 8;
    const hasEscape = STARTS_ESCAPE[first] || STARTS_ESCAPE[second] || second === AMPERSAND;
    const coversOddStart = word.length < 3 ? fits(second, 0) : fits(first, 1) && fits(second, 2);
    const coversEvenStart = (fits(first, 0) && fits(second, 1)) || (first === AMPERSAND && second === HASH);
    return Number(hasEscape || coversOddStart || coversEvenStart);
  });
}

/** The next place where a word of small ASCII letters and digits, in any case, or an escape starts; or the end. */
export function findWord(bytes: Uint8Array, view: DataView, from: number, word: string): number {
  if (latest?.word !== word) latest = { word, pairs: tellingPairs(word) };
  const { pairs } = latest;
  const last = bytes.length - 8;
  for (let at = from; at < bytes.length; at += 8) {
    for (; at <= last; at += 8) {
      const low = view.getInt32(at, true);
      const high = view.getInt32(at + 4, true);
      if ((pairs[low & 0xffff] | pairs[low >>> 16] | pairs[high & 0xffff] | pairs[high >>> 16]) !== 0) break;
    }
    for (let start = Math.max(from, at - 1); start < Math.min(bytes.length, at + 8); start++) {
      if (mayStartWord(bytes, start, word)) return start;
    }
  }
  return bytes.length;
}

function mayStartWord(bytes: Uint8Array, at: number, word: string): boolean {
  // `&#65;` is a letter too.
  if (STARTS_ESCAPE[bytes[at]] === 1 || (bytes[at] === AMPERSAND && bytes[at + 1] === HASH)) return true;
  let same = 0;
  while (same < word.length && (bytes[at + same] | SMALL) === word.charCodeAt(same)) same++;
  return same === word.length;
}
