import { dialectOf } from '../../dialect/registry.ts';
import type { Compilation } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import type { NodeId, NodeRow, Phase } from '../../model/phase.ts';
import type { Fields, RecordedEvent, Recording, StackFrame } from '../../model/recording.ts';
import { oneLine } from '../../model/text.ts';
import { type NodePositions, nodePositionsIn } from './node-positions.ts';
import type { Profile } from './profile.ts';
import { isCarrierStack, nodesOfEvent, siteKindOf, subjectOf } from './sites.ts';

/** An event, with its place in a dump as far as it has one. */
export interface LocatedEvent {
  readonly event: RecordedEvent;
  readonly stack: readonly StackFrame[];
  readonly compilation: Compilation | null;
  /** The position of the phase that `nodes` are in, or for a compiler's event of the first that was dumped after it. */
  readonly phase: number | null;
  /** The compiler's own phase at that time. */
  readonly step: string | null;
  readonly nodes: readonly NodeId[];
  /** How text calls each of `nodes`. */
  readonly labels: readonly string[];
}

/** The types of a recording that a user's choice names: in full, without their package, or with `*` for any text. */
export function typesNamed(recording: Recording, choice: string): string[] {
  const all = [...recording.eventCounts.keys()];
  if (all.includes(choice)) return [choice];
  const found = all.filter((type) => [type, type.slice(type.lastIndexOf('.') + 1)].some((name) => fits(name, choice)));
  // A full name may be of a type that simply never occurred.
  if (found.length > 0 || choice.includes('.')) return found;
  const listed = all.sort().map((type) => `\n  ${oneLine(type)}`);
  throw new IdealscopeError(
    `${oneLine(recording.name)} has no events of type "${oneLine(choice)}". It has:${listed.join('')}`,
  );
}

function fits(name: string, pattern: string): boolean {
  const text = name.toLowerCase();
  const [first, ...parts] = pattern.toLowerCase().split('*');
  const last = parts.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : Infinity;
  for (const part of parts) at = text.includes(part, at) ? text.indexOf(part, at) + part.length : Infinity;
  return at <= text.length - last.length && text.endsWith(last);
}

/** Finds the compilation, phase and nodes of events. `choosePhase` gives the position of the phase to find nodes in. */
export async function locateEvents(
  profile: Profile,
  events: readonly RecordedEvent[],
  choosePhase: (compilation: Compilation) => number | null,
): Promise<LocatedEvent[]> {
  const work = await profile.compilerWork();
  const phases = new Map<Compilation, NodePositions>();
  const stacks = new Map<number, readonly StackFrame[]>();
  const located: LocatedEvent[] = [];
  for (const event of events) {
    const stack = stacks.get(event.stack) ?? profile.recording.framesOf(event.stack);
    stacks.set(event.stack, stack);
    const kind = siteKindOf(event.type);
    const place = kind === 'valueBasedLock' && isCarrierStack(stack) ? null : await profile.placeEvent(event);
    if (!place) {
      const moment = kind ? null : work.momentOf(event);
      located.push({ event, stack, compilation: null, phase: null, step: null, nodes: [], labels: [], ...moment });
      continue;
    }
    const { compilation, path } = place;
    const position = choosePhase(compilation);
    const positions =
      position === null ? undefined : (phases.get(compilation) ?? (await nodePositionsIn(compilation, position)));
    if (positions) phases.set(compilation, positions);
    const found = positions && namesOf(positions.phase, nodesOfEvent(positions, path, kind, subjectOf(event)));
    located.push({ event, stack, compilation, phase: position, step: null, nodes: [], labels: [], ...found });
  }
  return located;
}

function namesOf(phase: Phase, rows: readonly NodeRow[]): Pick<LocatedEvent, 'nodes' | 'labels'> {
  return { nodes: rows.map((row) => phase.ids[row]), labels: rows.map((row) => dialectOf(phase).labelOf(phase, row)) };
}

/** A line for each field, such as `reason = unstable_if`. */
export function describeFields(fields: Fields): string[] {
  return Object.entries(fields).map(
    ([name, value]) => `${name} = ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
}
