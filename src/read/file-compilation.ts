import type { Compilation, Method, PhaseEntry } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';
import type { Phase, Properties } from '../model/phase.ts';
import { count, oneLine } from '../model/text.ts';
import { describePhase } from './format.ts';
import type { ByteRange, DecodeContext, DumpIndex, GraphFormat, IndexedCompilation, IndexedPhase } from './format.ts';
import { enforce, reportLimitsAt } from './limits.ts';
import type { PhaseCache } from './phase-cache.ts';
import type { ByteSource } from './source.ts';

/** What the compilations of one file share. */
export interface FileContext {
  /** The bytes that the index describes, after any unpacking. */
  readonly source: ByteSource;
  readonly format: GraphFormat;
  readonly index: DumpIndex;
  readonly cache: PhaseCache;
  readonly warn: (message: string) => void;
}

/** A compilation that decodes its parts from its file when they are asked for. */
export class FileCompilation implements Compilation {
  /** Set by the dump that lists it. */
  position = 0;
  /** What the index found, and the file that it is in. With these, another thread can make the same compilation. */
  readonly entry: IndexedCompilation;
  readonly context: FileContext;

  constructor(entry: IndexedCompilation, file: FileContext) {
    this.entry = entry;
    this.context = file;
  }

  get compiler(): string {
    return this.entry.compiler ?? this.context.format.compiler;
  }

  get onlyTrees(): boolean {
    return this.entry.onlyTrees ?? false;
  }

  get nested(): boolean {
    return this.entry.nested ?? false;
  }

  get unclosed(): boolean {
    return this.entry.unclosed ?? false;
  }

  get name(): string | null {
    return this.entry.name;
  }

  get compileId(): number | null {
    return this.entry.compileId;
  }

  get osr(): boolean {
    return this.entry.osr;
  }

  get processId(): string | null {
    return this.entry.processId;
  }

  get hasWorkspace(): boolean {
    return this.entry.hasWorkspace;
  }

  get file(): string {
    return this.context.source.name;
  }

  get folders(): readonly string[] {
    return this.entry.folders;
  }

  get bytes(): number {
    return this.entry.end - this.entry.start;
  }

  get phases(): readonly PhaseEntry[] {
    return this.entry.phases;
  }

  async readPhase(position: number): Promise<Phase> {
    const { phases, deltas } = this.entry;
    const { cache } = this.context;
    if (!phases[position - 1]) {
      throw new IdealscopeError(`There is no phase ${position}: the compilation has ${count(phases.length, 'phase')}.`);
    }
    // A phase that is saved as a delta needs every phase before it, back to one that is in the cache.
    let known = position;
    let phase = cache.get(phases[known - 1]);
    while (!phase && deltas && known > 1) phase = cache.get(phases[--known - 1]);
    phase ??= cache.keep(phases[known - 1], this.#decodePhase(phases[known - 1]));
    for (const entry of phases.slice(known, position)) phase = cache.keep(entry, this.#decodePhase(entry, await phase));
    return phase;
  }

  readProperties(): Promise<Properties> {
    return this.#decode('the properties', (context) => this.context.index.readProperties(this.entry, context));
  }

  readMethod(): Promise<Method | null> {
    return this.#decode('the method', (context) => this.context.index.readMethod(this.entry, context));
  }

  #decodePhase(entry: IndexedPhase, previous?: Phase): Promise<Phase> {
    return this.#decode(describePhase(entry, this.name), async (context) => {
      enforce('phase', entry.end - entry.start);
      const phase = await this.context.index.readPhase(this.entry, entry.position, context, previous);
      for (const { message } of phase.warnings) context.warn(message);
      return phase;
    });
  }

  #decode<T>(part: string, decode: (context: DecodeContext) => Promise<T>): Promise<T> {
    const place = oneLine(`${this.file}: ${part}`);
    return reportLimitsAt(
      () => place,
      () => decode({ place, read: (range) => this.#read(range), warn: this.context.warn }),
    );
  }

  async #read({ start, end }: ByteRange): Promise<Uint8Array> {
    const bytes = await this.context.source.read(start, end);
    if (bytes.length < end - start)
      throw new IdealscopeError(`${this.file} has changed since it was opened. Open it again.`);
    return bytes;
  }
}
