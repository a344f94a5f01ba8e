import type { BigIntStats } from 'node:fs';
import type { Listening, Served, ServedFile } from '../../model/served.ts';
import { isSameFile } from '../same-file.ts';

/** A file that the page may read. Whoever fills or watches it keeps it current and tells the catalog. */
export interface OfferedFile extends Omit<ServedFile, 'id'> {
  /** Reads from a position into a buffer, and gives the number of bytes. It works after the file is deleted too. */
  read(position: number, buffer: Uint8Array): number | Promise<number>;
  close(): void;
  /** Which file on disk it is, so that it is not offered again under another name. */
  readonly identity?: BigIntStats;
  /** Brings size and generation up to date, for a file that others write. */
  refresh?(): void;
}

const COALESCE_MS = 30;

/** A peer that keeps sending rubbish must not grow the state without end. */
const MAX_NOTICES = 100;

/** All that the server offers, and who wants to hear when that changes. */
export class Catalog {
  readonly #files: OfferedFile[] = [];
  readonly #notices = new Set<string>();
  readonly #subscribers = new Set<() => void>();
  readonly #sources: boolean;
  readonly #onNotice: (message: string) => void;
  #listening: Listening | null = null;
  #pending?: NodeJS.Timeout;

  constructor(sources: boolean, onNotice: (message: string) => void) {
    this.#sources = sources;
    this.#onNotice = onNotice;
  }

  get served(): Served {
    const files = this.#files.map(({ name, size, generation, live, open }, at) => {
      return { id: at + 1, name, size, generation, live, open };
    });
    return { files, listening: this.#listening, notices: [...this.#notices], sources: this.#sources };
  }

  file(id: number): OfferedFile | undefined {
    return this.#files[id - 1];
  }

  offers(stats: BigIntStats): boolean {
    return this.#files.some(({ identity }) => identity && isSameFile(identity, stats));
  }

  add(file: OfferedFile): void {
    this.#files.push(file);
    this.changed();
  }

  listenAt(listening: Listening): void {
    this.#listening = listening;
    this.changed();
  }

  notice(message: string): void {
    if (this.#notices.has(message)) return;
    if (this.#notices.size === MAX_NOTICES) this.#notices.delete([...this.#notices][0]);
    this.#notices.add(message);
    this.#onNotice(message);
    this.changed();
  }

  changed(): void {
    if (this.#pending) return;
    this.#pending = setTimeout(() => {
      this.#pending = undefined;
      for (const subscriber of this.#subscribers) subscriber();
    }, COALESCE_MS);
  }

  refresh(): void {
    for (const file of this.#files) file.refresh?.();
  }

  close(): void {
    for (const file of this.#files.splice(0)) file.close();
  }

  /** Returns the function that ends the subscription. */
  subscribe(subscriber: () => void): () => void {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  }
}
