import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import type { BigIntStats } from 'node:fs';
import { isSameFile } from '../same-file.ts';
import type { OfferedFile } from './catalog.ts';

const WINDOW_BYTES = 32 * 1024;

/** A write sets a file's time before its size, so a new time alone counts only when it has lasted this long. */
const SETTLE_MS = 250;

/** A file that someone else may extend, overwrite or replace while we serve it. */
export class WatchedFile implements OfferedFile {
  readonly name: string;
  readonly live = false;
  readonly open = false;
  generation = 0;

  readonly #onChange: () => void;
  #descriptor: number;
  #stats: BigIntStats;
  #fingerprint: string;
  #touchedAt?: number;

  constructor(path: string, onChange: () => void) {
    this.name = path;
    this.#onChange = onChange;
    this.#descriptor = openSync(path, 'r');
    this.#stats = fstatSync(this.#descriptor, { bigint: true });
    this.#fingerprint = this.#fingerprintUpTo(this.size);
  }

  get size(): number {
    return Number(this.#stats.size);
  }

  read(position: number, buffer: Uint8Array): number {
    return readSync(this.#descriptor, buffer, 0, buffer.length, position);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  refresh(): void {
    if (this.#reopenIfReplaced()) return this.#accept(fstatSync(this.#descriptor, { bigint: true }), true);
    const stats = fstatSync(this.#descriptor, { bigint: true });
    if (stats.size !== this.#stats.size) return this.#accept(stats, stats.size < this.#stats.size);
    if (stats.mtimeNs === this.#stats.mtimeNs) return;
    this.#touchedAt ??= performance.now();
    if (performance.now() - this.#touchedAt >= SETTLE_MS) this.#accept(stats, true);
  }

  /** While the path names nothing that can be read, the file that it last named is kept. */
  #reopenIfReplaced(): boolean {
    try {
      const named = statSync(this.name, { bigint: true });
      if (!named.isFile() || isSameFile(named, this.#stats)) return false;
      const replaced = this.#descriptor;
      this.#descriptor = openSync(this.name, 'r');
      closeSync(replaced);
      return true;
    } catch {
      return false;
    }
  }

  #accept(stats: BigIntStats, overwritten: boolean): void {
    // The new print is taken first, so that an overwrite between the two shows in the old one.
    const fingerprint = this.#fingerprintUpTo(Number(stats.size));
    if (overwritten || this.#fingerprintUpTo(this.size) !== this.#fingerprint) this.generation++;
    this.#stats = stats;
    this.#fingerprint = fingerprint;
    this.#touchedAt = undefined;
    this.#onChange();
  }

  /** A new run may outgrow the old one between two looks. Its start differs then, or all that follows is shifted. */
  #fingerprintUpTo(size: number): string {
    const window = Buffer.allocUnsafe(Math.min(size, WINDOW_BYTES));
    const hash = createHash('sha256');
    for (const position of [0, size - window.length]) {
      hash.update(window.subarray(0, this.read(position, window)));
    }
    return hash.digest('base64');
  }
}
