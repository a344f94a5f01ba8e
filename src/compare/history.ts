import type { Origin } from '../dialect/comparison.ts';
import type { Dialect } from '../dialect/dialect.ts';
import type { Compilation } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';
import { idxOf } from '../model/node-index.ts';
import { buildPhase, type NodeId, type NodeRow, type Phase } from '../model/phase.ts';
import { inputChanges, propertyChanges, type InputChange, type PropertyChange } from './changes.ts';
import type { Pairing } from '../graph/pairing.ts';
import { isKnownToBeMissing } from './compare.ts';
import type { CompareOptions } from './difference.ts';
import { findReplacements } from './replacement.ts';

/** A node in the phase at a position. */
export interface PastNode {
  readonly phase: number;
  readonly id: NodeId;
  readonly idx: string;
  readonly opcode: string;
}

export interface HistoryEvent {
  /** The position of the first phase that shows the event. */
  readonly phase: number;
  readonly kind: 'created' | 'rewired' | 'changed' | 'replaces' | 'replaced' | 'removed';
  /** The node in that phase; for one that is replaced or removed, in the phase before. */
  readonly node: PastNode;
  /** For `created`: the node that it was made from, where the dump tells. */
  readonly origin?: PastNode & Pick<Origin, 'property'>;
  /** The nodes of the phase before whose place it took: for `created`, and for `replaces` where it was there already. */
  readonly replaces?: readonly PastNode[];
  /** For `replaced`. */
  readonly replacement?: PastNode;
  /** For `rewired`. */
  readonly inputs?: readonly InputChange[];
  /** For `changed`. */
  readonly properties?: readonly PropertyChange[];
}

/** One node from the phase before `position` to the phase at it. */
interface Step {
  readonly position: number;
  readonly pairing: Pairing;
  readonly old: NodeRow | undefined;
  readonly now: NodeRow | undefined;
}

const NOTHING = buildPhase([], { name: '', edges: [] });

function link(position: number, phase: Phase, row: NodeRow): PastNode {
  return { phase: position, id: phase.ids[row], idx: idxOf(phase, row), opcode: phase.opcode(row) };
}

/** The nodes that went in this step, and whose users take this one instead. */
function predecessors(dialect: Dialect, { position, pairing }: Step, row: NodeRow): PastNode[] {
  return findReplacements(dialect, pairing).flatMap(([old, now]) =>
    now === row ? link(position - 1, pairing.before, old) : [],
  );
}

function creation(dialect: Dialect, step: Step, row: NodeRow): HistoryEvent {
  const { position, pairing } = step;
  const replaces = predecessors(dialect, step, row);
  const event = {
    phase: position,
    kind: 'created',
    node: link(position, pairing.after, row),
    ...(replaces.length > 0 && { replaces }),
  } as const;
  const origin = dialect.comparison.originOf(pairing, row);
  if (!origin) return event;
  const source = link(origin.side === 'before' ? position - 1 : position, pairing[origin.side], origin.row);
  return { ...event, origin: { ...source, property: origin.property } };
}

function ending(dialect: Dialect, { position, pairing }: Step, row: NodeRow): HistoryEvent {
  const node = link(position - 1, pairing.before, row);
  const successor = new Map(findReplacements(dialect, pairing)).get(row);
  if (successor === undefined) return { phase: position, kind: 'removed', node };
  return { phase: position, kind: 'replaced', node, replacement: link(position, pairing.after, successor) };
}

function eventsOf(dialect: Dialect, step: Step, bookkeeping: boolean): HistoryEvent[] {
  const { position: phase, pairing, old, now } = step;
  if (old === undefined) return now === undefined ? [] : [creation(dialect, step, now)];
  if (now === undefined) return [ending(dialect, step, old)];
  const node = link(phase, pairing.after, now);
  const inputs = inputChanges(pairing, old, now);
  const properties = propertyChanges(dialect, pairing, old, now, false).filter(
    (one) => bookkeeping || !one.bookkeeping,
  );
  const events: HistoryEvent[] = [];
  if (inputs.length > 0) events.push({ phase, kind: 'rewired', node, inputs });
  if (properties.length > 0) events.push({ phase, kind: 'changed', node, properties });
  const replaces = predecessors(dialect, step, now);
  if (replaces.length > 0) events.push({ phase, kind: 'replaces', node, replaces });
  return events;
}

