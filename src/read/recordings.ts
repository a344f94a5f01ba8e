import type { RecordedEvent, Recording, StackId } from '../model/recording.ts';
import { count } from '../model/text.ts';
import type { RecordingSource } from './dump-file.ts';
import type { RecordingThreads } from './format.ts';
import { FORMATS } from './formats.ts';

/** Reads some recordings as one; null if there are none. `onProgress` is given the share that is read, from 0 to 1. */
export async function readRecordings(
  files: readonly RecordingSource[],
  onProgress?: (done: number) => void,
  threads?: RecordingThreads,
): Promise<Recording | null> {
  let joined: Recording | null = null;
  for (const format of FORMATS) {
    const sources = files.filter((file) => file.format === format).map(({ source }) => source);
    if (format.kind !== 'recording' || sources.length === 0) continue;
    const total = sources.reduce((sum, { size }) => sum + size, 0);
    const name = sources[0].name + (sources.length > 1 ? ` and ${count(sources.length - 1, 'more file')}` : '');
    const recording = await format.read(name, sources, { onProgress: (bytes) => onProgress?.(bytes / total), threads });
    joined = joined ? withEventsOf(joined, recording) : recording;
  }
  return joined;
}

/** Adds the types of events that only `other` has. A log that repeats the events of a JFR file thus adds nothing. */
function withEventsOf(main: Recording, other: Recording): Recording {
  const { name, origin, duration, samples, allocations } = main;
  // The stacks of `other` get negative ids.
  const negated = (stack: StackId): StackId => (0 - stack) as StackId;
  return {
    name,
    origin,
    duration,
    samples,
    allocations,
    eventCounts: new Map([...other.eventCounts, ...main.eventCounts]),
    warnings: [...main.warnings, ...other.warnings],
    framesOf: (stack) => (stack < 0 ? other.framesOf(negated(stack)) : main.framesOf(stack)),
    async *readEvents(types): AsyncIterable<readonly RecordedEvent[]> {
      yield* main.readEvents(types);
      for await (const events of other.readEvents(types.filter((type) => !main.eventCounts.has(type)))) {
        yield events.map((event) => ({ ...event, stack: negated(event.stack) }));
      }
    },
  };
}
