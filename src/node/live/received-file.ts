import { closeSync, mkdirSync, openSync, readdirSync, writeSync } from 'node:fs';
import type { BigIntStats } from 'node:fs';
import { join } from 'node:path';
import { PooledFile } from '../descriptors.ts';
import type { OfferedFile } from '../server/catalog.ts';

/** The file that holds what one connection has sent. */
export class ReceivedFile implements OfferedFile {
  readonly name: string;
  readonly identity: BigIntStats;
  readonly live = true;
  readonly generation = 0;
  size = 0;
  open = true;

  /** This is for writing, and is closed when the connection ends. */
  readonly #descriptor: number;
  readonly #file: PooledFile;

  /** Makes the folder if need be, and in it a file that is numbered after all earlier ones. */
  constructor(folder: string, extension: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { name, descriptor } = createNext(folder, extension);
    this.name = name;
    this.#descriptor = descriptor;
    try {
      this.#file = new PooledFile(join(folder, name));
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
    this.identity = this.#file.stats;
  }

  /** Synchronous, so that nothing waits in memory, where a kill or a reset connection would lose it. */
  append(bytes: Uint8Array): void {
    const start = this.size;
    while (this.size < start + bytes.length) this.size += writeSync(this.#descriptor, bytes, this.size - start);
  }

  read(position: number, buffer: Uint8Array): number {
    return this.#file.read(position, buffer).length;
  }

  /** Nothing more will be appended. */
  finish(): void {
    if (this.open) closeSync(this.#descriptor);
    this.open = false;
  }

  close(): void {
    this.finish();
    this.#file.close();
  }
}

function createNext(folder: string, extension: string): { name: string; descriptor: number } {
  const numbers = readdirSync(folder).map((name) => Number(/^jvm-(\d{1,9})\.\w+$/.exec(name)?.[1] ?? 0));
  for (let number = numbers.reduce((a, b) => Math.max(a, b), 0) + 1; ; number++) {
    const name = `jvm-${String(number).padStart(3, '0')}.${extension}`;
    try {
      return { name, descriptor: openSync(join(folder, name), 'ax') };
    } catch (error) {
      // Another idealscope may save into the same folder.
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
