// The chunks of a JFR file are independent, so other threads can read the later parts of a large one.
import type { RecordedEvent } from '../../model/recording.ts';
import type { StackData } from '../../model/stack-table.ts';
import type { PartRequest } from '../format.ts';
import type { ByteSource } from '../source.ts';
import { type Chunk, readChunk } from './chunk.ts';
import { sharedThread, type SharedTables } from './constants.ts';
import { enforceLimit } from './limits.ts';
import { startsChunk } from './magic.ts';
import type { SampleData } from './samples.ts';

/** What a thread found in some chunks, as plain data. Its stack ids are those of its own `stacks`. */
export interface Part {
  readonly stacks: StackData;
  readonly sampleTables: readonly SampleData[];
  readonly eventCounts: ReadonlyMap<string, number>;
  readonly duration: number;
  /** For each chunk, the types of its events, with the events themselves if they were kept. */
  readonly types: readonly ReadonlyMap<string, readonly RecordedEvent[] | null>[];
}

/** `RecordingThreads`, for this format. */
export interface Threads {
  countFor(source: ByteSource): number;
  readPart(source: ByteSource, request: PartRequest): Promise<unknown>;
}

/** Some chunks in a row that another thread reads. The part is undefined if that thread has failed. */
interface HandedOut {
  readonly chunks: readonly Chunk[];
  readonly end: number;
  readonly part: Promise<Part | undefined>;
}

/** The first thread reads about this many bytes while the others start. */
const HEAD_START = 16e6;

/** Gives the later parts of a large file to other threads, and lists them by where they start. */
export async function handOut(
  source: ByteSource,
  threads: Threads,
  knownOrigin: number | null,
): Promise<Map<number, HandedOut>> {
  const count = threads.countFor(source);
  const [own, ...others] = count > 1 ? await divideChunks(source, count) : [];
  return new Map(
    others.map((chunks) => {
      const [{ start }] = chunks;
      const end = chunks.reduce((at, { size }) => at + size, start);
      const origin = knownOrigin ?? own[0].startInMilliseconds;
      // After a failure the first thread reads the chunks itself, and so reports the first fault in the file.
      const part = threads.readPart(source, { start, end, origin }).catch(() => undefined) as HandedOut['part'];
      return [start, { chunks, end, part }];
    }),
  );
}

/** Divides the finished chunks at the start of a file into runs of similar size. No run is empty. */
async function divideChunks(source: ByteSource, runCount: number): Promise<Chunk[][]> {
  const headStart = Math.min(HEAD_START, source.size / 10);
  const share = (source.size - headStart) / runCount;
  const runs: Chunk[][] = [];
  for (let start = 0; startsChunk(await source.read(start, Math.min(source.size, start + 4)));) {
    // A damaged header is reported when the reading in order comes to it.
    const chunk = await readChunk(source, start).catch(() => null);
    if (chunk?.state !== 'finished') break;
    if (runs.length === 0 || (runs.length < runCount && start >= headStart + runs.length * share)) runs.push([]);
    runs[runs.length - 1].push(chunk);
    start += chunk.size;
  }
  return runs;
}

/** These give an item of a part again, with the stacks, threads and methods of the whole recording. */
interface Adopters {
  adopt<Item extends Pick<RecordedEvent, 'stack' | 'thread'>>(item: Item): Item;
  adoptEvent(event: RecordedEvent): RecordedEvent;
}

/** Adds a part's stacks to those of the whole recording. */
export function adoptStacks(part: Part, shared: SharedTables): Adopters {
  const { stacks } = shared;
  const stackIds = stacks.addAll(part.stacks);
  enforceLimit('stacks', stacks.size);
  const adopt: Adopters['adopt'] = (item) => ({
    ...item,
    stack: stackIds[item.stack],
    thread: item.thread && sharedThread(shared, item.thread),
  });
  return {
    adopt,
    adoptEvent(event) {
      const methods = Object.entries(event.methods).map(([name, one]) => [name, one && stacks.sameMethod(one).method]);
      return { ...adopt(event), methods: Object.fromEntries(methods) as RecordedEvent['methods'] };
    },
  };
}
