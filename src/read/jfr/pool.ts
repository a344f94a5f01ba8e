import { doubled } from '../../model/stack-table.ts';
import type { Cursor, Key } from './cursor.ts';

/**
 * The constants of one type in a chunk, still encoded. It numbers them from 0, so that what is decoded of them can be
 * kept in arrays. Every frame looks up several keys, and this hash table takes a fraction of the time of a `Map`.
 */
export class ChunkPool {
  size = 0;
  readonly #cursor: Cursor;
  readonly #keys: Key[] = [];
  #offsets: Int32Array = new Int32Array(16);
  /** The number of a constant plus 1, or 0 in a free slot. */
  #slots = new Int32Array(32);

  /** The cursor is over the bytes of all constants. */
  constructor(cursor: Cursor) {
    this.#cursor = cursor;
  }

  /** Makes room for some more constants. */
  reserve(count: number): void {
    if (this.size + count <= this.#offsets.length) return;
    while (this.size + count > this.#offsets.length) this.#offsets = doubled(this.#offsets);
    this.#slots = new Int32Array(2 * this.#offsets.length);
    this.#keys.forEach((key, index) => (this.#slots[this.#slotOf(key)] = index + 1));
  }

  /** A key that comes again, as that of a renamed thread does, takes its later value. */
  add(key: Key, offset: number): void {
    const slot = this.#slotOf(key);
    if (this.#slots[slot] === 0) this.#slots[slot] = this.size = this.#keys.push(key);
    this.#offsets[this.#slots[slot] - 1] = offset;
  }

  /** The number of a constant, or -1 if the pool lacks the key, which means null. */
  indexOf(key: Key): number {
    return this.#slots[this.#slotOf(key)] - 1;
  }

  offsetOf(index: number): number {
    return this.#offsets[index];
  }

  cursorAt(index: number): Cursor {
    return this.#cursor.copyAt(this.#offsets[index]);
  }

  #slotOf(key: Key): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    const bits = typeof key === 'number' ? key ^ (key / 2 ** 32) : Number(BigInt.asIntN(32, key ^ (key >> 32n)));
    const hash = Math.imul(bits ^ (bits >>> 16), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot] !== 0 && this.#keys[slots[slot] - 1] !== key) slot = (slot + 1) & mask;
    return slot;
  }
}

/** Gives what `decode` makes of the constant with a key, or `missing`. Each constant is decoded once. */
export function decodedOnce<Value>(
  pool: ChunkPool,
  missing: Value,
  decode: (cursor: Cursor) => Value,
): (key: Key) => Value {
  const values = new Array<Value | undefined>(pool.size).fill(undefined);
  return (key) => {
    const index = pool.indexOf(key);
    if (index < 0) return missing;
    const known = values[index];
    return known === undefined ? (values[index] = decode(pool.cursorAt(index))) : known;
  };
}
