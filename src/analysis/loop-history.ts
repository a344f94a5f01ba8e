import type { Dialect } from '../dialect/dialect.ts';
import { classCountText, loopTitle } from '../dialect/loop-text.ts';
import { commonLoop, type Loop, nodesOfLoop } from '../dialect/loops.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { idxOf, rowWithIdx } from '../model/node-index.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import type { NodeRef } from '../workspace/tab-state.ts';
import type { PhaseSource } from './loaded-phase.ts';
import { type LoopStep, stepBetween } from './loop-lineage.ts';

export type LoopChange =
  | 'found'
  | 'counted'
  | 'strip-mined'
  | 'peeled'
  | 'split'
  | 'unrolled'
  | 'vectorized'
  | 'range checks'
  | 'renamed'
  | 'removed';

/** Something that was done to a loop between one phase and the one before it. */
export interface LoopEvent {
  readonly phase: number;
  readonly title: string;
  readonly kind: LoopChange;
  /** The loop's head in that phase, or for a removed loop in the one before. */
  readonly head: NodeId;
  /** Such as `unrolled from stride 4 to 8`. */
  readonly text: string;
}

const UNROLLED = 'unrolled';

type Change = readonly [kind: LoopChange, text: string];

/** What was done to the innermost loop around a node, from the first phase that has it to the last. */
export async function loopHistory(compilation: Compilation, position: number, id: NodeId): Promise<LoopEvent[]> {
  const events: LoopEvent[] = [];
  for (const event of await eventsOf(compilation, position, id)) {
    // The stride changes only when the next phase has added up the steps, but it belongs with the unrolling.
    const unrolling = event.kind === 'unrolled' ? events.findLastIndex(({ text }) => text === UNROLLED) : -1;
    if (unrolling >= 0 && event.text !== UNROLLED) events[unrolling] = { ...events[unrolling], text: event.text };
    else events.push(event);
  }
  return events;
}

async function eventsOf(compilation: Compilation, position: number, id: NodeId): Promise<LoopEvent[]> {
  const dialect = dialectOf(compilation);
  const start = await compilation.readPhase(position);
  const row = start.rowOf(id);
  const chosen = row === undefined ? null : dialect.loopsOf(start).countingLoopOf(row);
  if (!chosen) return [];
  const eventsAt = (at: number, phase: Phase, { head }: Loop, changes: readonly Change[]): LoopEvent[] => {
    const title = oneLine(compilation.phases[at - 1].name);
    return changes.map(([kind, text]) => ({ phase: at, title, kind, head: phase.ids[head], text: oneLine(text) }));
  };

  const earlier: LoopEvent[][] = [];
  for (let at = position, phase = start, loop = chosen; ; at--) {
    const step = at > 1 ? stepBetween(dialect, await compilation.readPhase(at - 1), phase) : undefined;
    const source = step?.sources.get(loop);
    const changes: Change[] =
      step && source ? changesOf(dialect, step, source, loop) : [['found', `found as ${titleOf(phase, loop)}`]];
    earlier.push(eventsAt(at, phase, loop, changes));
    if (!step || !source) break;
    phase = step.pairing.before;
    loop = source;
  }

  const events = earlier.reverse().flat();
  for (let at = position + 1, phase = start, loop = chosen; at <= compilation.phases.length; at++) {
    const step = stepBetween(dialect, phase, await compilation.readPhase(at));
    const next = step.successorOf(loop);
    if (!next) {
      // A graph that the file cuts short may well have had the loop.
      const isCut = step.pairing.after.incomplete;
      return isCut
        ? events
        : [...events, ...eventsAt(at, phase, loop, [['removed', `${titleOf(phase, loop)} is gone`]])];
    }
    phase = step.pairing.after;
    events.push(...eventsAt(at, phase, next, changesOf(dialect, step, loop, next)));
    loop = next;
  }
  return events;
}

function titleOf(phase: Phase, loop: Loop): string {
  return loopTitle(loop, idxOf(phase, loop.head));
}

