import { basename, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../model/errors.ts';
import { checkSource } from '../../read/dump-file.ts';
import { checkDump, expandPaths, filesIn, isFolder } from '../dump-paths.ts';
import { pathsOfArgument } from '../file-names.ts';
import { openSource } from '../file-source.ts';
import { nodePlatform } from '../platform.ts';
import { statsOf } from '../same-file.ts';
import type { Catalog, OfferedFile } from './catalog.ts';
import { WatchedFile } from './watched-file.ts';

// Polling, unlike `fs.watch`, also works on network file systems and on folders shared with a container.
const POLL_MS = 100;
const POLLS_BETWEEN_LISTINGS = 5;

/** Offers the files that the user gave, and watches them and their folders for changes. */
export class Watcher {
  readonly #catalog: Catalog;
  /** Resolved paths. */
  readonly #watched = new Set<string>();
  /** The files of a folder that were no dump, with their size and time then. */
  readonly #skipped = new Map<string, string>();
  #folders: readonly string[] = [];
  #files: readonly string[] = [];

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** Throws the reader's error for the first that is no dump. */
  async offer(given: readonly string[]): Promise<void> {
    // A folder may be empty until a JVM writes to it.
    const { paths, warnings } = await expandPaths(given, { mayBeEmpty: true });
    this.#folders = given.flatMap(pathsOfArgument).filter(isFolder);
    this.#files = given.flatMap(pathsOfArgument).filter((path) => !isFolder(path));
    const hasContent = paths.some((path) => statsOf(path)?.size);
    for (const path of paths) {
      const stats = path === '-' ? null : statsOf(path);
      if (stats?.isFile()) {
        // A compiler thread's file is empty until the thread has compiled something.
        if (stats.size || !hasContent) await checkDump(path);
        this.watch(path);
      } else this.#catalog.add(await spooled(path));
    }
    for (const { message } of warnings) this.#catalog.notice(message);
    if (paths.length === 0 && this.#folders.length > 0) {
      this.#catalog.notice(
        `There is no graph dump in ${this.#folders.join(' or ')} yet. Each is shown when it appears.`,
      );
    }
  }

  /** Looks for changes again and again, until the signal. */
  async poll(signal: AbortSignal): Promise<void> {
    for (let round = 1; this.#watched.size + this.#folders.length > 0; round++) {
      await setTimeout(POLL_MS);
      if (signal.aborted) return;
      try {
        this.#catalog.refresh();
        if (round % POLLS_BETWEEN_LISTINGS === 0) await this.#findNewFiles();
      } catch (error) {
        this.#catalog.notice(messageOf(error));
      }
    }
  }

  watch(path: string): void {
    this.#catalog.add(new WatchedFile(path, () => this.#catalog.changed()));
    this.#watched.add(resolve(path));
  }

  async #findNewFiles(): Promise<void> {
    for (const folder of this.#folders.filter(isFolder)) {
      for (const path of filesIn(folder)) {
        // Hidden files are the drafts of editors, and of our own `extract`.
        if (!basename(path).startsWith('.')) await this.#watchIfDump(path);
      }
    }
    await this.#mentionOtherThreads();
  }

  /** Only for the files that were given: in a given folder, another thread's file appears by itself. */
  async #mentionOtherThreads(): Promise<void> {
    const { warnings } = await expandPaths(this.#files);
    for (const { message } of warnings) this.#catalog.notice(message);
  }

  async #watchIfDump(path: string): Promise<void> {
    const stats = this.#watched.has(resolve(path)) ? null : statsOf(path);
    if (!stats?.isFile() || this.#catalog.offers(stats)) return;
    const state = `${stats.size} ${stats.ctimeNs}`;
    if (this.#skipped.get(path) === state) return;
    await checkDump(path, { search: false }).then(
      () => this.watch(path),
      () => this.#skipped.set(path, state),
    );
  }
}

/** Standard input or a pipe, read to its end. */
async function spooled(path: string): Promise<OfferedFile> {
  const source = await openSource(path);
  await checkSource(source, nodePlatform);
  return {
    name: source.name,
    size: source.size,
    generation: 0,
    live: false,
    open: false,
    read: async (position, buffer) => (await source.read(position, position + buffer.length, buffer)).length,
    close: () => void source.close(),
  };
}
