// What the frames of a recorded stack mean.
import { qualifiedName, type Recording, type StackFrame } from '../../model/recording.ts';

/** The types of frames that HotSpot and async-profiler write. A recording may have others. */
export const FRAME_TYPES = {
  interpreted: 'Interpreted',
  compiled: 'JIT compiled',
  inlined: 'Inlined',
  c1: 'C1 compiled',
  native: 'Native',
  cpp: 'C++',
  kernel: 'Kernel',
} as const;

const OUTSIDE_JAVA: readonly (string | null)[] = [FRAME_TYPES.native, FRAME_TYPES.cpp, FRAME_TYPES.kernel];

/** async-profiler gives a function that is no Java method a descriptor that returns a class with no name. */
const PLACEHOLDER_DESCRIPTOR = /\)L;$/;

/** Whether a frame runs bytecode or code that was compiled from it. */
export function isJavaFrame({ type, method }: StackFrame): boolean {
  if (type === FRAME_TYPES.inlined) return true;
  return !OUTSIDE_JAVA.includes(type) && !method.native && !PLACEHOLDER_DESCRIPTOR.test(method.descriptor ?? '');
}

/** Such as `Hot.mix @ 11`, or with only a line `Hot.mix line 36`. */
export function describeStackFrame(frame: StackFrame): string {
  const name = qualifiedName(frame.method);
  if (!isJavaFrame(frame)) return name;
  if (frame.bci === null) return frame.line === null ? name : `${name} line ${frame.line}`;
  return `${name} @ ${frame.bci}${frame.line === null ? '' : ` (line ${frame.line})`}`;
}

/** What the types of a recording's sampled frames are worth. */
export interface FrameQuality {
  /** Whether no compiled code ran, as under `-Xint` or on the Zero VM. */
  readonly interpreterOnly: boolean;
  /** Whether it is of the Zero VM, whose top frames keep the bci of their last call, or 0 before the first. */
  readonly zero: boolean;
  /** Whether inlined frames have their own type. JDK 11 calls them `JIT compiled`. */
  readonly marksInlining: boolean;
  readonly hasC1Frames: boolean;
  /** Whether async-profiler wrote it, which gives a method's entry the bci 0 and not -1. */
  readonly asyncProfiler: boolean;
}

export async function frameQualityOf(recording: Recording): Promise<FrameQuality> {
  const types = new Set<string | null>();
  for (const { stack } of recording.samples.groups) {
    for (const frame of recording.framesOf(stack)) if (isJavaFrame(frame)) types.add(frame.type);
  }
  let asyncProfiler = false;
  for await (const events of recording.readEvents(['jdk.ActiveRecording'])) {
    asyncProfiler = events.some(({ fields }) => String(fields.name).startsWith('async-profiler'));
    if (events.length > 0) break;
  }
  const hasOnly = (type: string): boolean => types.size === 1 && types.has(type);
  // async-profiler takes all of Zero's frames for compiled ones. A JVM with a compiler has interpreted frames too, since
  // every thread starts in the interpreter.
  const zero = asyncProfiler && hasOnly(FRAME_TYPES.compiled);
  return {
    interpreterOnly: zero || hasOnly(FRAME_TYPES.interpreted),
    zero,
    marksInlining: types.has(FRAME_TYPES.inlined) || !types.has(FRAME_TYPES.compiled),
    hasC1Frames: types.has(FRAME_TYPES.c1),
    asyncProfiler,
  };
}
