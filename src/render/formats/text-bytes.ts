const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
/** The digits of a number are worked out in 32-bit integers up to this many hundredths. */
const MOST_HUNDREDTHS = 2 ** 31 - 1;
const LONGEST_NUMBER = 12;
/** UTF-8 takes at most this many bytes for each UTF-16 unit. */
const BYTES_PER_UNIT = 3;

const encoder = new TextEncoder();

/**
 * A text that is written straight into UTF-8. A large picture has millions of coordinates, and making a string of each
 * takes several times as long, most of it in the garbage collector.
 */
export class TextBytes {
  length = 0;
  #bytes = new Uint8Array(1 << 16);

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  addText(text: string): void {
    this.#reserve(BYTES_PER_UNIT * text.length);
    this.length += encoder.encodeInto(text, this.#bytes.subarray(this.length)).written;
  }

  /** Adds one ASCII character and then a number, rounded to two decimals and with no zeros at the end of those. */
  addNumberAfter(character: string, value: number): void {
    const signed = Math.round(value * 100);
    if (!(Math.abs(signed) <= MOST_HUNDREDTHS)) return this.addText(`${character}${signed / 100}`);
    this.#reserve(1 + LONGEST_NUMBER);
    const bytes = this.#bytes;
    const hundredths = Math.abs(signed) | 0;
    const whole = (hundredths / 100) | 0;
    const fraction = hundredths % 100;
    let end = this.length;
    bytes[end++] = character.charCodeAt(0);
    if (signed < 0) bytes[end++] = MINUS;
    const first = end++;
    for (let rest = whole; rest >= 10; rest = (rest / 10) | 0) end++;
    for (let at = end - 1, rest = whole; at >= first; at--, rest = (rest / 10) | 0) bytes[at] = ZERO + (rest % 10);
    if (fraction > 0) {
      bytes[end++] = POINT;
      bytes[end++] = ZERO + ((fraction / 10) | 0);
      if (fraction % 10 > 0) bytes[end++] = ZERO + (fraction % 10);
    }
    this.length = end;
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#bytes.length) return;
    const grown = new Uint8Array(2 * (this.length + count));
    grown.set(this.bytes);
    this.#bytes = grown;
  }
}
