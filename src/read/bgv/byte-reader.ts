import { enforce, type LIMITS } from '../limits.ts';

/** Thrown where the bytes at hand end inside a record. More of the file may complete it. */
export class OutOfBytes extends Error {}

/** Thrown for bytes that the format does not allow. The message continues "it has". */
export class Damage extends Error {}

const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });
/** A position names its language in each of its many locations, and a call of the decoder costs more than so few bytes. */
const SHORT = 8;

/** Reads the big-endian numbers and the strings that BGV is made of. */
export class ByteReader {
  /** The place of the next byte. */
  at = 0;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #end: number;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#end = bytes.length;
  }

  get hasMore(): boolean {
    return this.at < this.#end;
  }

  u8(): number {
    return this.#view.getUint8(this.#take(1));
  }

  u16(): number {
    return this.#view.getUint16(this.#take(2));
  }

  i32(): number {
    return this.#view.getInt32(this.#take(4));
  }

  i64(): bigint {
    return this.#view.getBigInt64(this.#take(8));
  }

  f32(): number {
    return this.#view.getFloat32(this.#take(4));
  }

  f64(): number {
    return this.#view.getFloat64(this.#take(8));
  }

  /** A count or a length, which is checked against its limit before anything is made for it. */
  count(limit: keyof typeof LIMITS): number {
    return checkedCount(this.i32(), limit);
  }

  /** A view of the next bytes, which is valid only as long as the window is. */
  bytes(length: number): Uint8Array {
    return this.#bytes.subarray(this.#take(length), this.at);
  }

  string(): string {
    const length = this.count('value');
    if (length > SHORT) return UTF8.decode(this.bytes(length));
    const start = this.#take(length);
    let text = '';
    for (let at = start; at < this.at; at++) {
      if (this.#bytes[at] > 0x7f) return UTF8.decode(this.#bytes.subarray(start, this.at));
      text += String.fromCharCode(this.#bytes[at]);
    }
    return text;
  }

  #take(length: number): number {
    const start = this.at;
    if (start + length > this.#end) throw new OutOfBytes();
    this.at = start + length;
    return start;
  }
}

export function checkedCount(count: number, limit: keyof typeof LIMITS): number {
  if (count < 0) throw new Damage(`a count of ${count}`);
  enforce(limit, count);
  return count;
}
