import type { RecordedEvent, Recording, StackFrame, StackId } from '../../model/recording.ts';
import { describeStackFrame, isJavaFrame } from './frames.ts';
import { addTo } from './hot-spots.ts';
import { javaClassName } from './method-names.ts';
import type { PlaceAt, StackPlacer } from './place-stack.ts';
import { compileIdOf, EVENT_TYPES, textField } from './recorded-events.ts';
import { type EventPlace, isCarrierStack, type Site, subjectOf } from './sites.ts';

const CARRIER_ONLY = "the JVM gave only the stack of the virtual thread's carrier, as older JDKs do";

type Occurrence = Omit<Site, 'unknownBecause'>;

/** Gathers the events of locks, allocations and traps by their sites, the most frequent first. */
export async function listSites(
  recording: Recording,
  placer: StackPlacer,
  placeEvent: (event: RecordedEvent) => Promise<EventPlace | null>,
): Promise<Site[]> {
  const sites = new Map<string, Site & { count: number; bytes: number }>();
  const pathTexts = new WeakMap<readonly StackFrame[], string>();
  const textOf = (path: readonly StackFrame[], depth: number): string => {
    if (!pathTexts.has(path)) pathTexts.set(path, path.slice(0, depth).map(describeStackFrame).join(' '));
    return pathTexts.get(path) ?? '';
  };
  function add(occurrence: Occurrence): void {
    const { kind, subject, action, compileId, thread, place, stack } = occurrence;
    const where = place ? `${place.compilation.position} ${textOf(place.path, Infinity)}` : textOf(stack, 1);
    const key = JSON.stringify([kind, subject, action, compileId, thread, where]);
    const known = sites.get(key);
    if (known) {
      known.count += occurrence.count;
      known.bytes += occurrence.bytes;
    } else if (kind === 'valueBasedLock' && isCarrierStack(stack)) {
      sites.set(key, { ...occurrence, stack: [], unknownBecause: CARRIER_ONLY });
    } else {
      sites.set(key, { ...occurrence, unknownBecause: stack.length > 0 ? null : 'its stack was not recorded' });
    }
  }

  const stacks = new Map<StackId, readonly StackFrame[]>();
  for await (const events of recording.readEvents([EVENT_TYPES.valueBased, EVENT_TYPES.deoptimization])) {
    for (const event of events) {
      const stack = stacks.get(event.stack) ?? stackOfEvent(recording, event);
      if (event.stack) stacks.set(event.stack, stack);
      const isLock = event.type === EVENT_TYPES.valueBased;
      add({
        kind: isLock ? 'valueBasedLock' : 'deoptimization',
        subject: subjectOf(event),
        action: textField(event, 'action'),
        compileId: compileIdOf(event),
        thread: isLock ? event.thread : null,
        place: isLock && isCarrierStack(stack) ? null : await placeEvent(event),
        stack,
        count: 1,
        bytes: 0,
      });
    }
  }
  for (const allocation of await placeAllocations(recording, placer)) add(allocation);
  return [...sites.values()].sort((a, b) => b.count - a.count);
}

/** Divides each group of allocation samples among the places that its stack had at their times. */
async function placeAllocations(recording: Recording, placer: StackPlacer): Promise<Occurrence[]> {
  const { groups } = recording.allocations;
  const tallies: { readonly placeAt: PlaceAt; readonly counts: Map<EventPlace | string, number> }[] = [];
  for (const { stack } of groups) {
    tallies.push({ placeAt: await placer.placeSite(recording.framesOf(stack)), counts: new Map() });
  }
  recording.allocations.forEach((group, time) => addTo(tallies[group].counts, tallies[group].placeAt(time), 1));
  return groups.flatMap((group, index) =>
    [...tallies[index].counts].map(([place, count]) => ({
      ...({
        kind: 'allocation',
        subject: javaClassName(group.className ?? ''),
        action: null,
        compileId: null,
        thread: null,
      } as const),
      place: typeof place === 'string' ? null : place,
      stack: fromTopJavaFrame(recording.framesOf(group.stack)),
      count,
      bytes: Math.round((group.bytes * count) / group.count),
    })),
  );
}

function fromTopJavaFrame(frames: readonly StackFrame[]): StackFrame[] {
  return frames.slice(Math.max(0, frames.findIndex(isJavaFrame)));
}

/** A deoptimization has its position in its fields too, in case it has no stack. */
function stackOfEvent(recording: Recording, { stack, methods: { method }, fields }: RecordedEvent): StackFrame[] {
  const frames = recording.framesOf(stack);
  if (frames.length > 0 || !method) return fromTopJavaFrame(frames);
  return [{ method, bci: Number(fields.bci), line: Number(fields.lineNumber) || null, type: null }];
}
