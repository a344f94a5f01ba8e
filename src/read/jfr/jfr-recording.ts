import { IdealscopeError, type Warning } from '../../model/errors.ts';
import {
  ALLOCATION_TYPES,
  type RecordedEvent,
  type Recording,
  type Samples,
  type StackFrame,
  type StackId,
} from '../../model/recording.ts';
import { StackTable } from '../../model/stack-table.ts';
import { count, grouped, oneLine } from '../../model/text.ts';
import type { ByteRange, PartRequest } from '../format.ts';
import type { ByteSource } from '../source.ts';
import { type Chunk, readChunk } from './chunk.ts';
import { Constants, type SharedTables } from './constants.ts';
import type { Cursor } from './cursor.ts';
import { readEvent } from './events.ts';
import { startsChunk } from './magic.ts';
import { MetadataParser } from './metadata.ts';
import { type ChunkOutline, readOutline } from './outline.ts';
import { adoptStacks, handOut, type Part, type Threads } from './parts.ts';
import { RecordWindow } from './records.ts';
import { SampleTable } from './samples.ts';
import { ValueDecoder } from './values.ts';

/** The samples are those of the first of these types that the recording has. JDK 25 added the second. */
const SAMPLE_TYPES = ['jdk.ExecutionSample', 'jdk.CPUTimeSample'];

/** Every profile lists these rare events. Keeping them spares a second pass over the file. */
const KEPT_TYPES = ['jdk.Deoptimization', 'jdk.SyncOnValueBasedClass'];
const MOST_KEPT = 50_000;

/** A chunk that can be read. */
interface LoadedChunk {
  readonly chunk: Chunk;
  /** The types of its events, with the events themselves if they were kept. */
  readonly types: ReadonlyMap<string, readonly RecordedEvent[] | null>;
}

/** Reads uncompressed JFR files, such as the chunks in a repository folder, as one recording. */
export async function readJfr(
  name: string,
  sources: readonly ByteSource[],
  onProgress?: (bytes: number) => void,
  threads?: Threads,
): Promise<Recording> {
  const recording = new JfrRecording(name, threads);
  await recording.load(sources, onProgress);
  return recording;
}

/** Reads some finished chunks for a `readJfr` on another thread. */
export function readJfrPart(source: ByteSource, request: PartRequest): Promise<Part> {
  return new JfrRecording(source.name).loadPart(source, request);
}

/** Loading counts the events and collects the samples. Other events are decoded from the file when they are asked for. */
class JfrRecording implements Recording {
  readonly name: string;
  origin: number | null = null;
  duration = 0;
  readonly eventCounts = new Map<string, number>();
  readonly warnings: Warning[] = [];
  readonly #shared: SharedTables = { stacks: new StackTable(), threads: new Map() };
  readonly #sampleTables = SAMPLE_TYPES.map((type) => new SampleTable(type));
  readonly #parser = new MetadataParser();
  readonly allocations = new SampleTable(ALLOCATION_TYPES[0]);
  readonly #chunks: LoadedChunk[] = [];
  readonly #threads?: Threads;
  #kept = 0;

  constructor(name: string, threads?: Threads) {
    this.name = name;
    this.#threads = threads;
  }

  get samples(): Samples {
    return this.#sampleTables.find((table) => table.count > 0) ?? this.#sampleTables[0];
  }

  framesOf(stack: StackId): StackFrame[] {
    return this.#shared.stacks.framesOf(stack);
  }

