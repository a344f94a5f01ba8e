import { enforce } from '../limits.ts';

/** More than C2 allows a compilation by default. */
const USUAL_NODES = 1 << 17;

/** A hash for each `idx` of one phase. With a plain map, filling and clearing it was much of the time of indexing. */
export class NodeHashes {
  size = 0;
  readonly #hashes = new Int32Array(USUAL_NODES);
  /** An entry counts only if it was made in the present round. */
  readonly #rounds = new Int32Array(USUAL_NODES);
  readonly #unusual = new Map<number, number>();
  #round = 1;

  get(idx: number): number | undefined {
    if (idx < 0 || idx >= USUAL_NODES) return this.#unusual.get(idx);
    return this.#rounds[idx] === this.#round ? this.#hashes[idx] : undefined;
  }

  set(idx: number, hash: number): void {
    if (this.get(idx) === undefined) enforce('nodes', ++this.size);
    if (idx < 0 || idx >= USUAL_NODES) return void this.#unusual.set(idx, hash);
    this.#rounds[idx] = this.#round;
    this.#hashes[idx] = hash;
  }

  clear(): void {
    this.size = 0;
    this.#round++;
    this.#unusual.clear();
  }
}
