import { EMPTY_STACK, type RecordedMethod, type StackFrame, type StackId } from './recording.ts';
import { doubled } from './typed-columns.ts';

/** A method of the table, with the numbers of its frames by their bci and line. */
export interface MethodEntry {
  readonly method: RecordedMethod;
  readonly frames: Map<number, number[]>;
  /** The number of the frame that was asked for last, or -1. Most methods have only one. */
  last: number;
}

/** A table as plain data, which can be sent to another thread. Callers come before the stacks on top of them. */
export interface StackData {
  readonly frames: readonly StackFrame[];
  readonly tops: Int32Array;
  readonly callers: Int32Array;
}

/**
 * Holds each distinct method, frame and stack of a recording once. A stack is a top frame and the stack of its callers,
 * so that deep stacks share what they have in common.
 */
export class StackTable {
  /** By class, and then by name. */
  readonly #methods = new Map<string, Map<string, MethodEntry[]>>();
  readonly #frames: StackFrame[] = [];
  #tops: Int32Array = new Int32Array(1024);
  #callers: Int32Array = new Int32Array(1024);
  /** A hash table of stack ids with open addressing. A `Map` would take six times the memory. */
  #slots = new Int32Array(2048);
  #size = 1;

  /** The number of distinct stacks, those of callers included. */
  get size(): number {
    return this.#size;
  }

  method(className: string, name: string, descriptor: string | null, native = false): MethodEntry {
    let byName = this.#methods.get(className);
    if (!byName) this.#methods.set(className, (byName = new Map()));
    let overloads = byName.get(name);
    if (!overloads) byName.set(name, (overloads = []));
    let entry = overloads.find(({ method }) => method.descriptor === descriptor);
    if (!entry)
      overloads.push((entry = { method: { className, name, descriptor, native }, frames: new Map(), last: -1 }));
    return entry;
  }

  /** The number of a frame, for `push`. */
  frame(entry: MethodEntry, bci: number | null, line: number | null, type: string | null): number {
    const last = entry.last < 0 ? undefined : this.#frames[entry.last];
    if (last?.bci !== bci || last.line !== line || last.type !== type)
      entry.last = this.#findFrame(entry, bci, line, type);
    return entry.last;
  }

  #findFrame({ method, frames }: MethodEntry, bci: number | null, line: number | null, type: string | null): number {
    const key = (bci ?? 0) ^ ((line ?? 0) << 14);
    let similar = frames.get(key);
    if (!similar) frames.set(key, (similar = []));
    for (const index of similar) {
      const frame = this.#frames[index];
      if (frame.type === type && frame.bci === bci && frame.line === line) return index;
    }
    similar.push(this.#frames.length);
    return this.#frames.push({ method, bci, line, type }) - 1;
  }

  /** The stack that has `frame` on top of `callers`. */
  push(callers: StackId, frame: number): StackId {
    const slot = this.#slotOf(callers, frame);
    if (this.#slots[slot] !== EMPTY_STACK) return this.#slots[slot] as StackId;
    const stack = this.#size++;
    this.#tops[stack] = frame;
    this.#callers[stack] = callers;
    this.#slots[slot] = stack;
    if (this.#size === this.#tops.length) this.#grow();
    return stack as StackId;
  }

  /** The frames of a stack, top first. */
  framesOf(stack: StackId): StackFrame[] {
    const frames: StackFrame[] = [];
    for (let at: number = stack; at !== EMPTY_STACK; at = this.#callers[at]) frames.push(this.#frames[this.#tops[at]]);
    return frames;
  }

  toData(): StackData {
    return { frames: this.#frames, tops: this.#tops.slice(0, this.#size), callers: this.#callers.slice(0, this.#size) };
  }

  /** The entry for a method of another table. */
  sameMethod({ className, name, descriptor, native }: RecordedMethod): MethodEntry {
    return this.method(className, name, descriptor, native);
  }

  /** Adds the stacks of another table, and gives the id that each has here. */
  addAll({ frames, tops, callers }: StackData): StackId[] {
    const own = frames.map(({ method, bci, line, type }) => this.frame(this.sameMethod(method), bci, line, type));
    const ids = [EMPTY_STACK];
    for (let stack = 1; stack < tops.length; stack++) ids.push(this.push(ids[callers[stack]], own[tops[stack]]));
    return ids;
  }

  #slotOf(callers: number, frame: number): number {
    const mask = this.#slots.length - 1;
    const hash = Math.imul(Math.imul(callers, 0x9e3779b1) ^ frame, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const stack = this.#slots[slot];
      if (stack === EMPTY_STACK || (this.#tops[stack] === frame && this.#callers[stack] === callers)) return slot;
    }
  }

  #grow(): void {
    this.#tops = doubled(this.#tops);
    this.#callers = doubled(this.#callers);
    this.#slots = new Int32Array(2 * this.#tops.length);
    for (let stack = 1; stack < this.#size; stack++) {
      this.#slots[this.#slotOf(this.#callers[stack], this.#tops[stack])] = stack;
    }
  }
}