  async *readEvents(named: readonly string[]): AsyncIterable<readonly RecordedEvent[]> {
    const wanted = [...new Set(named)];
    const window = new RecordWindow();
    for (const { chunk, types } of this.#chunks) {
      const kept = wanted.flatMap((type) => types.get(type) ?? []);
      if (kept.length > 0) yield kept;
      const rest = wanted.filter((type) => types.get(type) === null);
      const outline = rest.length > 0 && (await readOutline(chunk, window, this.#parser));
      if (!outline) continue;
      const constants = this.#constantsOf(chunk, outline);
      const chosen = [...outline.eventCounts.keys()].filter((type) => rest.includes(type.name));
      for (const pieces = window.over(chunk); !(await pieces.next()).done;) {
        const events: RecordedEvent[] = [];
        for (const type of chosen)
          window.forEachOf(type.id, (cursor) => events.push(readEvent(cursor, type, constants)));
        yield events;
      }
    }
  }

  async load(sources: readonly ByteSource[], onProgress?: (bytes: number) => void): Promise<void> {
    const window = new RecordWindow();
    const losses: string[] = [];
    let done = 0;
    for (const source of sources) {
      const loss = await this.#loadRange(source, { start: 0, end: source.size }, window, (bytes) =>
        onProgress?.(done + bytes),
      );
      if (loss) losses.push(oneLine(`${source.name} ${loss}`));
      done += source.size;
    }
    if (this.#chunks.length === 0) throw new IdealscopeError(`${losses[0] ?? `${oneLine(this.name)} is empty`}.`);
    const others = losses.length > 1 ? ` ${count(losses.length - 1, 'more file ends', 'more files end')} early.` : '';
    if (losses.length > 0) this.warnings.push({ message: `${losses[0]}.${others}` });
  }

  async loadPart(source: ByteSource, { start, end, origin }: PartRequest): Promise<Part> {
    this.origin = origin;
    await this.#loadRange(source, { start, end }, new RecordWindow(), () => {});
    return {
      stacks: this.#shared.stacks.toData(),
      sampleTables: [...this.#sampleTables, this.allocations].map((table) => table.toData()),
      eventCounts: this.eventCounts,
      duration: this.duration,
      types: this.#chunks.map(({ types }) => types),
    };
  }

  #addPart(part: Part, chunks: readonly Chunk[]): void {
    const { adopt, adoptEvent } = chunks[0].decoding(0, () => adoptStacks(part, this.#shared));
    [...this.#sampleTables, this.allocations].forEach((table, at) =>
      chunks[0].decoding(0, () => table.addAll(part.sampleTables[at], adopt)),
    );
    for (const [type, amount] of part.eventCounts) this.#count(type, amount);
    this.duration = Math.max(this.duration, part.duration);
    chunks.forEach((chunk, at) => {
      const types = [...part.types[at]].map(([type, kept]) => [type, kept?.map(adoptEvent) ?? null] as const);
      this.#chunks.push({ chunk, types: new Map(types) });
    });
  }

  #count(type: string, amount: number): void {
    this.eventCounts.set(type, (this.eventCounts.get(type) ?? 0) + amount);
  }

  /** Loads the chunks of one file, and says what is wrong with its end, if anything is. */
  async #loadRange(
    source: ByteSource,
    range: ByteRange,
    window: RecordWindow,
    onProgress: (bytes: number) => void,
  ): Promise<string | null> {
    const handedOut = this.#threads && (await handOut(source, this.#threads, this.origin));
    let loss: string | null = null;
    for (let { start } = range; start < range.end;) {
      const run = handedOut?.get(start);
      const part = await run?.part;
      if (run && part) {
        this.#addPart(part, run.chunks);
        start = run.end;
        continue;
      }
      const magic = await source.read(start, Math.min(source.size, start + 4));
      // What follows the last flush of an unfinished chunk is not sound.
      if (!startsChunk(magic) && loss) break;
      if (!startsChunk(magic) && magic.length === 4) {
        const place = `${oneLine(source.name)} at byte ${grouped(start)}`;
        throw new IdealscopeError(`Cannot read ${place}: a chunk should start there, but none does.`);
      }
      const chunk = await readChunk(source, start);
      if (!chunk) return `is cut at byte ${grouped(source.size)}, in the header of a chunk`;
      const outline = await readOutline(chunk, window, this.#parser);
      if (outline) await this.#loadChunk(chunk, outline, window);
      if (chunk.state !== 'finished') loss = await describeLoss(chunk, outline);
      start += chunk.size;
      onProgress(start);
    }
    return loss;
  }

  async #loadChunk(chunk: Chunk, outline: ChunkOutline, window: RecordWindow): Promise<void> {
    this.origin ??= chunk.startInMilliseconds;
    const constants = this.#constantsOf(chunk, outline);
    this.duration = Math.max(this.duration, constants.values.chunkStart + chunk.duration);
    const types = new Map<string, RecordedEvent[] | null>();
    const readers = new Map<number, (cursor: Cursor) => void>();
    for (const [type, amount] of outline.eventCounts) {
      this.#count(type.name, amount);
      const table = ALLOCATION_TYPES.includes(type.name)
        ? this.allocations
        : this.#sampleTables[SAMPLE_TYPES.indexOf(type.name)];
      const kept: RecordedEvent[] | null =
        KEPT_TYPES.includes(type.name) && (this.#kept += amount) <= MOST_KEPT ? [] : null;
      types.set(type.name, kept);
      if (table) readers.set(type.id, table.addChunk(type, amount, constants));
      if (kept) readers.set(type.id, (cursor) => kept.push(readEvent(cursor, type, constants)));
    }
    for (const pieces = window.over(chunk); !(await pieces.next()).done;) {
      for (const [typeId, read] of readers) window.forEachOf(typeId, read);
    }
    this.#chunks.push({ chunk, types });
  }

  #constantsOf(chunk: Chunk, outline: ChunkOutline): Constants {
    return new Constants(new ValueDecoder(chunk, outline, this.origin ?? 0), this.#shared);
  }
}

/** A cut chunk's size ends with its last whole record. The cut is at the file's end, unless another chunk follows. */
async function placeOfCut({ source, start, size }: Chunk): Promise<number> {
  const end = start + size;
  return startsChunk(await source.read(end, Math.min(source.size, end + 4))) ? end : source.size;
}

async function describeLoss(chunk: Chunk, outline: ChunkOutline | null): Promise<string> {
  const cause =
    chunk.state === 'cut'
      ? `is cut at byte ${grouped(await placeOfCut(chunk))}, within a chunk`
      : 'ends in an unfinished chunk, as it does when the JVM was killed or still runs';
  if (!outline) return `${cause}. That chunk has no metadata, so none of its events can be read`;
  if (outline.pools.size === 0) return `${cause}. That chunk has no constants, so its events have no stacks`;
  return `${cause}. Its last events are missing${chunk.state === 'cut' ? ', and some may lack their stacks' : ''}`;
}
