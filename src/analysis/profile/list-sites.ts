import type { RecordedEvent, Recording, StackFrame, StackId } from '../../model/recording.ts';
import { describeStackFrame, isJavaFrame } from './frames.ts';
import { compileIdOf, textField } from './recorded-events.ts';
import { bytesOf, type EventPlace, isCarrierStack, type Site, SITE_KINDS, siteKindOf, subjectOf } from './sites.ts';

const CARRIER_ONLY = "the JVM gave only the stack of the virtual thread's carrier, as older JDKs do";

/** Gathers the events of locks, allocations and traps by their sites, the most frequent first. */
export async function listSites(
  recording: Recording,
  placeEvent: (event: RecordedEvent) => Promise<EventPlace | null>,
): Promise<Site[]> {
  const sites = new Map<string, Site & { count: number; bytes: number }>();
  const stacks = new Map<StackId, readonly StackFrame[]>();
  const pathTexts = new WeakMap<readonly StackFrame[], string>();
  const textOf = (path: readonly StackFrame[], depth: number): string => {
    if (!pathTexts.has(path)) pathTexts.set(path, path.slice(0, depth).map(describeStackFrame).join(' '));
    return pathTexts.get(path) ?? '';
  };
  for await (const events of recording.readEvents(Object.values(SITE_KINDS).flatMap(({ types }) => types))) {
    for (const event of events) {
      const kind = siteKindOf(event.type);
      if (!kind) continue;
      const frames = stacks.get(event.stack) ?? javaFramesOf(recording, event);
      if (event.stack) stacks.set(event.stack, frames);
      const isCarrier = kind === 'valueBasedLock' && isCarrierStack(frames);
      const unknownBecause = isCarrier ? CARRIER_ONLY : frames.length === 0 ? 'its stack was not recorded' : null;
      const place = isCarrier ? null : await placeEvent(event);
      const thread = kind === 'valueBasedLock' ? event.thread : null;
      const facts = {
        kind,
        subject: subjectOf(event),
        action: textField(event, 'action'),
        compileId: compileIdOf(event),
      };
      const where = place ? `${place.compilation.position} ${textOf(place.path, Infinity)}` : textOf(frames, 1);
      const key = `${kind} ${facts.subject} ${facts.action} ${facts.compileId} ${thread && JSON.stringify(thread)} ${where}`;
      let site = sites.get(key);
      if (!site) {
        site = { ...facts, stack: isCarrier ? [] : frames, unknownBecause, thread, place, count: 0, bytes: 0 };
        sites.set(key, site);
      }
      site.count++;
      site.bytes += bytesOf(event);
    }
  }
  return [...sites.values()].sort((a, b) => b.count - a.count);
}

/** An event's stack from its top Java frame. A deoptimization has its position in its fields too. */
function javaFramesOf(recording: Recording, { stack, methods: { method }, fields }: RecordedEvent): StackFrame[] {
  const frames = recording.framesOf(stack);
  if (frames.length > 0 || !method) return frames.slice(Math.max(0, frames.findIndex(isJavaFrame)));
  return [{ method, bci: Number(fields.bci), line: Number(fields.lineNumber) || null, type: null }];
}
