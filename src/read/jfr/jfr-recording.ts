import { IdealscopeError, type Warning } from '../../model/errors.ts';
import type { RecordedEvent, Recording, Samples, StackFrame, StackId } from '../../model/recording.ts';
import { StackTable } from '../../model/stack-table.ts';
import { count, grouped, oneLine } from '../../model/text.ts';
import type { ByteSource } from '../source.ts';
import { type Chunk, readChunk, ReadWindow, startsChunk } from './chunk.ts';
import { EventDecoder, type SharedTables } from './events.ts';
import { MetadataParser } from './metadata.ts';
import { type Outline, readOutline } from './outline.ts';
import { SampleTable } from './samples.ts';
import { ValueDecoder } from './values.ts';

/** The samples are those of the first of these types that the recording has. JDK 25 added the second. */
const SAMPLE_TYPES = ['jdk.ExecutionSample', 'jdk.CPUTimeSample'];

/** Reads uncompressed JFR files, such as the chunks in a repository folder, as one recording. */
export async function readJfr(
  name: string,
  sources: readonly ByteSource[],
  onProgress?: (bytes: number) => void,
): Promise<Recording> {
  const recording = new JfrRecording(name);
  await recording.load(sources, onProgress);
  return recording;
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
  /** The chunks that can be read, with the types of their events. */
  readonly #chunks: { readonly chunk: Chunk; readonly types: ReadonlySet<string> }[] = [];

  constructor(name: string) {
    this.name = name;
  }

  get samples(): Samples {
    return this.#sampleTables.find((table) => table.count > 0) ?? this.#sampleTables[0];
  }

  framesOf(stack: StackId): StackFrame[] {
    return this.#shared.stacks.framesOf(stack);
  }

  async *readEvents(wanted: readonly string[]): AsyncIterable<readonly RecordedEvent[]> {
    const window = new ReadWindow();
    for (const { chunk, types } of this.#chunks) {
      const outline = wanted.some((type) => types.has(type)) && (await readOutline(chunk, window, this.#parser));
      if (!outline) continue;
      const decoder = this.#decoderOf(chunk, outline);
      const chosen = [...outline.eventCounts.keys()].filter((type) => wanted.includes(type.name));
      const byId = new Map(chosen.map((type) => [type.id, type]));
      const events: RecordedEvent[] = [];
      const walk = chunk.walk(window, (typeId, cursor) => {
        const type = byId.get(typeId);
        if (type) events.push(decoder.event(cursor, type));
      });
      while (!(await walk.next()).done) yield events.splice(0);
    }
  }

  async load(sources: readonly ByteSource[], onProgress?: (bytes: number) => void): Promise<void> {
    const window = new ReadWindow();
    const losses: string[] = [];
    let done = 0;
    for (const source of sources) {
      const loss = await this.#loadSource(source, window, (bytes) => onProgress?.(done + bytes));
      if (loss) losses.push(oneLine(`${source.name} ${loss}`));
      done += source.size;
    }
    if (this.#chunks.length === 0) throw new IdealscopeError(`${losses[0] ?? `${oneLine(this.name)} is empty`}.`);
    const others = losses.length > 1 ? ` ${count(losses.length - 1, 'more file ends', 'more files end')} early.` : '';
    if (losses.length > 0) this.warnings.push({ message: `${losses[0]}.${others}` });
  }

  /** Loads the chunks of one file, and says what is wrong with its end, if anything is. */
  async #loadSource(
    source: ByteSource,
    window: ReadWindow,
    onProgress: (bytes: number) => void,
  ): Promise<string | null> {
    let loss: string | null = null;
    for (let start = 0; start < source.size;) {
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
      if (chunk.state !== 'finished') loss = describeLoss(chunk, outline);
      start += chunk.size;
      onProgress(start);
    }
    return loss;
  }

  async #loadChunk(chunk: Chunk, outline: Outline, window: ReadWindow): Promise<void> {
    this.origin ??= Number(chunk.startTime / 1_000_000n);
    const decoder = this.#decoderOf(chunk, outline);
    this.duration = Math.max(this.duration, decoder.values.chunkStart + chunk.duration);
    this.#chunks.push({ chunk, types: new Set([...outline.eventCounts.keys()].map((type) => type.name)) });
    for (const [type, amount] of outline.eventCounts) {
      this.eventCounts.set(type.name, (this.eventCounts.get(type.name) ?? 0) + amount);
      const readSample = this.#sampleTables.find((table) => table.type === type.name)?.addChunk(type, amount, decoder);
      if (readSample) await chunk.visit(window, (typeId, cursor) => typeId === type.id && readSample(cursor));
    }
  }

  #decoderOf(chunk: Chunk, outline: Outline): EventDecoder {
    return new EventDecoder(new ValueDecoder(chunk, outline, this.origin ?? 0), this.#shared);
  }
}

function describeLoss(chunk: Chunk, outline: Outline | null): string {
  const cause =
    chunk.state === 'cut'
      ? `is cut at byte ${grouped(chunk.start + chunk.size)}, within a chunk`
      : 'ends in an unfinished chunk, as it does when the JVM was killed or still runs';
  if (!outline) return `${cause}. That chunk has no metadata, so none of its events can be read`;
  if (outline.pools.offsets.size === 0) return `${cause}. That chunk has no constants, so its events have no stacks`;
  return `${cause}. Its last events are missing${chunk.state === 'cut' ? ', and some may lack their stacks' : ''}`;
}
