import { oneLine } from '../model/text.ts';
import { FileCompilation, type FileContext } from './file-compilation.ts';
import type { DumpIndex, GraphFormat, IndexedCompilation } from './format.ts';
import { enforce } from './limits.ts';
import type { PhaseCache } from './phase-cache.ts';
import type { ByteSource } from './source.ts';

/** An index is given this many bytes at a time. */
export const WINDOW = 1 << 22;

export interface LoadOptions {
  /** Aborting stops the work and keeps what has been found. */
  readonly signal?: AbortSignal;
  /** Called with how many bytes of the source have been read, whenever more of the dump is known. */
  readonly onProgress?: (bytes: number) => void;
}

/** One unpacked dump in one format, with its index. A file is one of these, and an archive may hold several. */
export class IndexedDump {
  readonly source: ByteSource;
  readonly format: GraphFormat;
  readonly index: DumpIndex;
  readonly #context: FileContext;
  readonly #compilations = new WeakMap<IndexedCompilation, FileCompilation>();
  readonly #decodingWarnings = new Set<string>();

  constructor(source: ByteSource, format: GraphFormat, index: DumpIndex, cache: PhaseCache) {
    this.source = source;
    this.format = format;
    this.index = index;
    this.#context = { source, format, index, cache, warn: (message) => void this.#decodingWarnings.add(message) };
  }

  get compilations(): FileCompilation[] {
    return this.index.compilations.map((entry) => {
      const compilation = this.#compilations.get(entry) ?? new FileCompilation(entry, this.#context);
      this.#compilations.set(entry, compilation);
      return compilation;
    });
  }

  /** The damage that indexing and decoding have found so far. */
  get faults(): string[] {
    return [...this.index.faults.map((fault) => oneLine(`${this.source.name}: ${fault}.`)), ...this.#decodingWarnings];
  }

  /** Gives the index the bytes that it has not yet seen. */
  async update({ signal, onProgress }: LoadOptions): Promise<void> {
    const { source, index } = this;
    let scratch = new Uint8Array(Math.max(0, Math.min(WINDOW, source.size - index.offset)));
    while (scratch.length > 0 && !signal?.aborted) {
      const start = index.offset;
      const end = Math.min(source.size, start + scratch.length);
      const window = await source.read(start, end, scratch);
      await index.consume(window);
      onProgress?.(end);
      if (end >= source.size || window.length < end - start) return;
      if (index.offset > start) continue;
      enforce(index.windowLimit ?? 'value', scratch.length);
      scratch = new Uint8Array(2 * scratch.length);
    }
  }
}
