import { Damage } from './byte-reader.ts';
import type { Value } from './values.ts';

/** The constant pool, which with the version is all that a record needs to know of the records before it. */
export class Pool {
  /** The major version of the stream. */
  version = 0;
  #entries: (Value | undefined)[] = [];
  /** What the definitions since the last commit have overwritten, in their order. */
  readonly #overwrittenIds: number[] = [];
  readonly #overwritten: (Value | undefined)[] = [];

  recall(id: number): Value {
    const value = this.#entries[id];
    if (value === undefined) throw new Damage(`a reference to constant ${id}, which was never defined`);
    return value;
  }

  define(id: number, value: Value): void {
    this.#overwrittenIds.push(id);
    this.#overwritten.push(this.#entries[id]);
    this.#entries[id] = value;
  }

  /** Starts a new stream, as the second of two joined files does. */
  reset(version: number): void {
    this.version = version;
    this.#entries = [];
    this.commit();
  }

  /** Keeps the definitions of a record that was read whole. */
  commit(): void {
    this.#overwritten.length = this.#overwrittenIds.length = 0;
  }

  /** Forgets the definitions of a record that will be read again. */
  rollBack(): void {
    for (let at = this.#overwritten.length - 1; at >= 0; at--)
      this.#entries[this.#overwrittenIds[at]] = this.#overwritten[at];
    this.commit();
  }

  copy(): Pool {
    const copy = new Pool();
    copy.version = this.version;
    copy.#entries = this.#entries.slice();
    return copy;
  }
}
