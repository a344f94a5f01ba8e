import { EMPTY_STACK, type FieldValue, type RecordedThread, type StackId } from '../../model/recording.ts';
import type { MethodEntry, StackTable } from '../../model/stack-table.ts';
import type { Cursor, Key } from './cursor.ts';
import { FieldReader, skipField } from './fields.ts';
import { enforceLimit } from './limits.ts';
import type { JfrType } from './metadata.ts';
import { decodedOnce } from './pool.ts';
import type { ValueDecoder } from './values.ts';

/** What the chunks of a recording share, so that equal things in different chunks are one object. */
export interface SharedTables {
  readonly stacks: StackTable;
  readonly threads: Map<string, RecordedThread>;
}

/** The recording's one object for a thread. */
export function sharedThread({ threads }: SharedTables, thread: RecordedThread): RecordedThread {
  const identity = `${thread.id} ${thread.virtual} ${thread.name}`;
  if (!threads.has(identity)) threads.set(identity, thread);
  return threads.get(identity) ?? thread;
}

const ACC_NATIVE = 0x100;

/** The name of a method that the pool lacks, as it may in a chunk that is cut. */
const UNRECORDED = '(unrecorded)';

function textOf(value: FieldValue): string | null {
  return typeof value === 'string' ? value : null;
}

/**
 * Turns the stacks, methods and threads in the pools of one chunk into the model, each when it is first needed. Each
 * of its functions is given the type of a field, if there is such a field, and returns the function that looks up keys.
 */
export class Constants {
  readonly values: ValueDecoder;
  readonly #shared: SharedTables;
  #stacks?: (key: Key) => StackId;
  #methods?: (key: Key) => MethodEntry;
  #threads?: (key: Key) => RecordedThread | null;

  constructor(values: ValueDecoder, shared: SharedTables) {
    this.values = values;
    this.#shared = shared;
  }

  threads(type: JfrType | undefined): (key: Key) => RecordedThread | null {
    if (!type) return () => null;
    return (this.#threads ??= decodedOnce(this.values.poolOf(type), null, (cursor) => this.#readThread(cursor, type)));
  }

  stacks(type: JfrType | undefined): (key: Key) => StackId {
    if (!type) return () => EMPTY_STACK;
    return (this.#stacks ??= decodedOnce(this.values.poolOf(type), EMPTY_STACK, this.#stackReader(type)));
  }

  methods(type: JfrType | undefined): (key: Key) => MethodEntry {
    if (type && this.#methods) return this.#methods;
    const missing = this.#shared.stacks.method('', UNRECORDED, null);
    if (!type) return () => missing;
    return (this.#methods = decodedOnce(this.values.poolOf(type), missing, this.#methodReader(type)));
  }

  #readThread(cursor: Cursor, type: JfrType): RecordedThread {
    const names = ['javaName', 'osName', 'javaThreadId', 'osThreadId', 'virtual'];
    const [javaName, osName, javaId, osId, virtual] = this.values.pick(cursor, type, names);
    const id = javaId || osId;
    const thread = { name: textOf(javaName) || textOf(osName) || null, id: id ? String(id) : null, virtual: !!virtual };
    return sharedThread(this.#shared, thread);
  }

  #stackReader(type: JfrType): (cursor: Cursor) => StackId {
    const list = type.fields.find(({ name, array }) => name === 'frames' && array);
    if (!list) return () => EMPTY_STACK;
    const before = type.fields.slice(0, type.fields.indexOf(list));
    const readFrame = this.#frameReader(list.type);
    const pooledFrame = list.pooled ? decodedOnce(this.values.poolOf(list.type), -1, readFrame) : undefined;
    const { stacks } = this.#shared;
    const frames: number[] = [];
    return (cursor) => {
      for (const field of before) skipField(cursor, field);
      const count = cursor.count();
      enforceLimit('stacks', stacks.size + count);
      for (let i = 0; i < count; i++) frames[i] = pooledFrame ? pooledFrame(cursor.key()) : readFrame(cursor);
      let stack = EMPTY_STACK;
      for (let i = count - 1; i >= 0; i--) if (frames[i] >= 0) stack = stacks.push(stack, frames[i]);
      return stack;
    };
  }

  #frameReader(type: JfrType): (cursor: Cursor) => number {
    const fields = new FieldReader(type);
    const method = fields.indexOf('method');
    const bci = fields.indexOf('bytecodeIndex');
    const line = fields.indexOf('lineNumber');
    const frameTypeOf = this.values.textReader(fields, 'type');
    const methodOf = this.methods(type.fields[method]?.type);
    const { stacks } = this.#shared;
    return (cursor) => {
      fields.read(cursor);
      const lineNumber = fields.int(line);
      return stacks.frame(
        methodOf(fields.key(method)),
        bci < 0 ? null : fields.int(bci),
        lineNumber > 0 ? lineNumber : null,
        frameTypeOf(),
      );
    };
  }

  #methodReader(type: JfrType): (cursor: Cursor) => MethodEntry {
    const fields = new FieldReader(type);
    const [classOf, nameOf, descriptorOf] = ['type', 'name', 'descriptor'].map((name) =>
      this.values.textReader(fields, name),
    );
    const modifiers = fields.indexOf('modifiers');
    return (cursor) => {
      fields.read(cursor);
      const native = (fields.int(modifiers) & ACC_NATIVE) !== 0;
      return this.#shared.stacks.method(classOf() ?? '', nameOf() ?? UNRECORDED, descriptorOf(), native);
    };
  }
}
