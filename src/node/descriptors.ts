import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { BigIntStats } from 'node:fs';
import { IdealscopeError } from '../model/errors.ts';
import { shownPath, systemPath } from './file-names.ts';
import { isSameFile } from './same-file.ts';

/** A process may have as few as 256 descriptors, and a folder may hold thousands of dumps. */
const MOST_OPEN = 64;

/** The files that hold a descriptor now, with the one that was used longest ago first. */
const descriptors = new Map<PooledFile, number>();

/**
 * A file that is read now and then. It keeps its descriptor while few files are open, and so outlasts being deleted or
 * replaced. Among many files it gives the descriptor up, and opens its path again when it is read.
 */
export class PooledFile {
  /** As it was when it was first opened. */
  readonly stats: BigIntStats;
  readonly #path: string;
  #closed = false;

  /** Takes over the descriptor. */
  constructor(path: string, descriptor = openSync(systemPath(path), 'r')) {
    this.#path = path;
    this.stats = fstatSync(descriptor, { bigint: true });
    this.#keep(descriptor);
  }

  /** Fills the buffer from a position, as far as the file goes, and gives the part that is filled. */
  read(position: number, buffer: Uint8Array): Uint8Array {
    if (this.#closed) throw new IdealscopeError(`${shownPath(this.#path)} is closed.`);
    const descriptor = descriptors.get(this) ?? this.#reopen();
    this.#keep(descriptor);
    return readFully(descriptor, position, buffer);
  }

  close(): void {
    this.#closed = true;
    this.#release();
  }

  #reopen(): number {
    const descriptor = openSync(systemPath(this.#path), 'r');
    if (isSameFile(this.stats, fstatSync(descriptor, { bigint: true }))) return descriptor;
    closeSync(descriptor);
    throw new IdealscopeError(`${shownPath(this.#path)} has changed since it was opened. Open it again.`);
  }

  #keep(descriptor: number): void {
    descriptors.delete(this);
    descriptors.set(this, descriptor);
    if (descriptors.size <= MOST_OPEN) return;
    const [oldest] = descriptors.keys();
    oldest.#release();
  }

  #release(): void {
    const descriptor = descriptors.get(this);
    descriptors.delete(this);
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Reads are synchronous, because they come from the page cache and a trip through the thread pool costs more. */
export function readFully(descriptor: number, position: number, buffer: Uint8Array): Uint8Array {
  let filled = 0;
  for (let got = 1; got > 0 && filled < buffer.length; filled += got) {
    got = readSync(descriptor, buffer, filled, buffer.length - filled, position + filled);
  }
  return buffer.subarray(0, filled);
}
