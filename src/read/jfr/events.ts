import {
  EMPTY_STACK,
  type FieldValue,
  type RecordedEvent,
  type RecordedMethod,
  type RecordedThread,
  type StackId,
} from '../../model/recording.ts';
import type { MethodEntry, StackTable } from '../../model/stack-table.ts';
import type { Cursor, Key } from './cursor.ts';
import { fieldIndex, locateFields, skipField } from './fields.ts';
import { enforceLimit } from './limits.ts';
import type { JfrField, JfrType } from './metadata.ts';
import type { ValueDecoder } from './values.ts';

/** What the chunks of a recording share, so that equal things in different chunks are one object. */
export interface SharedTables {
  readonly stacks: StackTable;
  readonly threads: Map<string, RecordedThread>;
}

export const THREAD_FIELDS = ['sampledThread', 'eventThread'];
const METHOD_FIELDS = ['type', 'name', 'descriptor', 'modifiers'];
const ACC_NATIVE = 0x100;

function textOf(value: FieldValue): string | null {
  return typeof value === 'string' ? value : null;
}

/** Turns the events of one chunk, and the stacks, methods and threads in its pools, into the model. */
export class EventDecoder {
  readonly values: ValueDecoder;
  readonly #shared: SharedTables;
  readonly #stacks = new Map<Key, StackId>();
  readonly #methods = new Map<Key, MethodEntry>();
  readonly #threads = new Map<Key, RecordedThread | null>();

  constructor(values: ValueDecoder, shared: SharedTables) {
    this.values = values;
    this.#shared = shared;
  }

  /** The event whose fields begin at the cursor. */
  event(cursor: Cursor, type: JfrType): RecordedEvent {
    const { values } = this;
    let ticks = 0;
    let durationTicks = 0;
    let thread: RecordedThread | null = null;
    let stack = EMPTY_STACK;
    const fields: [string, FieldValue][] = [];
    const methods: [string, RecordedMethod][] = [];
    for (const field of type.fields) {
      const isKey = field.pooled && !field.array;
      if (field.name === 'startTime') ticks = cursor.long();
      else if (field.name === 'duration') durationTicks = cursor.long();
      else if (isKey && field.name === 'stackTrace') stack = this.stack(field.type, cursor.key());
      else if (isKey && !thread && THREAD_FIELDS.includes(field.name)) thread = this.thread(field.type, cursor.key());
      else {
        const start = cursor.at;
        if (isKey && field.type.name === 'jdk.types.Method') {
          methods.push([field.name, this.#method(field.type, cursor.key()).method]);
        }
        fields.push([field.name, values.field(cursor.seek(start), field)]);
      }
    }
    const start = values.time(ticks);
    const duration = values.time(ticks + durationTicks) - start;
    const named = { fields: Object.fromEntries(fields), methods: Object.fromEntries(methods) };
    return { type: type.name, start, duration, thread, stack, ...named };
  }

  thread(type: JfrType, key: Key): RecordedThread | null {
    let thread = this.#threads.get(key);
    if (thread === undefined) this.#threads.set(key, (thread = this.#readThread(type, key)));
    return thread;
  }

  stack(type: JfrType, key: Key): StackId {
    let stack = this.#stacks.get(key);
    if (stack === undefined) this.#stacks.set(key, (stack = this.#readStack(type, key)));
    return stack;
  }

  #readThread(type: JfrType, key: Key): RecordedThread | null {
    const cursor = this.values.constantAt(type, key);
    if (!cursor) return null;
    const names = ['javaName', 'osName', 'javaThreadId', 'osThreadId', 'virtual'];
    const [javaName, osName, javaId, osId, virtual] = this.values.pick(cursor, type, names);
    const id = javaId || osId;
    const thread = { name: textOf(javaName) || textOf(osName) || null, id: id ? String(id) : null, virtual: !!virtual };
    const identity = JSON.stringify(thread);
    if (!this.#shared.threads.has(identity)) this.#shared.threads.set(identity, thread);
    return this.#shared.threads.get(identity) ?? thread;
  }

  #readStack(type: JfrType, key: Key): StackId {
    const cursor = this.values.constantAt(type, key);
    let frames: number[] = [];
    if (!cursor) return EMPTY_STACK;
    for (const field of type.fields) {
      if (field.name === 'frames' && field.array) frames = this.#readFrames(cursor, field);
      else skipField(cursor, field);
    }
    const { stacks } = this.#shared;
    enforceLimit('stacks', stacks.size + frames.length);
    return frames.reduceRight<StackId>((callers, frame) => stacks.push(callers, frame), EMPTY_STACK);
  }

  #readFrames(list: Cursor, { type, pooled }: JfrField): number[] {
    const method = fieldIndex(type, 'method');
    const bci = fieldIndex(type, 'bytecodeIndex');
    const line = fieldIndex(type, 'lineNumber');
    const frameType = fieldIndex(type, 'type');
    const frames: number[] = [];
    const offsets: number[] = [];
    for (let left = list.count(); left > 0; left--) {
      const cursor = pooled ? this.values.constantAt(type, list.key()) : list;
      if (!cursor) continue;
      locateFields(cursor, type, offsets);
      const end = cursor.at;
      const lineNumber = line < 0 ? 0 : cursor.seek(offsets[line]).int();
      const frame = this.#shared.stacks.frame(
        method < 0
          ? this.#method(type, -1)
          : this.#method(type.fields[method].type, cursor.seek(offsets[method]).key()),
        bci < 0 ? null : cursor.seek(offsets[bci]).int(),
        lineNumber > 0 ? lineNumber : null,
        frameType < 0 ? null : textOf(this.values.field(cursor.seek(offsets[frameType]), type.fields[frameType])),
      );
      frames.push(frame);
      cursor.seek(end);
    }
    return frames;
  }

  #method(type: JfrType, key: Key): MethodEntry {
    let entry = this.#methods.get(key);
    if (entry) return entry;
    const cursor = this.values.constantAt(type, key);
    const [className, name, descriptor, modifiers] = cursor ? this.values.pick(cursor, type, METHOD_FIELDS) : [];
    const native = (Number(modifiers) & ACC_NATIVE) !== 0;
    entry = this.#shared.stacks.method(
      textOf(className) ?? '',
      textOf(name) ?? '(unrecorded)',
      textOf(descriptor),
      native,
    );
    this.#methods.set(key, entry);
    return entry;
  }
}
