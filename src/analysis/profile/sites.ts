// The places in the code that events point at: locks on value-based classes, allocations, and traps that fired.
import type { NodeClass } from '../../dialect/node-classes.ts';
import { dialectOf } from '../../dialect/registry.ts';
import type { Compilation } from '../../model/dump.ts';
import type { NodeRow } from '../../model/phase.ts';
import { ALLOCATION_TYPES, type RecordedEvent, type RecordedThread, type StackFrame } from '../../model/recording.ts';
import type { NodePositions } from './node-positions.ts';
import { EVENT_TYPES, textField } from './recorded-events.ts';

export type SiteKind = 'valueBasedLock' | 'allocation' | 'deoptimization';

/** The types of the events of each kind of site, and the class of the nodes that are marked for it. */
export const SITE_KINDS: Readonly<Record<SiteKind, { types: readonly string[]; nodeClass: NodeClass }>> = {
  valueBasedLock: { types: [EVENT_TYPES.valueBased], nodeClass: 'lock' },
  allocation: { types: ALLOCATION_TYPES, nodeClass: 'allocation' },
  deoptimization: { types: [EVENT_TYPES.deoptimization], nodeClass: 'trap' },
};

export function siteKindOf(type: string): SiteKind | undefined {
  return (Object.keys(SITE_KINDS) as SiteKind[]).find((kind) => SITE_KINDS[kind].types.includes(type));
}

/** Where in a dump an event was. */
export interface EventPlace {
  readonly compilation: Compilation;
  /** The top Java frame and its callers, as far as the compiled method. */
  readonly path: readonly StackFrame[];
}

/** Events of one kind at one place, about one class or for one reason. */
export interface Site {
  readonly kind: SiteKind;
  /** The class that was locked or allocated, or the reason of the trap. */
  readonly subject: string;
  /** What the JVM did about a trap. */
  readonly action: string | null;
  /** The whole stack of the first event, from its top Java frame. It is empty if the site is unknown. */
  readonly stack: readonly StackFrame[];
  /** Why the site is unknown. */
  readonly unknownBecause: string | null;
  /** Only locks are told apart by thread. */
  readonly thread: RecordedThread | null;
  /** Of the code that trapped. */
  readonly compileId: number | null;
  readonly place: EventPlace | null;
  readonly count: number;
  /** How many bytes the allocation samples stand for. */
  readonly bytes: number;
}

export function subjectOf(event: RecordedEvent): string {
  return textField(event, 'valueBasedClass') ?? textField(event, 'objectClass') ?? textField(event, 'reason') ?? '';
}

/** Whether a stack is that of a virtual thread's carrier, which older JDKs log in place of the thread's own. */
export function isCarrierStack(stack: readonly StackFrame[]): boolean {
  return stack.at(0)?.method.className === 'jdk.internal.vm.Continuation';
}

/** The nodes that an event is about: for a site its lock, allocation or trap, and otherwise all at its position. */
export function nodesOfEvent(
  nodes: NodePositions,
  path: readonly StackFrame[],
  kind?: SiteKind,
  subject?: string,
): NodeRow[] {
  const { phase } = nodes;
  const rows = nodes.nodesAt(path);
  if (!kind) return rows;
  const { classes } = dialectOf(phase);
  const ofClass = rows.filter((row) => classes.classesOf(phase, row).includes(SITE_KINDS[kind].nodeClass));
  return kind === 'deoptimization' ? ofClass.filter((row) => classes.trapReasonOf(phase, row) === subject) : ofClass;
}

export function nodesOfSite(nodes: NodePositions, { place, kind, subject }: Site): NodeRow[] {
  return nodesOfEvent(nodes, place?.path ?? [], kind, subject);
}

/** The name of the node property that marks each kind of site. */
export const SITE_PROPERTIES: Readonly<Record<SiteKind, string>> = {
  valueBasedLock: 'value_based_locks',
  allocation: 'allocation_samples',
  deoptimization: 'deoptimizations',
};

/** A line for a marked node, such as `deoptimized 3×: unstable_if, reinterpret`. */
export function describeMark({ kind, subject, action, count }: Site): string {
  if (kind === 'deoptimization') return `deoptimized ${count}×: ${subject}, ${action}`;
  return kind === 'allocation' ? `sampled ${count}×: new ${subject}` : `locked ${count}×: value-based ${subject}`;
}

export function describeThread(thread: RecordedThread | null): string {
  const name = thread?.name ?? (thread?.id ? `thread ${thread.id}` : 'unnamed thread');
  return thread?.virtual ? `${name} (virtual)` : name;
}
