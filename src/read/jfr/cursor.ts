import { viewOf } from '../bytes.ts';
import { Interner } from '../intern.ts';

/** A fault in the bytes. Whoever knows the file and the place turns it into a message. */
export class Malformed extends Error {}

/** The key of a constant. Keys have 64 bits, and those that a number cannot hold are bigints. */
export type Key = number | bigint;

const UTF_8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Every chunk repeats the names of the methods, which are then neither decoded nor hashed again. */
const NAMES = new Interner(14, (bytes) => UTF_8.decode(bytes));
const LONGEST_NAME = 1000;

const ONE_VALUE = new Float64Array(1);
const ONE_OFFSET = new Int32Array(1);

/** The first byte of a string says how the rest is written. */
const STRING = { null: 0, empty: 1, pooled: 2, utf8: 3, utf16: 4, latin1: 5 } as const;

/** Reads JFR's primitive values from bytes, and never beyond `end`. */
export class Cursor {
  readonly bytes: Uint8Array;
  at: number;
  end: number;
  readonly #view: DataView;

  constructor(bytes: Uint8Array, at = 0, end = bytes.length, view = viewOf(bytes)) {
    this.bytes = bytes;
    this.at = at;
    this.end = end;
    this.#view = view;
  }

  /** Another cursor over the same bytes. */
  copyAt(at: number): Cursor {
    return new Cursor(this.bytes, at, this.end, this.#view);
  }

  /** Moves to an offset and returns itself. */
  seek(at: number): this {
    this.at = at;
    return this;
  }

  /** Passes over some bytes and returns the offset of the first. */
  skip(length: number): number {
    const start = this.at;
    this.#advanceTo(start + length);
    return start;
  }

  byte(): number {
    return this.bytes[this.skip(1)];
  }

  float(): number {
    return this.#view.getFloat32(this.skip(4));
  }

  double(): number {
    return this.#view.getFloat64(this.skip(8));
  }

  /** An unsigned varint, which is rounded if it exceeds 2^53. */
  varint(): number {
    const byte = this.bytes[this.at];
    if (byte < 0x80 && this.at < this.end) {
      this.at++;
      return byte;
    }
    if (this.at + 1 < this.end && this.bytes[this.at + 1] < 0x80) {
      this.at += 2;
      return (byte & 0x7f) | (this.bytes[this.at - 1] << 7);
    }
    this.varints(1, ONE_VALUE, ONE_OFFSET);
    return ONE_VALUE[0];
  }

  /** Reads some varints in a row into `values`, and where each starts into `offsets`. Samples and frames are such rows. */
  varints(count: number, values: Float64Array, offsets: Int32Array): void {
    const bytes = this.bytes;
    let at = this.at;
    for (let i = 0; i < count; i++) {
      offsets[i] = at;
      let byte = bytes[at++];
      if (byte < 0x80) {
        values[i] = byte;
        continue;
      }
      let low = (byte & 0x7f) | (((byte = bytes[at++]) & 0x7f) << 7);
      if (byte > 0x7f) low |= ((byte = bytes[at++]) & 0x7f) << 14;
      if (byte > 0x7f) low |= ((byte = bytes[at++]) & 0x7f) << 21;
      if (byte < 0x80) {
        values[i] = low;
        continue;
      }
      let high = 0;
      for (let shift = 0; byte > 0x7f && shift < 28; shift += 7) high |= ((byte = bytes[at++]) & 0x7f) << shift;
      // The ninth byte gives all of its eight bits.
      values[i] = low + high * 2 ** 28 + (byte > 0x7f ? bytes[at++] * 2 ** 56 : 0);
    }
    this.#advanceTo(at);
  }

  skipVarints(count: number): void {
    const { bytes, end } = this;
    let at = this.at;
    for (let left = count; left > 0 && at <= end; left--) {
      const last = at + 8;
      while (bytes[at] > 0x7f && at < last) at++;
      at++;
    }
    this.#advanceTo(at);
  }

  /** An unsigned varint, exactly. */
  key(): Key {
    const start = this.at;
    const rounded = this.varint();
    if (rounded <= Number.MAX_SAFE_INTEGER) return rounded;
    let value = 0n;
    for (let i = 0; start + i < this.at; i++) {
      value |= BigInt(this.bytes[start + i] & (i === 8 ? 0xff : 0x7f)) << BigInt(7 * i);
    }
    return value;
  }

  /** A signed varint of 32 bits. */
  int(): number {
    const value = this.key();
    return typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
  }

  /** A signed varint of 64 bits, which is rounded if it exceeds 2^53. */
  long(): number {
    const value = this.key();
    return typeof value === 'number' ? value : Number(BigInt.asIntN(64, value));
  }

  /** The number of items that follow. Each takes at least a byte, so a false count cannot cost time or memory. */
  count(): number {
    const count = this.varint();
    if (count > this.end - this.at) throw new Malformed('a list has more items than its record has bytes');
    return count;
  }

  /** A string, which may stand in the pool of strings. */
  string(pooled: (key: Key) => string | null): string | null {
    const encoding = this.#encoding();
    if (encoding === STRING.null) return null;
    if (encoding === STRING.empty) return '';
    if (encoding === STRING.pooled) return pooled(this.key());
    const length = this.count();
    if (encoding === STRING.utf8 && length <= LONGEST_NAME) return NAMES.of(this.#view, this.skip(length), this.at);
    if (encoding === STRING.utf8) return UTF_8.decode(this.bytes.subarray(this.skip(length), this.at));
    let text = '';
    for (let i = 0; i < length; i++)
      text += String.fromCharCode(encoding === STRING.utf16 ? this.varint() : this.byte());
    return text;
  }

  skipString(): void {
    const encoding = this.#encoding();
    if (encoding === STRING.pooled) this.skipVarints(1);
    else if (encoding === STRING.utf16) this.skipVarints(this.count());
    else if (encoding > STRING.empty) this.skip(this.count());
  }

  #encoding(): number {
    const encoding = this.byte();
    if (encoding > STRING.latin1) throw new Malformed(`a string has the unknown encoding ${encoding}`);
    return encoding;
  }

  #advanceTo(at: number): void {
    if (at > this.end) throw new Malformed('a value runs past the end of its record');
    this.at = at;
  }
}
