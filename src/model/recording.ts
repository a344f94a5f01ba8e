import type { Warning } from './errors.ts';

/** A Java method, or under async-profiler also a native function. Equal methods of a recording are one object. */
export interface RecordedMethod {
  /** Such as `java.util.HashMap`. A native function has its library here, or nothing. */
  readonly className: string;
  readonly name: string;
  /** Such as `(Ljava/lang/Object;)I`; null where the file has none. */
  readonly descriptor: string | null;
  /** Whether it has the modifier `native`. */
  readonly native: boolean;
}

/** One level of a recorded stack. Equal frames of a recording are one object. */
export interface StackFrame {
  readonly method: RecordedMethod;
  /** -1 for the method's entry; null where the file has none. */
  readonly bci: number | null;
  readonly line: number | null;
  /** As the file spells it, such as `Interpreted`, `JIT compiled`, `Inlined` or `Kernel`. */
  readonly type: string | null;
}

/** Names a stack within one recording. Equal stacks have the same id. */
export type StackId = number & { readonly brand: 'StackId' };

/** The stack with no frames, which is also what an event has whose stack was not recorded. */
export const EMPTY_STACK = 0 as StackId;

export interface RecordedThread {
  readonly name: string | null;
  /** The id that Java gives it, or else the operating system's. */
  readonly id: string | null;
  readonly virtual: boolean;
}

/**
 * A class, method or thread is given by its name, a span of time in nanoseconds, and a point in time in ISO 8601.
 * An integer beyond 2^53 is given as its digits.
 */
export type FieldValue = null | boolean | number | string | readonly FieldValue[] | Fields;

export interface Fields {
  readonly [name: string]: FieldValue;
}

export interface RecordedEvent {
  /** Such as `jdk.Compilation`. */
  readonly type: string;
  /** In nanoseconds since the recording's origin. */
  readonly start: number;
  /** In nanoseconds. */
  readonly duration: number;
  readonly thread: RecordedThread | null;
  readonly stack: StackId;
  /** The fields other than the four above. */
  readonly fields: Fields;
  /** The fields that name a method, in full. */
  readonly methods: Readonly<Partial<Record<string, RecordedMethod>>>;
}

/** The samples that one thread gave with one stack. */
export interface SampleGroup {
  readonly stack: StackId;
  readonly thread: RecordedThread | null;
  readonly count: number;
  /** For samples of allocations, the class of the objects and how many bytes they stand for. */
  readonly className: string | null;
  readonly bytes: number;
}

/** HotSpot samples allocations with the first type, and async-profiler and JDK 11 with the other two. */
export const ALLOCATION_TYPES: readonly string[] = [
  'jdk.ObjectAllocationSample',
  'jdk.ObjectAllocationInNewTLAB',
  'jdk.ObjectAllocationOutsideTLAB',
];

export interface Samples {
  /** The type of their events. */
  readonly type: string;
  readonly count: number;
  readonly groups: readonly SampleGroup[];
  /** Visits each sample with the index of its group and its time, in nanoseconds since the recording's origin. */
  forEach(visit: (group: number, time: number) => void): void;
}

/** What a profiler wrote about one run, in one or more files. */
export interface Recording {
  /** How messages call it. */
  readonly name: string;
  /** The time from which all others count, in milliseconds since 1970; null where the file has no clock. */
  readonly origin: number | null;
  /** In nanoseconds. */
  readonly duration: number;
  /** How many events there are of each type that has any. */
  readonly eventCounts: ReadonlyMap<string, number>;
  /** The samples of what threads were executing. */
  readonly samples: Samples;
  readonly allocations: Samples;
  readonly warnings: readonly Warning[];
  /** The frames of a stack, top first. */
  framesOf(stack: StackId): StackFrame[];
  /** Decodes the events of some types, a batch at a time, in no particular order. */
  readEvents(types: readonly string[]): AsyncIterable<readonly RecordedEvent[]>;
}

/** Such as `java.util.HashMap.get`. A stub or a function of the kernel has only its own name. */
export function qualifiedName({ className, name }: RecordedMethod): string {
  return className === '' ? name : `${className}.${name}`;
}

/** A time of a recording in ISO 8601, to the nanosecond; null if it has no clock or the time is no date. */
export function isoTime(origin: number | null, nanoseconds: number): string | null {
  const milliseconds = Math.floor(nanoseconds / 1e6);
  const date = new Date((origin ?? NaN) + milliseconds);
  if (Number.isNaN(date.getTime())) return null;
  const rest = Math.min(999_999, Math.max(0, Math.floor(nanoseconds - milliseconds * 1e6)));
  return date.toISOString().replace('Z', `${String(rest).padStart(6, '0')}Z`);
}
