/**
 * Room for the bytes that one task reads, which the next task takes over. A fresh buffer for each phase costs more in
 * page faults and garbage collection than reading it does.
 */
export class Arena {
  #bytes = new Uint8Array(0);
  #used = 0;

  take(length: number): Uint8Array {
    if (this.#used + length > this.#bytes.length) {
      // What was taken before keeps the old buffer alive for as long as it is needed.
      this.#bytes = new Uint8Array(Math.max(length, Math.ceil(1.5 * this.#bytes.length)));
      this.#used = 0;
    }
    return this.#bytes.subarray(this.#used, (this.#used += length));
  }

  /** Nothing that was taken may be read after this. */
  reset(): void {
    this.#used = 0;
  }
}
