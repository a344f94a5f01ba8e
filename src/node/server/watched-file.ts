import { createHash } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { PooledFile } from '../descriptors.ts';
import { shownPath } from '../file-names.ts';
import { isSameFile, statsOf } from '../same-file.ts';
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
  readonly #path: string;
  #file: PooledFile;
  #stats: BigIntStats;
  #fingerprint: string;
  #touchedAt?: number;

  constructor(path: string, onChange: () => void) {
    this.name = shownPath(path);
    this.#path = path;
    this.#onChange = onChange;
    this.#file = new PooledFile(path);
    this.#stats = this.#file.stats;
    this.#fingerprint = this.#fingerprintUpTo(this.size);
  }

  get identity(): BigIntStats {
    return this.#stats;
  }

  get size(): number {
    return Number(this.#stats.size);
  }

  read(position: number, buffer: Uint8Array): number {
    return this.#file.read(position, buffer).length;
  }

  close(): void {
    this.#file.close();
  }

  refresh(): void {
    const stats = statsOf(this.#path);
    // While the path names nothing that can be read, the file that it last named is kept.
    if (!stats?.isFile()) return;
    if (!isSameFile(stats, this.#stats)) return this.#reopen();
    if (stats.size !== this.#stats.size) return this.#accept(stats, stats.size < this.#stats.size);
    if (stats.mtimeNs === this.#stats.mtimeNs) return;
    this.#touchedAt ??= performance.now();
    if (performance.now() - this.#touchedAt >= SETTLE_MS) this.#accept(stats, true);
  }

  #reopen(): void {
    const replaced = this.#file;
    try {
      this.#file = new PooledFile(this.#path);
    } catch {
      return;
    }
    replaced.close();
    this.#accept(this.#file.stats, true);
  }

  #accept(stats: BigIntStats, overwritten: boolean): void {
    // The new fingerprint is taken first, so that an overwrite between the two shows in the old one.
    const fingerprint = this.#fingerprintUpTo(Number(stats.size));
    if (overwritten || this.#fingerprintUpTo(this.size) !== this.#fingerprint) this.generation++;
    this.#stats = stats;
    this.#fingerprint = fingerprint;
    this.#touchedAt = undefined;
    this.#onChange();
  }

  /** Between two polls a new run may overwrite the file and outgrow it. A hash of its first and last bytes shows that. */
  #fingerprintUpTo(size: number): string {
    const window = Buffer.allocUnsafe(Math.min(size, WINDOW_BYTES));
    const hash = createHash('sha256');
    for (const position of [0, size - window.length]) {
      hash.update(window.subarray(0, this.read(position, window)));
    }
    return hash.digest('base64');
  }
}
