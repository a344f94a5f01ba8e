import type { RecordedThread, SampleGroup, Samples, StackId } from '../../model/recording.ts';
import { doubled } from '../../model/typed-columns.ts';
import type { Constants } from './constants.ts';
import type { Cursor } from './cursor.ts';
import { THREAD_FIELDS } from './events.ts';
import { FieldReader } from './fields.ts';
import { enforceLimit } from './limits.ts';
import type { JfrType } from './metadata.ts';

/** The samples of one chunk, at eight bytes each. */
interface Columns {
  /** The chunk's start, from which `times` count. */
  readonly start: number;
  readonly times: Float32Array;
  readonly groups: Uint32Array;
}

type Group = SampleGroup & { readonly index: number; count: number; bytes: number };

/** A table as plain data, which can be sent to another thread. */
export interface SampleData {
  readonly groups: readonly SampleGroup[];
  readonly chunks: readonly Columns[];
}

/** Collects samples, which are too many to become an object each. */
export class SampleTable implements Samples {
  readonly type: string;
  readonly groups: Group[] = [];
  count = 0;
  /** By thread, then by class, then by stack. */
  readonly #groups = new Map<RecordedThread | null, Map<string | null, Map<StackId, Group>>>();
  /** For each stack, the index of the group that it was last in, plus 1. */
  #lastByStack: Int32Array = new Int32Array(16);
  readonly #chunks: Columns[] = [];

  constructor(type: string) {
    this.type = type;
  }

  /** Makes room for the samples of a chunk, and returns the function that reads one of them. */
  addChunk(type: JfrType, count: number, constants: Constants): (cursor: Cursor) => void {
    const { values } = constants;
    const start = values.chunkStart;
    const times = new Float32Array(count);
    const groups = new Uint32Array(count);
    this.#chunks.push({ start, times, groups });
    this.count += count;
    const fields = new FieldReader(type);
    const time = fields.indexOf('startTime');
    const thread = fields.indexOf(...THREAD_FIELDS);
    const stack = fields.indexOf('stackTrace');
    const bytes =
      ['weight', 'tlabSize', 'allocationSize'].map((name) => fields.indexOf(name)).find((at) => at >= 0) ?? -1;
    const classNameOf = values.textReader(fields, 'objectClass');
    const stackOf = constants.stacks(type.fields[stack]?.type);
    const threadOf = constants.threads(type.fields[thread]?.type);
    let next = 0;
    return (cursor) => {
      fields.read(cursor);
      const group = this.#groupOf(stackOf(fields.key(stack)), threadOf(fields.key(thread)), classNameOf());
      group.count++;
      group.bytes += fields.number(bytes);
      times[next] = values.time(fields.number(time)) - start;
      groups[next++] = group.index;
    };
  }

  toData(): SampleData {
    return { groups: this.groups, chunks: this.#chunks };
  }

  /** Adds the samples of another table. `adopt` gives a group with the stack and the thread of this recording. */
  addAll({ groups, chunks }: SampleData, adopt: (group: SampleGroup) => SampleGroup): void {
    const indexes = groups.map(adopt).map(({ stack, thread, className, count, bytes }) => {
      const group = this.#groupOf(stack, thread, className);
      group.count += count;
      group.bytes += bytes;
      this.count += count;
      return group.index;
    });
    for (const columns of chunks) {
      for (let i = 0; i < columns.groups.length; i++) columns.groups[i] = indexes[columns.groups[i]];
      this.#chunks.push(columns);
    }
  }

  forEach(visit: (group: number, time: number) => void): void {
    for (const { start, times, groups } of this.#chunks) {
      for (let i = 0; i < groups.length; i++) visit(groups[i], start + times[i]);
    }
  }

  #groupOf(stack: StackId, thread: RecordedThread | null, className: string | null): Group {
    // A stack mostly comes again on the same thread.
    const lastIndex = stack < this.#lastByStack.length ? this.#lastByStack[stack] : 0;
    const last = lastIndex > 0 ? this.groups[lastIndex - 1] : undefined;
    if (last?.thread === thread && last.className === className) return last;
    let byClass = this.#groups.get(thread);
    if (!byClass) this.#groups.set(thread, (byClass = new Map()));
    let byStack = byClass.get(className);
    if (!byStack) byClass.set(className, (byStack = new Map()));
    let group = byStack.get(stack);
    if (!group) {
      enforceLimit('sampleGroups', this.groups.length + 1);
      byStack.set(stack, (group = { index: this.groups.length, stack, thread, className, count: 0, bytes: 0 }));
      this.groups.push(group);
    }
    while (stack >= this.#lastByStack.length) this.#lastByStack = doubled(this.#lastByStack);
    this.#lastByStack[stack] = group.index + 1;
    return group;
  }
}
