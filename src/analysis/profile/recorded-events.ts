import type { RecordedEvent, Recording } from '../../model/recording.ts';

/** The types of events that have a meaning here. */
export const EVENT_TYPES = {
  compilation: 'jdk.Compilation',
  failure: 'jdk.CompilationFailure',
  phase: 'jdk.CompilerPhase',
  inlining: 'jdk.CompilerInlining',
  deoptimization: 'jdk.Deoptimization',
  valueBased: 'jdk.SyncOnValueBasedClass',
} as const;

/** The events that HotSpot's developers commit in place of printf. */
export const INTERNAL_TYPES = ['jdk.Duration', 'jdk.Instant', 'jdk.Value', 'jdk.Text'];

export function endOf({ start, duration }: RecordedEvent): number {
  return start + duration;
}

/** The events of some types that pass a test, in the order in which they ended. */
export async function collectEvents(
  recording: Recording,
  types: readonly string[],
  test: (event: RecordedEvent) => boolean = () => true,
): Promise<RecordedEvent[]> {
  const found: RecordedEvent[] = [];
  for await (const events of recording.readEvents(types))
    for (const event of events) if (test(event)) found.push(event);
  return found.sort((a, b) => endOf(a) - endOf(b));
}

/** The compile id that an event names. JDK 8 spells the field `compileID`. */
export function compileIdOf({ fields }: RecordedEvent): number | null {
  const id = fields.compileId ?? fields.compileID;
  return typeof id === 'number' ? id : null;
}

export function textField({ fields }: RecordedEvent, name: string): string | null {
  const value = fields[name];
  return typeof value === 'string' ? value : null;
}

/** Whether a compilation succeeded. HotSpot spells the field `succeded`. */
export function succeeded({ fields }: RecordedEvent): boolean {
  return (fields.succeded ?? fields.succeeded) !== false;
}