function changesOf(dialect: Dialect, step: LoopStep, old: Loop, now: Loop): Change[] {
  const { before, after } = step.pairing;
  const changes: Change[] = [];
  const family = [...step.sources].flatMap(([loop, source]) => (source === old ? [loop] : []));
  if (old.kind !== now.kind && now.kind.endsWith('counted')) changes.push(['counted', `made a ${now.kind} loop`]);
  if (now.parent?.kind === 'strip-mined outer' && old.parent?.kind !== 'strip-mined outer') {
    changes.push(['strip-mined', `strip-mined, with the outer loop ${idxOf(after, now.parent.head)}`]);
  }
  const peeling = peelingOf(dialect, step, old, now, family.length > 1);
  if (peeling) changes.push(['peeled', peeling]);
  if (family.length > 1) changes.push(['split', `split into ${family.map((loop) => titleOf(after, loop)).join(', ')}`]);
  // The post loop that a split leaves keeps the first stride, which an earlier phase may not have told.
  const stride = old.stride ?? family.findLast(({ role }) => role === 'post')?.stride ?? null;
  if (stride !== null && now.stride !== null && Math.abs(now.stride) > Math.abs(stride)) {
    changes.push(['unrolled', `unrolled from stride ${stride} to ${now.stride}`]);
  } else if (/^after.*unroll/i.test(after.name) && isNamedInTitle(dialect, step, old, now)) {
    changes.push(['unrolled', UNROLLED]);
  }
  const vectors = now.ownNodes.filter((row) => isVector(dialect, after, row));
  if (now.children.length === 0 && vectors.length > 0 && !old.ownNodes.some((row) => isVector(dialect, before, row))) {
    const types = new Set(vectors.flatMap((row) => dialect.classes.vectorTypeOf(after, row) ?? []));
    changes.push(['vectorized', `vectorized${types.size > 0 ? ` with ${[...types].join(', ')}` : ''}`]);
  }
  if (now.counts.rangeChecks < old.counts.rangeChecks) {
    const gone = classCountText('range-check', old.counts.rangeChecks - now.counts.rangeChecks);
    changes.push(['range checks', `${gone} taken out, ${now.counts.rangeChecks} left`]);
  }
  if (idxOf(before, old.head) !== idxOf(after, now.head)) {
    changes.push(['renamed', `is now ${titleOf(after, now)}`]);
  }
  return changes;
}

function isVector({ classes }: Dialect, phase: Phase, row: NodeRow): boolean {
  return classes.classesOf(phase, row).includes('vector');
}

function isNamedInTitle(dialect: Dialect, { pairing }: LoopStep, old: Loop, now: Loop): boolean {
  const named = rowWithIdx(pairing.after, dialect.nodeInTitle(pairing.after.name)?.idx);
  return named !== undefined && (named === now.head || pairing.backward(named) === old.head);
}

/** A phase's title may say that a loop was peeled. Otherwise it shows in copies of the body in front of the loop. */
function peelingOf(dialect: Dialect, step: LoopStep, old: Loop, now: Loop, wasSplit: boolean): string | null {
  const { pairing } = step;
  const { after } = pairing;
  if (/^after.*peel/i.test(after.name)) return isNamedInTitle(dialect, step, old, now) ? 'peeled' : null;
  const starts = [old, now].map(({ start }) => Number(start?.constant ?? NaN));
  if (old.stride !== null && starts[1] - starts[0] === old.stride) return 'peeled (inferred: it starts one turn later)';
  if (wasSplit || old.counts.stores + old.counts.calls === 0) return null;
  const body = new Set(nodesOfLoop(old));
  const tree = dialect.loopsOf(after);
  const isPeeledCopy = (row: NodeRow): boolean => {
    const loop = tree.loopOf(row);
    const isAround = loop !== now && commonLoop(loop, now) === loop;
    if (!isAround || pairing.backward(row) !== undefined) return false;
    if (!dialect.classes.classesOf(after, row).some((name) => name === 'store' || name === 'call')) return false;
    const origin = dialect.comparison.originOf(pairing, row);
    // A store that was only moved out of the loop leaves no original behind.
    return origin?.side === 'before' && body.has(origin.row) && pairing.forward(origin.row) !== undefined;
  };
  return after.rows.some(isPeeledCopy) ? 'peeled (inferred: a copy of its body stands outside it)' : null;
}

export async function* loopEvents(source: PhaseSource, ref: NodeRef): AsyncGenerator<LoopEvent> {
  yield* await loopHistory(source.compilation(ref.compilation), ref.phase, ref.id);
}
