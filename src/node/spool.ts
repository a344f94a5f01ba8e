import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Spool } from '../read/source.ts';
import { readFully } from './descriptors.ts';
import { systemError } from './system-error.ts';

/** A temporary file that holds spools one after another. Only the newest spool may be appended to. */
export class SpoolFile {
  #descriptor = -1;
  #size = 0;
  #openSpools = 0;

  createSpool(name: string): Spool {
    if (this.#openSpools === 0) inTemporaryFolder(name, () => this.#open());
    this.#openSpools++;
    const offset = this.#size;
    let closed = false;
    const spool = {
      name,
      size: 0,
      location: { descriptor: this.#descriptor, offset },
      append: async (chunk: Uint8Array): Promise<void> => {
        inTemporaryFolder(name, () => this.#append(chunk));
        spool.size += chunk.length;
      },
      read: async (
        start: number,
        end: number,
        scratch: Uint8Array = new Uint8Array(end - start),
      ): Promise<Uint8Array> => {
        const room = scratch.subarray(0, Math.max(0, Math.min(end, spool.size) - start));
        try {
          return readFully(closed ? -1 : this.#descriptor, offset + start, room);
        } catch (error) {
          throw systemError(`read ${name}`, error);
        }
      },
      close: async (): Promise<void> => {
        if (!closed && --this.#openSpools === 0) closeSync(this.#descriptor);
        closed = true;
      },
    };
    return spool;
  }

  /** The file loses its name at once, so that it is gone however the process ends. */
  #open(): void {
    const path = join(tmpdir(), `idealscope-${randomUUID()}`);
    this.#descriptor = openSync(path, 'wx+', 0o600);
    this.#size = 0;
    unlinkSync(path);
  }

  #append(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length;)
      at += writeSync(this.#descriptor, chunk, at, chunk.length - at, this.#size + at);
    this.#size += chunk.length;
  }
}

function inTemporaryFolder(name: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw systemError(`unpack ${name} into ${tmpdir()}`, error, 'Make room there, or set TMPDIR to another folder.');
  }
}
