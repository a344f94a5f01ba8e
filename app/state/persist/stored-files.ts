import * as v from 'valibot';
import type { Database } from '../environment.ts';
import type { LinkedFiles } from './link.ts';

/** Each file is stored under this prefix and its id. */
const FILE_PREFIX = 'idealscope.file.';
/** The files that were opened last, for links that name files but have no ids. */
const LAST_KEY = 'idealscope.files';
const VERSION = 2;
/** The browser copies what it stores, so no larger set of files is stored. */
const MOST_BYTES_AT_ONCE = 200e6;
/** Beyond either of these limits, the files that were stored longest ago are dropped. */
const MOST_BYTES = 600e6;
const MOST_FILES = 200;

const FileSchema = v.object({ version: v.literal(VERSION), storedAt: v.number(), file: v.file() });
const LastSchema = v.variant('version', [
  v.object({ version: v.literal(1), opened: v.array(v.file()), added: v.array(v.file()) }),
  v.object({ version: v.literal(VERSION), opened: v.array(v.string()), added: v.array(v.string()) }),
]);

export interface IdentifiedFile {
  /** Differs between files with different content or names. */
  readonly id: string;
  readonly file: File;
}

export interface FileSet {
  /** The files opened in the page. It is empty while the command's files or the built-in dump are shown. */
  readonly opened: readonly IdentifiedFile[];
  /** Other runs that were added to compare with. */
  readonly added: readonly IdentifiedFile[];
}

export function namesOf(files: readonly IdentifiedFile[]): string {
  return files.map(({ file }) => file.name).join(', ');
}

export function idsOf(files: readonly IdentifiedFile[]): string[] {
  return files.map(({ id }) => id);
}

function sizeOf(files: readonly IdentifiedFile[]): number {
  return files.reduce((sum, { file }) => sum + file.size, 0);
}

/** Keeps the files that were opened in the page, so that a reload or Back need not ask for them. */
export class StoredFiles {
  readonly #database: Database;
  readonly #identify: (file: File) => Promise<IdentifiedFile>;
  /** The files that this page has had open, with those that are too large to store. */
  readonly #seen = new Map<string, File>();

  constructor(database: Database, identify: (file: File) => Promise<IdentifiedFile>) {
    this.#database = database;
    this.#identify = identify;
  }

  async write({ opened, added }: FileSet): Promise<void> {
    const all = [...opened, ...added];
    const unseen = all.filter(({ id }) => !this.#seen.has(id));
    for (const { id, file } of all) this.#seen.set(id, file);
    try {
      for (const { id, file } of sizeOf(unseen) <= MOST_BYTES_AT_ONCE ? unseen : []) {
        await this.#database.set(FILE_PREFIX + id, { version: VERSION, storedAt: Date.now(), file });
      }
      if (opened.length > 0)
        await this.#database.set(LAST_KEY, { version: VERSION, opened: idsOf(opened), added: idsOf(added) });
      await this.#dropOldest(idsOf(all));
    } catch {
      // The storage is full or turned off. A reload then asks the user to open the files again.
    }
  }

  /** The files that a link names, or undefined if an opened one is not stored. A missing added run is left out. */
  async read({ dump, files, added = [] }: LinkedFiles): Promise<FileSet | undefined> {
    if (dump === undefined || files) return this.#readSet(files ?? [], added);
    const last = await this.#readLast();
    return last && namesOf(last.opened) === dump ? last : undefined;
  }

  /** Version 1 held the files themselves. They are moved to keys of their own. */
  async #readLast(): Promise<FileSet | undefined> {
    const last = await this.#get(LAST_KEY, LastSchema);
    if (last?.version !== 1) return last && this.#readSet(last.opened, last.added);
    const identified = (files: File[]): Promise<IdentifiedFile[]> => Promise.all(files.map(this.#identify));
    try {
      const set = { opened: await identified(last.opened), added: await identified(last.added) };
      await this.write(set);
      return set;
    } catch {
      return undefined;
    }
  }

  async #readSet(openedIds: readonly string[], addedIds: readonly string[]): Promise<FileSet | undefined> {
    const opened = await this.#readFiles(openedIds);
    return opened.length === openedIds.length ? { opened, added: await this.#readFiles(addedIds) } : undefined;
  }

  async #readFiles(ids: readonly string[]): Promise<IdentifiedFile[]> {
    const found: IdentifiedFile[] = [];
    for (const id of ids) {
      const file = this.#seen.get(id) ?? (await this.#get(FILE_PREFIX + id, FileSchema))?.file;
      if (!file) continue;
      this.#seen.set(id, file);
      found.push({ id, file });
    }
    return found;
  }

  async #dropOldest(inUse: readonly string[]): Promise<void> {
    const stored: { key: string; storedAt: number; file: File }[] = [];
    for (const key of (await this.#database.keys()).map(String).filter((one) => one.startsWith(FILE_PREFIX))) {
      const record = await this.#get(key, FileSchema);
      if (record) stored.push({ key, ...record });
    }
    let bytes = 0;
    for (const [rank, { key, file }] of stored.sort((a, b) => b.storedAt - a.storedAt).entries()) {
      bytes += file.size;
      const isOver = bytes > MOST_BYTES || rank >= MOST_FILES;
      if (isOver && !inUse.includes(key.slice(FILE_PREFIX.length))) await this.#database.delete(key);
    }
  }

  async #get<T>(key: string, schema: v.GenericSchema<unknown, T>): Promise<T | undefined> {
    const result = v.safeParse(schema, await this.#database.get(key).catch(() => undefined));
    return result.success ? result.output : undefined;
  }
}
