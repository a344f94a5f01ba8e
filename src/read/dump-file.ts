import type { Warning } from '../model/errors.ts';
import { grouped, oneLine } from '../model/text.ts';
import type { FileCompilation } from './file-compilation.ts';
import type { Format, RecordingFormat, GraphFormat } from './format.ts';
import { skippedWarning } from './identify.ts';
import { IndexedDump, WINDOW, type LoadOptions } from './indexed-dump.ts';
import { reportLimitsAt } from './limits.ts';
import { PhaseCache } from './phase-cache.ts';
import { restoreIndex, type SavedIndex } from './saved-index.ts';
import { BrokenStream, headOf, type ByteSource, type Platform } from './source.ts';
import { unpack, type UnpackedFile, type UnpackOptions } from './unpack/unpack.ts';
import { wrappingOf } from './unpack/wrapping.ts';

/** A recording that is unpacked and ready for its format to read. */
export interface RecordingSource {
  readonly format: RecordingFormat;
  readonly source: ByteSource;
}

/** The format of a source under any compression, or of the first readable file in an archive. Throws if it has none. */
export function formatOf(source: ByteSource, platform: Platform, { search = true } = {}): Promise<Format> {
  return reportLimitsAt(
    () => source.name,
    async () => {
      const files = unpack(source, platform, { search });
      const { value } = await files.next();
      await files.return();
      // `unpack` throws if it finds no file.
      return (value as UnpackedFile).format;
    },
  );
}

/** Throws the reader's error unless the source is of a format that can be read. */
export async function checkSource(source: ByteSource, platform: Platform, { search = true } = {}): Promise<void> {
  await formatOf(source, platform, { search });
}

/** One file that a user gave, indexed as far as it has been loaded. Its compilations can be read while loading goes on. */
export class DumpFile {
  readonly source: ByteSource;
  /** The recordings that the file is or holds. They stay readable until the file is closed. */
  readonly recordings: RecordingSource[] = [];
  readonly #platform: Platform;
  readonly #cache: PhaseCache;
  readonly #dumps: IndexedDump[] = [];
  readonly #spools: ByteSource[] = [];
  /** The sources whose compressed data is cut or damaged. */
  readonly #broken = new Set<ByteSource>();
  readonly #brokenArchives: string[] = [];
  readonly #skipped: Warning[] = [];
  #packed = false;
  #identified = false;

  constructor(source: ByteSource, platform: Platform, cache = new PhaseCache()) {
    this.source = source;
    this.#platform = platform;
    this.#cache = cache;
  }

  get compilations(): FileCompilation[] {
    return this.#dumps.flatMap((dump) => dump.compilations);
  }

  /** The format of each dump that the file is or holds. */
  get formats(): GraphFormat[] {
    return this.#dumps.map(({ format }) => format);
  }

  /** Whether `load` can be called again when the source has grown. A packed file must be opened anew. */
  get canGrow(): boolean {
    return !this.#packed;
  }

  /** The dumps that a packed file holds, if it holds nothing else and unpacked with no fault. Only these are cached. */
  get unpackedDumps(): readonly IndexedDump[] {
    const faults = this.#broken.size + this.#brokenArchives.length + this.#skipped.length;
    return this.#packed && faults === 0 && this.recordings.length === 0 ? this.#dumps : [];
  }

  /** What is damaged within the file. */
  get faults(): Warning[] {
    return [...this.#skipped, ...this.#dumps.flatMap((dump) => dump.faults).map((message) => ({ message }))];
  }

  /** One warning for each dump that ends early. Callers leave these out while the file is loading or being written. */
  get ending(): Warning[] {
    const ends = [
      ...this.#dumps.map(({ source, index }) => this.#describeEnd(source, index.openEnd)),
      ...this.recordings.map(({ source }) => this.#describeEnd(source, undefined)),
      ...this.#brokenArchives.map((name) => `${name} is cut or damaged, so files in it may be missing or wrong.`),
    ];
    return ends.flatMap((message) => (message ? { message: oneLine(message) } : []));
  }

  /** Indexes all that the source holds now. */
  load(options: LoadOptions = {}): Promise<void> {
    const place = (): string => `${this.source.name} from byte ${grouped(this.#dumps.at(-1)?.index.offset ?? 0)}`;
    return reportLimitsAt(place, async () => {
      if (!this.#identified) {
        const head = await headOf(this.source);
        if (wrappingOf(head)) return this.#loadPacked(options);
        await this.#add(this.source, await formatOf(this.source, this.#platform));
      }
      await this.#dumps.at(-1)?.update(options);
    });
  }

  /** Takes the `unpackedDumps` of an earlier reading in place of `load`. A dump with no saved index is indexed again. */
  async restore(dumps: readonly { source: ByteSource; format: GraphFormat; index?: SavedIndex }[]): Promise<void> {
    this.#packed = this.#identified = true;
    this.#spools.push(...dumps.map(({ source }) => source));
    for (const { source, format, index } of dumps) {
      if (index) this.#dumps.push(new IndexedDump(source, format, await restoreIndex(format, index), this.#cache));
      else await (await this.#add(source, format))?.update({});
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.source, ...this.#spools].map((source) => source.close()));
  }

  async #add(source: ByteSource, format: Format): Promise<IndexedDump | undefined> {
    this.#identified = true;
    if (format.kind === 'recording') return void this.recordings.push({ format, source });
    const dump = new IndexedDump(source, format, await format.createIndex(), this.#cache);
    this.#dumps.push(dump);
    return dump;
  }

  #describeEnd(source: ByteSource, openEnd: string | undefined): string | undefined {
    if (!this.#broken.has(source)) return openEnd && `${source.name} ${openEnd}.`;
    const consequence = openEnd ? `, so it ${openEnd}` : '; values in it may be wrong';
    return `${source.name}: its compressed data is cut or damaged${consequence}.`;
  }

  async #loadPacked({ signal, onProgress }: LoadOptions): Promise<void> {
    this.#packed = true;
    let read = 0;
    const options: UnpackOptions = {
      search: true,
      onRead: (bytes) => (read = bytes),
      onSkip: (error) => this.#skipped.push(skippedWarning(error)),
      onBroken: (archive) => {
        // If the archive broke inside a dump, that dump's warning says so.
        if (!this.#broken.has(this.#spools[this.#spools.length - 1])) this.#brokenArchives.push(archive);
      },
    };
    for await (const file of unpack(this.source, this.#platform, options)) {
      await this.#loadUnpacked(file, { signal, onProgress: () => onProgress?.(read) });
      if (signal?.aborted) return;
    }
  }

  /** Copies a file into a spool, and indexes it meanwhile. */
  async #loadUnpacked({ name, format, chunks }: UnpackedFile, options: LoadOptions): Promise<void> {
    const spool = await this.#platform.createSpool(name);
    this.#spools.push(spool);
    const dump = await this.#add(spool, format);
    let indexed = 0;
    try {
      for await (const chunk of chunks) {
        if (options.signal?.aborted) return;
        await spool.append(chunk);
        if (spool.size - indexed < WINDOW) continue;
        indexed = spool.size;
        await dump?.update(options);
      }
    } catch (error) {
      if (!(error instanceof BrokenStream)) throw error;
      this.#broken.add(spool);
    }
    await dump?.update(options);
  }
}
