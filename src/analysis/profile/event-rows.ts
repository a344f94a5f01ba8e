// A recording's events as the explorer lists them.
import type { RecordedEvent } from '../../model/recording.ts';
import { oneLine } from '../../model/text.ts';
import type { CompilationKey, NodeRef, PhaseRef } from '../../workspace/tab-state.ts';
import type { OpenFiles } from '../open-files.ts';
import type { CompilationWork } from './compiler-work.ts';
import { describeFields, locateEvents } from './events.ts';
import type { Profile } from './profile.ts';
import { collectEvents, endOf, INTERNAL_TYPES } from './recorded-events.ts';
import { describePlace, reportFrame } from './report.ts';
import { describeThread } from './sites.ts';

export interface RecordedEventRow extends Pick<RecordedEvent, 'type' | 'start' | 'duration'> {
  readonly thread: string | null;
  /** Its fields, and then its top frame. */
  readonly details: readonly string[];
  /** Of a `jdk.Value`. */
  readonly value: number | null;
  readonly place: PhaseRef | null;
  /** The compiler's own phase at that time. */
  readonly step: string | null;
  readonly nodes: readonly NodeRef[];
}

/** The explorer lists this many events of a type. The command `events` prints all. */
export const MOST_EVENTS = 5000;

async function rowsOf(
  files: OpenFiles,
  profile: Profile,
  events: readonly RecordedEvent[],
): Promise<RecordedEventRow[]> {
  const located = await locateEvents(profile, events, ({ phases }) => phases.length || null);
  return located.map(({ event, stack, compilation, phase, step, nodes }) => {
    const { type, start, duration, thread, fields } = event;
    const key = compilation?.phases.length ? files.keyOf(compilation) : null;
    const place = key === null ? null : { compilation: key, phase: phase ?? compilation?.phases.length ?? 1 };
    const top = stack.slice(0, 1).map((frame) => `at ${describePlace(reportFrame(frame))}`);
    return {
      ...{ type: oneLine(type), start, duration, place },
      thread: thread && oneLine(describeThread(thread)),
      details: [...describeFields(fields), ...top].map(oneLine),
      value: type === 'jdk.Value' ? Number(fields.value) : null,
      step: step && oneLine(step),
      nodes: place ? nodes.map((id) => ({ ...place, id })) : [],
    };
  });
}

/** The first events of a type, in the order in which they ended. */
export async function eventsOfType(files: OpenFiles, type: string): Promise<RecordedEventRow[]> {
  const { profile } = files;
  if (!profile) return [];
  let events: RecordedEvent[] = [];
  for await (const batch of profile.recording.readEvents([type])) {
    events = events.concat(batch);
    if (events.length >= MOST_EVENTS) break;
  }
  return rowsOf(files, profile, events.sort((a, b) => endOf(a) - endOf(b)).slice(0, MOST_EVENTS));
}

const internalEventsOf = new WeakMap<Profile, Promise<RecordedEvent[]>>();

/** HotSpot's internal events that were committed during a compilation, or with null those of the whole recording. */
export async function internalEvents(files: OpenFiles, key: CompilationKey | null): Promise<RecordedEventRow[]> {
  const { profile } = files;
  if (!profile) return [];
  const all = internalEventsOf.get(profile) ?? collectEvents(profile.recording, INTERNAL_TYPES);
  internalEventsOf.set(profile, all);
  const work = await profile.compilerWork();
  const compilation = key === null ? null : files.compilation(key);
  const own = (await all).filter((event) => !compilation || work.momentOf(event)?.compilation === compilation);
  return rowsOf(files, profile, own.slice(0, MOST_EVENTS));
}

export interface PhaseTimes extends Pick<CompilationWork, 'compileTime' | 'phaseTimes' | 'failure'> {
  /** For each phase, how many internal events were committed since the one before it. */
  readonly eventCounts: readonly number[];
}

export async function phaseTimes(files: OpenFiles, key: CompilationKey): Promise<PhaseTimes | null> {
  const work = (await files.profile?.compilerWork())?.workOf(files.compilation(key));
  if (!work) return null;
  const eventCounts = work.phaseTimes.map(() => 0);
  for (const { place } of await internalEvents(files, key)) if (place) eventCounts[place.phase - 1]++;
  const { compileTime, failure } = work;
  return { compileTime, phaseTimes: work.phaseTimes, failure: failure && oneLine(failure), eventCounts };
}
