import type { Warning } from '../model/errors.ts';
import { grouped, oneLine } from '../model/text.ts';
import type { FileCompilation } from './file-compilation.ts';
import type { Format, RecordingFormat } from './format.ts';
import { identify, wrappingOf } from './identify.ts';
import { IndexedDump, WINDOW, type LoadOptions } from './indexed-dump.ts';
import { reportLimitsAt } from './limits.ts';
import { PhaseCache } from './phase-cache.ts';
import { BrokenStream, headOf, type ByteSource, type Platform, type Spool } from './source.ts';
import { unpack, type UnpackedFile } from './unpack/unpack.ts';

/** A recording that is unpacked and ready for its format to read. */
export interface RecordingSource {
  readonly format: RecordingFormat;
  readonly source: ByteSource;
}

/** The format of a source under any compression, or of the first readable file in an archive. Throws if it has none. */
export function formatOf(source: ByteSource, platform: Platform): Promise<Format> {
  return reportLimitsAt(
    () => source.name,
    async () => {
      const files = unpack(source, platform);
      const { value } = await files.next();
      await files.return();
      // `unpack` throws if it finds no file.
      return (value as UnpackedFile).format;
    },
  );
}

/** Throws the reader's error unless the source is of a format that can be read. */
export async function checkSource(source: ByteSource, platform: Platform): Promise<void> {
  await formatOf(source, platform);
}

/** One file that a user gave, indexed as far as it has been loaded. Its compilations can be read while loading goes on. */
export class DumpFile {
  readonly source: ByteSource;
  /** The recordings that the file is or holds. They stay readable until the file is closed. */
  readonly recordings: RecordingSource[] = [];
  readonly #platform: Platform;
  readonly #cache: PhaseCache;
  readonly #dumps: IndexedDump[] = [];
  #spool?: Spool;
  #identified = false;
  #broken = false;

  constructor(source: ByteSource, platform: Platform, cache = new PhaseCache()) {
    this.source = source;
    this.#platform = platform;
    this.#cache = cache;
  }

  get compilations(): FileCompilation[] {
    return this.#dumps.flatMap((dump) => dump.compilations);
  }

  /** Whether `load` can be called again when the source has grown. A packed file must be opened anew. */
  get canGrow(): boolean {
    return !this.#spool;
  }

  /** What is damaged within the file. */
  get faults(): Warning[] {
    return this.#dumps.flatMap((dump) => dump.faults).map((message) => ({ message }));
  }

  /** One warning if the file ends early. Callers leave it out while the file is loading or being written. */
  get ending(): Warning[] {
    const openEnd = this.#dumps.at(-1)?.index.openEnd;
    const name = this.source.name;
    let message = openEnd && `${name} ${openEnd}.`;
    if (this.#broken) {
      message = `${name}: its compressed data is cut or damaged${openEnd ? `, so it ${openEnd}` : '; values in it may be wrong'}.`;
    }
    return message ? [{ message: oneLine(message) }] : [];
  }

  /** Indexes all that the source holds now. */
  load(options: LoadOptions = {}): Promise<void> {
    const place = (): string => `${this.source.name} from byte ${grouped(this.#dumps.at(-1)?.index.offset ?? 0)}`;
    return reportLimitsAt(place, async () => {
      if (!this.#identified) {
        const head = await headOf(this.source);
        if (wrappingOf(head)) return this.#loadPacked(options);
        await this.#add(this.source, identify(head, this.source.name));
      }
      await this.#dumps.at(-1)?.update(options);
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.source.close(), this.#spool?.close()]);
  }

  async #add(source: ByteSource, format: Format): Promise<IndexedDump | undefined> {
    this.#identified = true;
    if (format.kind === 'recording') return void this.recordings.push({ format, source });
    const dump = new IndexedDump(source, format, await format.createIndex(), this.#cache);
    this.#dumps.push(dump);
    return dump;
  }

  async #loadPacked({ signal, onProgress }: LoadOptions): Promise<void> {
    const spool = (this.#spool = await this.#platform.createSpool(this.source.name));
    let read = 0;
    const options = { signal, onProgress: () => onProgress?.(read) };
    for await (const file of unpack(this.source, this.#platform, (bytes) => (read = bytes))) {
      if (signal?.aborted) return;
      await this.#loadUnpacked(file, spool, options);
    }
  }

  /** Appends a file to the spool, which all the files of an archive share, and indexes it meanwhile. */
  async #loadUnpacked({ format, chunks }: UnpackedFile, spool: Spool, options: LoadOptions): Promise<void> {
    const offset = spool.size;
    const source = {
      name: spool.name,
      size: 0,
      read: (start: number, end: number, scratch?: Uint8Array) =>
        spool.read(offset + Math.min(start, source.size), offset + Math.min(end, source.size), scratch),
      close: async () => {},
    };
    const dump = await this.#add(source, format);
    let indexed = 0;
    try {
      for await (const chunk of chunks) {
        if (options.signal?.aborted) return;
        await spool.append(chunk);
        source.size += chunk.length;
        if (source.size - indexed < WINDOW) continue;
        indexed = source.size;
        await dump?.update(options);
      }
    } catch (error) {
      if (!(error instanceof BrokenStream)) throw error;
      this.#broken = true;
    }
    await dump?.update(options);
  }
}
