import { createHash } from 'node:crypto';
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DumpFile } from '../read/dump-file.ts';
import type { GraphFormat } from '../read/format.ts';
import { FORMATS } from '../read/formats.ts';
import { WINDOW, type LoadOptions } from '../read/indexed-dump.ts';
import { saveIndex, type SavedIndex } from '../read/saved-index.ts';
import type { ByteSource } from '../read/source.ts';
import { systemPath } from './file-names.ts';
import { openSource } from './file-source.ts';

export interface CacheLimits {
  /** The most bytes of all entries together. Those used longest ago go first. */
  readonly most: number;
  /** A dump that unpacks to fewer bytes is read again sooner than it is worth keeping. */
  readonly least: number;
}

const LIMITS: CacheLimits = { most: 4e9, least: 8e6 };
const MANIFEST = 'index.json';
/** An entry's folder, or one that is still being written. Nothing else in the cache's folder is ever deleted. */
const ENTRY = /^v1-[\da-f]{64}(-\w{6})?$/;

/** One unpacked dump of an entry. Its bytes are in the file whose name is its place in the manifest. */
interface CachedDump {
  /** What follows the packed file's own name in the dump's, as for the member of an archive. */
  readonly suffix: string;
  readonly size: number;
  /** An index of `FORMATS`. */
  readonly format: number;
  readonly index?: SavedIndex;
}

/** The cache that the environment asks for: `IDEALSCOPE_CACHE` is a folder, or `off`. */
export function userCache(
  { IDEALSCOPE_CACHE: chosen, XDG_CACHE_HOME: caches }: Partial<Record<string, string>> = process.env,
): UnpackCache | undefined {
  if (chosen === 'off') return undefined;
  return new UnpackCache(chosen || join(caches || join(homedir(), '.cache'), 'idealscope'));
}

/** Keeps large compressed dumps unpacked and indexed. Any fault in the cache only means that the file is read afresh. */
export class UnpackCache {
  readonly #folder: string;
  readonly #limits: CacheLimits;

  constructor(folder: string, limits = LIMITS) {
    this.#folder = folder;
    this.#limits = limits;
  }

  /** Loads a file from the cache, or else from itself, and then keeps it if that is worth while. */
  async load(file: DumpFile, options: LoadOptions): Promise<void> {
    const key = keyOf(file.source);
    const cached = key && (await this.#open(key, file.source.name).catch(() => undefined));
    if (cached) return file.restore(cached);
    await file.load(options);
    // A file that changed while it was read has another key by now.
    if (key && key === keyOf(file.source)) await this.#keep(key, file).catch(() => {});
  }

  async #open(key: string, name: string): Promise<Parameters<DumpFile['restore']>[0] | undefined> {
    const entry = join(this.#folder, key);
    const dumps = JSON.parse(readFileSync(join(entry, MANIFEST), 'utf8')) as CachedDump[];
    if (dumps.some(({ size }, at) => statSync(join(entry, String(at))).size !== size)) return undefined;
    utimesSync(entry, new Date(), new Date());
    return Promise.all(
      dumps.map(async ({ suffix, format, index }, at) => ({
        source: await openSource(join(entry, String(at)), name + suffix),
        format: FORMATS[format] as GraphFormat,
        index,
      })),
    );
  }

  async #keep(key: string, { unpackedDumps: dumps, source: packed }: DumpFile): Promise<void> {
    const bytes = dumps.reduce((sum, { source }) => sum + source.size, 0);
    if (dumps.length === 0 || bytes < this.#limits.least || bytes > this.#limits.most) return;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    this.#makeRoom(bytes);
    // The entry gets its name only when it is whole, so that another process never sees a part of it.
    const draft = mkdtempSync(join(this.#folder, `${key}-`));
    try {
      for (const [at, { source }] of dumps.entries()) await copy(source, join(draft, String(at)));
      const manifest = dumps.map(({ source, format, index }): CachedDump => ({
        suffix: source.name.slice(packed.name.length),
        size: source.size,
        format: FORMATS.indexOf(format),
        index: format.hasPlainEntries ? saveIndex(index) : undefined,
      }));
      writeFileSync(join(draft, MANIFEST), JSON.stringify(manifest));
      rmSync(join(this.#folder, key), { recursive: true, force: true });
      renameSync(draft, join(this.#folder, key));
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }

  #makeRoom(bytes: number): void {
    const entries = readdirSync(this.#folder)
      .filter((name) => ENTRY.test(name))
      .map((name) => join(this.#folder, name));
    const newestFirst = entries
      .map((path) => ({ path, usedAt: statSync(path).mtimeMs }))
      .sort((one, other) => other.usedAt - one.usedAt);
    let total = bytes;
    for (const { path } of newestFirst) {
      for (const name of readdirSync(path)) total += statSync(join(path, name)).size;
      if (total > this.#limits.most) rmSync(path, { recursive: true, force: true });
    }
  }
}

/** Differs for another file, for the same one after any write, and for another installation, whose index may differ. */
function keyOf({ location }: ByteSource): string | undefined {
  if (!location || !('path' in location)) return undefined;
  const facts = [systemPath(location.path), fileURLToPath(import.meta.url)].map((path) => {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats && [stats.dev, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join(' ');
  });
  return `v1-${createHash('sha256').update(facts.join('\n')).digest('hex')}`;
}

async function copy(source: ByteSource, path: string): Promise<void> {
  const scratch = new Uint8Array(WINDOW);
  writeFileSync(path, '');
  for (let at = 0; at < source.size; at += WINDOW)
    appendFileSync(path, await source.read(at, Math.min(source.size, at + WINDOW), scratch));
}
