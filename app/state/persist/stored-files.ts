import type { Database } from '../environment.ts';

/** The files that were last opened in the page, kept so that a reload need not ask for them. */

const KEY = 'idealscope.files';
const VERSION = 1;
/** The browser copies what it keeps. */
const MOST_BYTES = 200e6;

export interface StoredFiles {
  readonly opened: readonly File[];
  /** Other runs that they were compared with. */
  readonly added: readonly File[];
}

export function namesOf(files: readonly File[]): string {
  return files.map(({ name }) => name).join(', ');
}

export async function storeFiles(database: Database, { opened, added }: StoredFiles): Promise<void> {
  const fit = (files: readonly File[]): boolean => files.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES;
  const stored = {
    version: VERSION,
    opened: fit(opened) ? opened : [],
    added: fit([...opened, ...added]) ? added : [],
  };
  // If they cannot be kept, a reload asks for them.
  await database.set(KEY, stored).catch(() => {});
}

export async function readStoredFiles(database: Database, names: string): Promise<StoredFiles | undefined> {
  const stored = (await database.get(KEY).catch(() => undefined)) as (StoredFiles & { version: number }) | undefined;
  return stored?.version === VERSION && namesOf(stored.opened) === names ? stored : undefined;
}
