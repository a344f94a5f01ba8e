import { statSync } from 'node:fs';
import type { BigIntStats } from 'node:fs';
import { systemPath } from './file-names.ts';

/** Null if the path names nothing that we may look at. Inode numbers need all 64 bits. */
export function statsOf(path: string): BigIntStats | null {
  try {
    return statSync(systemPath(path), { bigint: true, throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

/** The same for all names of one file. */
export function fileKey({ dev, ino }: BigIntStats): string {
  return `${dev} ${ino}`;
}

/** Whether these are one file, under whatever names or links. */
export function isSameFile(one: BigIntStats, other: BigIntStats | null): boolean {
  return one.dev === other?.dev && one.ino === other.ino;
}
