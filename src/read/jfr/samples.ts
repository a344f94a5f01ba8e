import { EMPTY_STACK, type RecordedThread, type Samples, type StackId } from '../../model/recording.ts';
import type { Cursor } from './cursor.ts';
import { type EventDecoder, THREAD_FIELDS } from './events.ts';
import { fieldIndex, locateFields } from './fields.ts';
import { enforceLimit } from './limits.ts';
import type { JfrType } from './metadata.ts';

/** The samples of one chunk, at eight bytes each. */
interface Columns {
  /** The chunk's start, from which `times` count. */
  readonly start: number;
  readonly times: Float32Array;
  readonly groups: Uint32Array;
}

/** Collects the samples of one event type. They are too many to become an object each. */
export class SampleTable implements Samples {
  readonly type: string;
  readonly groups: { readonly stack: StackId; readonly thread: RecordedThread | null; count: number }[] = [];
  count = 0;
  readonly #groupIndexes = new Map<RecordedThread | null, Map<StackId, number>>();
  readonly #chunks: Columns[] = [];

  constructor(type: string) {
    this.type = type;
  }

  /** Makes room for the samples of a chunk, and returns the function that reads one of them. */
  addChunk(type: JfrType, count: number, decoder: EventDecoder): (cursor: Cursor) => void {
    const start = decoder.values.chunkStart;
    const times = new Float32Array(count);
    const groups = new Uint32Array(count);
    this.#chunks.push({ start, times, groups });
    this.count += count;
    const timeField = fieldIndex(type, 'startTime');
    const threadField = fieldIndex(type, ...THREAD_FIELDS);
    const stackField = fieldIndex(type, 'stackTrace');
    const offsets: number[] = [];
    let next = 0;
    return (cursor) => {
      locateFields(cursor, type, offsets);
      const thread =
        threadField < 0 ? null : decoder.thread(type.fields[threadField].type, cursor.seek(offsets[threadField]).key());
      const stack =
        stackField < 0
          ? EMPTY_STACK
          : decoder.stack(type.fields[stackField].type, cursor.seek(offsets[stackField]).key());
      times[next] = timeField < 0 ? 0 : decoder.values.time(cursor.seek(offsets[timeField]).varint()) - start;
      groups[next++] = this.#countInGroup(stack, thread);
    };
  }

  forEach(visit: (group: number, time: number) => void): void {
    for (const { start, times, groups } of this.#chunks) {
      for (let i = 0; i < groups.length; i++) visit(groups[i], start + times[i]);
    }
  }

  #countInGroup(stack: StackId, thread: RecordedThread | null): number {
    let byStack = this.#groupIndexes.get(thread);
    if (!byStack) this.#groupIndexes.set(thread, (byStack = new Map()));
    let index = byStack.get(stack);
    if (index === undefined) {
      enforceLimit('sampleGroups', this.groups.length + 1);
      byStack.set(stack, (index = this.groups.push({ stack, thread, count: 0 }) - 1));
    }
    this.groups[index].count++;
    return index;
  }
}
