import { enforce } from './limits.ts';

const LONGEST_KEPT = 1024;
/** Room for the bytes behind each slot, on average. When it is used up, all is forgotten. */
const WORDS_PER_SLOT = 16;
const FNV_PRIME = 0x01000193;

/**
 * Remembers what runs of bytes stand for. Dumps repeat themselves, so most runs are found here, with no decoding and
 * no new memory. Nearly every decoded byte passes through, so it takes four at a time.
 */
export class Interner<Meaning> {
  readonly #interpret: (bytes: Uint8Array) => Meaning;
  readonly #shift: number;
  readonly #meanings: Meaning[];
  /** For each slot, its run's length plus one, its last word, and where its other words are in `#words`. */
  readonly #slots: Int32Array;
  readonly #words: Int32Array;
  #used = 0;

  constructor(bits: number, interpret: (bytes: Uint8Array) => Meaning) {
    this.#interpret = interpret;
    this.#shift = 32 - bits;
    this.#meanings = new Array<Meaning>(1 << bits).fill(interpret(new Uint8Array()));
    this.#slots = new Int32Array(3 << bits);
    this.#words = new Int32Array(WORDS_PER_SLOT << bits);
  }

  of(view: DataView, start: number, end: number): Meaning {
    const length = end - start;
    if (length > LONGEST_KEPT || end < 4) return this.#interpretAt(view, start, end);
    // The last word may overlap the one before it.
    const lastAt = end - 4;
    const last = length === 0 ? 0 : view.getInt32(lastAt, true) >> (8 * Math.max(0, 4 - length));
    let hash = length;
    for (let at = start; at < lastAt; at += 4)
      hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), FNV_PRIME);
    const slot = Math.imul(hash ^ (hash >>> 15) ^ last, 0x9e3779b1) >>> this.#shift;

    const slots = this.#slots;
    if (slots[3 * slot] === length + 1 && slots[3 * slot + 1] === last) {
      const words = this.#words;
      let at = start;
      for (let place = slots[3 * slot + 2]; at < lastAt && words[place] === view.getInt32(at, true); place++) at += 4;
      if (at >= lastAt) return this.#meanings[slot];
    }
    return this.#keep(slot, view, start, end, last);
  }

  #keep(slot: number, view: DataView, start: number, end: number, last: number): Meaning {
    const meaning = this.#interpretAt(view, start, end);
    if (this.#used + LONGEST_KEPT > this.#words.length) {
      this.#slots.fill(0);
      this.#used = 0;
    }
    this.#slots[3 * slot] = end - start + 1;
    this.#slots[3 * slot + 1] = last;
    this.#slots[3 * slot + 2] = this.#used;
    for (let at = start; at < end - 4; at += 4) this.#words[this.#used++] = view.getInt32(at, true);
    return (this.#meanings[slot] = meaning);
  }

  #interpretAt(view: DataView, start: number, end: number): Meaning {
    enforce('value', end - start);
    return this.#interpret(new Uint8Array(view.buffer, view.byteOffset + start, end - start));
  }
}