/** Whether a node comes or goes in this step only because one side is a fragment that does not reach it. */
function liesBeyondFragment({ pairing, old, now }: Step): boolean {
  if (old === undefined) return now !== undefined && !isKnownToBeMissing(pairing, 'after', now);
  return now === undefined && !isKnownToBeMissing(pairing, 'before', old);
}

/** Walks to one end of the compilation. A dump shows only what is connected, so a node that went may come back. */
async function* walk(
  dialect: Dialect,
  compilation: Compilation,
  start: number,
  first: NodeRow,
  direction: 1 | -1,
): AsyncGenerator<Step> {
  const { pairByIdentity, pairWithinRun } = dialect.comparison;
  let phase = await compilation.readPhase(start);
  let row: NodeRow | undefined = first;
  let lastSeen = { phase, row: first };
  for (
    let position = start + direction;
    position >= 0 && position <= compilation.phases.length;
    position += direction
  ) {
    const next = position === 0 ? NOTHING : await compilation.readPhase(position);
    let nextRow: NodeRow | undefined =
      row === undefined ? pairByIdentity(lastSeen.phase, next).forward(lastSeen.row) : undefined;
    if (row !== undefined || nextRow !== undefined) {
      const pairing = direction > 0 ? pairWithinRun(phase, next) : pairWithinRun(next, phase);
      if (row !== undefined) nextRow = direction > 0 ? pairing.forward(row) : pairing.backward(row);
      yield direction > 0
        ? { position, pairing, old: row, now: nextRow }
        : { position: position + 1, pairing, old: nextRow, now: row };
    }
    phase = next;
    row = nextRow;
    if (row !== undefined) lastSeen = { phase, row };
  }
}

/** All that happened to a node of the phase at `position`, from its creation to its end, after the past of the node that it replaced. */
export async function history(
  dialect: Dialect,
  compilation: Compilation,
  position: number,
  id: NodeId,
  { bookkeeping = false }: Pick<CompareOptions, 'bookkeeping'> = {},
): Promise<HistoryEvent[]> {
  const phase = await compilation.readPhase(position);
  const row = phase.rowOf(id);
  if (row === undefined) throw new IdealscopeError(`${phase.name} has no node with id ${id}.`);
  const eventsAlong = async (steps: AsyncIterable<Step>): Promise<HistoryEvent[]> => {
    const events: HistoryEvent[] = [];
    let last: Step | undefined;
    for await (last of steps) if (!liesBeyondFragment(last)) events.push(...eventsOf(dialect, last, bookkeeping));
    // The walk back ends where the node is first seen, and a history starts there in any case.
    if (last && last.position <= position && liesBeyondFragment(last))
      events.push(...eventsOf(dialect, last, bookkeeping));
    return events.sort((a, b) => a.phase - b.phase);
  };
  const events = await eventsAlong(walk(dialect, compilation, position, row, -1));
  // Each predecessor is in an earlier phase than the node that replaced it, so this ends.
  for (let earlier; (earlier = closestPredecessor(events[0]));) {
    const itsRow = (await compilation.readPhase(earlier.phase)).rowOf(earlier.id) as NodeRow;
    events.unshift(...(await eventsAlong(walk(dialect, compilation, earlier.phase, itsRow, -1))));
  }
  return [...events, ...(await eventsAlong(walk(dialect, compilation, position, row, 1)))];
}

/** Of the nodes that a new node replaced, the one that it was made from, or else one with its opcode, or the first. */
function closestPredecessor({ node, origin, replaces = [] }: HistoryEvent): PastNode | undefined {
  return (
    replaces.find(({ id }) => id === origin?.id) ??
    replaces.find(({ opcode }) => opcode === node.opcode) ??
    replaces.at(0)
  );
}
