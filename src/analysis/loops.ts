import type { VectorCount } from '../dialect/loop-text.ts';
import {
  type Loop,
  type LoopBound,
  type LoopKind,
  type LoopRole,
  loopsWithin,
  nodesOfLoop,
  type VectorObstacle,
} from '../dialect/loops.ts';
import type { NodeClass, NodeCounts } from '../dialect/node-classes.ts';
import type { NodePosition } from '../dialect/phase-positions.ts';
import { type SampleShare, samplesIn } from '../dialect/sample-shares.ts';
import { idxOf } from '../model/node-index.ts';
import { isPartial } from '../model/partial-phase.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import type { NodeRef } from '../workspace/tab-state.ts';
import type { LoadedPhase, NodeLink } from './loaded-phase.ts';
import { loopPositionsIn } from './loop-positions.ts';
import type { ShownGraph } from './shown-graph.ts';

/** Where a loop's counter starts or ends: a node, a constant, or both. */
export interface BoundLink {
  readonly node: NodeLink | null;
  readonly constant: string | null;
}

export interface ObstacleLink extends Pick<VectorObstacle, 'kind' | 'text'> {
  readonly node: NodeLink;
}

/** All that is told about one loop. What the graph does not tell is null. */
export interface LoopDescription {
  readonly head: NodeLink;
  /** The `idx` of the head, by which the loop is known. */
  readonly idx: string;
  readonly parent: NodeId | null;
  readonly depth: number;
  readonly kind: LoopKind;
  readonly role: LoopRole | null;
  readonly start: BoundLink | null;
  readonly limit: BoundLink | null;
  readonly stride: number | null;
  /** Whether nothing leaves the loop. A part of a graph does not tell. */
  readonly endless: boolean | null;
  readonly position: NodePosition;
  /** The body, with that of each inner loop. */
  readonly nodes: readonly NodeId[];
  readonly counts: Readonly<NodeCounts>;
  readonly vectors: readonly VectorCount[];
  /** The likely causes for which the loop is scalar. They are inferred, and null where the question does not arise. */
  readonly vectorObstacles: readonly ObstacleLink[] | null;
  /** How many traps the loop branches to, by reason. */
  readonly trapReasons: ReadonlyMap<string, number>;
  /** The body's part of a recording's samples; null without a recording. */
  readonly samples: SampleShare | null;
}

/** The loops of a phase, each followed by those inside it. */
export async function describeLoops(loaded: LoadedPhase): Promise<LoopDescription[]> {
  const { phase, dialect } = loaded;
  const tree = dialect.loopsOf(phase);
  const { loops } = tree;
  if (loops.length === 0) return [];
  const positionOfLoop = await loopPositionsIn(loaded);
  const isWhole = !isPartial(phase);
  const linkOf = (bound: LoopBound | null): BoundLink | null =>
    bound && { node: bound.row === null ? null : loaded.link(bound.row), constant: bound.constant };
  const obstaclesOf = (loop: Loop): ObstacleLink[] | null =>
    tree.vectorObstaclesOf(loop)?.map(({ kind, text, row }) => ({ kind, text, node: loaded.link(row) })) ?? null;
  return loops.map((loop) => ({
    head: loaded.link(loop.head),
    idx: idxOf(phase, loop.head),
    parent: loop.parent && phase.ids[loop.parent.head],
    depth: loop.depth,
    kind: loop.kind,
    role: loop.role,
    start: linkOf(loop.start),
    limit: linkOf(loop.limit),
    stride: loop.stride,
    endless: isWhole ? tree.isEndless(loop) : null,
    position: positionOfLoop(loop),
    nodes: nodesOfLoop(loop).map((row) => phase.ids[row]),
    counts: loop.counts,
    samples: samplesIn(loaded.annotated, nodesOfLoop(loop)) ?? null,
    vectors: vectorsOf(loaded, loop),
    vectorObstacles: isWhole ? obstaclesOf(loop) : null,
    trapReasons: tally(trapsOf(loop).map((trap) => dialect.classes.trapReasonOf(phase, trap) ?? 'unknown')),
  }));
}

function trapsOf(loop: Loop): NodeRow[] {
  return loopsWithin(loop).flatMap(({ ownTraps }) => ownTraps);
}

function tally(values: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function vectorsOf({ phase, dialect: { classes } }: LoadedPhase, loop: Loop): VectorCount[] {
  if (loop.counts.vectors === 0) return [];
  const found = new Map<string, VectorCount>();
  for (const row of nodesOfLoop(loop)) {
    const own = classes.classesOf(phase, row);
    if (!own.includes('vector')) continue;
    const operation = own.includes('store') ? 'store' : own.includes('load') ? 'load' : 'operation';
    const type = classes.vectorTypeOf(phase, row) ?? null;
    const key = `${operation} ${type}`;
    found.set(key, { operation, type, count: (found.get(key)?.count ?? 0) + 1 });
  }
  return [...found].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, count]) => count);
}

/** The loops of the phase on view. */
export async function loops({ now }: ShownGraph): Promise<{ loops: LoopDescription[]; note: string | null }> {
  const found = await describeLoops(now);
  return { loops: found, note: noteOnLoops(now.phase, found.length) };
}

/** What a list of a phase's loops does not say by itself: that there are none, or that the rest is unknown. */
export function noteOnLoops(phase: Phase, found: number): string | null {
  if (!isPartial(phase)) return found === 0 ? 'This phase has no loops.' : null;
  return found === 0
    ? 'This is only a part of a graph. It holds no whole loop, and the rest is unknown.'
    : 'This is only a part of a graph. The rest is unknown, and may have more loops, or more nodes in these.';
}

/** The body of the innermost loop around a node, or those nodes of it that have a class. */
export async function nodesInLoop(shown: ShownGraph, ref: NodeRef, nodeClass?: NodeClass): Promise<NodeRef[]> {
  const { phase, dialect, ref: place } = shown.now;
  const row = phase.rowOf((await shown.idsOf([ref])).at(0) ?? '');
  const loop = row === undefined ? null : dialect.loopsOf(phase).countingLoopOf(row);
  if (!loop) return [];
  const members = nodeClass === 'trap' ? trapsOf(loop) : nodesOfLoop(loop);
  const chosen = members.filter((member) => !nodeClass || dialect.classes.classesOf(phase, member).includes(nodeClass));
  // The last node of a selection is the one that the inspector shows.
  chosen.sort((one, other) => Number(one === loop.head) - Number(other === loop.head));
  return chosen.map((member) => ({ ...place, id: phase.ids[member] }));
}
