import type { Cursor, Key } from './cursor.ts';

const PER_HIGH_WORD = 2 ** -32;

/**
 * The constants of one type in a chunk, still encoded. It numbers them from 0, so that what is decoded of them can be
 * kept in arrays. Every frame looks up several keys, and this hash table takes a fraction of the time of a `Map`.
 */
export class ChunkPool {
  readonly #cursor: Cursor;
  /** Each key as a number. One that a number cannot hold has a negative stand-in. */
  readonly #keys: number[] = [];
  #standIns?: Map<bigint, number>;
  readonly #offsets: number[] = [];
  /** The number of a constant plus 1, or 0 in a free slot. It is made at the first lookup, which many pools never get. */
  #slots?: Int32Array;

  /** The cursor is over the bytes of all constants. */
  constructor(cursor: Cursor) {
    this.#cursor = cursor;
  }

  get size(): number {
    return this.#offsets.length;
  }

  /** All constants are added before any is looked up. */
  add(key: Key, offset: number): void {
    this.#keys.push(typeof key === 'number' ? key : this.#standInFor(key));
    this.#offsets.push(offset);
  }

  /** The number of a constant, or -1 if the pool lacks the key, which means null. */
  indexOf(key: Key): number {
    const number = typeof key === 'number' ? key : this.#standIns?.get(key);
    const slots = (this.#slots ??= this.#hashKeys());
    return number === undefined ? -1 : slots[this.#slotOf(slots, number)] - 1;
  }

  offsetOf(index: number): number {
    return this.#offsets[index];
  }

  cursorAt(index: number): Cursor {
    return this.#cursor.copyAt(this.#offsets[index]);
  }

  #standInFor(key: bigint): number {
    const standIns = (this.#standIns ??= new Map());
    if (!standIns.has(key)) standIns.set(key, -1 - standIns.size);
    return standIns.get(key) as number;
  }

  /** A key that comes again, as that of a renamed thread does, takes its later value. */
  #hashKeys(): Int32Array {
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.size + 1)));
    for (let index = 0; index < this.size; index++) slots[this.#slotOf(slots, this.#keys[index])] = index + 1;
    return slots;
  }

  #slotOf(slots: Int32Array, key: number): number {
    const keys = this.#keys;
    const mask = slots.length - 1;
    const hash = Math.imul(key ^ (key * PER_HIGH_WORD), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot] !== 0 && keys[slots[slot] - 1] !== key) slot = (slot + 1) & mask;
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
