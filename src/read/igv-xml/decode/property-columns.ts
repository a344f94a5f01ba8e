import { viewOf } from '../../bytes.ts';
import { valueAt } from '../xml/scan.ts';

/** A little less than is usual, edges and all. */
const BYTES_PER_PROPERTY = 44;

const AMPERSAND = 0x26;
const HASH = 0x23;
/** The bit that small letters and digits have. */
const SMALL = 0x20;
/** The bytes that start an escape, or that are printed as one. */
const MAY_SPELL_LETTERS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(/[^ -~\t\r\n]|[&\\]/.test(String.fromCharCode(byte))),
);

/** The properties of a phase's nodes. Most values are never looked at, so each is decoded when it is first asked for. */
export class PropertyColumns {
  /** Longer than `length` until `trim` is called: a column that grows leaves much garbage. */
  readonly names: string[];
  length = 0;
  readonly #view: DataView;
  /** The start and end of each value in the bytes. */
  #ranges: Int32Array;
  #decoded?: (string | undefined)[];

  constructor(bytes: Uint8Array) {
    this.#view = viewOf(bytes);
    this.names = new Array<string>(Math.ceil(1 + bytes.length / BYTES_PER_PROPERTY));
    this.#ranges = new Int32Array(2 * this.names.length);
  }

  addRange(name: string, start: number, end: number): void {
    if (2 * this.length === this.#ranges.length) {
      const ranges = new Int32Array(2 * this.#ranges.length);
      ranges.set(this.#ranges);
      this.#ranges = ranges;
    }
    this.names[this.length] = name;
    this.#ranges[2 * this.length] = start;
    this.#ranges[2 * this.length++ + 1] = end;
  }

  add(name: string, value: string): void {
    this.#values[this.length] = value;
    this.addRange(name, 0, 0);
  }

  trim(): void {
    this.names.length = this.length;
  }

  at(index: number): string {
    return (this.#values[index] ??= valueAt(this.#view, this.#ranges[2 * index], this.#ranges[2 * index + 1]));
  }

  mayHave(index: number, word: string): boolean {
    const view = this.#view;
    const start = this.#ranges[2 * index];
    const end = this.#ranges[2 * index + 1];
    // A value that was added as a string has no bytes.
    if (end === 0 || word === '') return true;
    const first = word.charCodeAt(0);
    for (let at = start; at < end; at++) {
      const byte = view.getUint8(at);
      // `&#65;` is a letter too. An end tag follows the value, so there is a next byte.
      if (MAY_SPELL_LETTERS[byte] === 1 && (byte !== AMPERSAND || view.getUint8(at + 1) === HASH)) return true;
      if ((byte | SMALL) !== first || at + word.length > end) continue;
      let same = 1;
      while (same < word.length && (view.getUint8(at + same) | SMALL) === word.charCodeAt(same)) same++;
      if (same === word.length) return true;
    }
    return false;
  }

  get #values(): (string | undefined)[] {
    return (this.#decoded ??= new Array<string | undefined>(this.#ranges.length / 2));
  }
}
