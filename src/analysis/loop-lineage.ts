import type { Dialect } from '../dialect/dialect.ts';
import type { Loop } from '../dialect/loops.ts';
import type { Pairing } from '../graph/pairing.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';

/** How the loops of a phase come from those of the phase before it. */
export interface LoopStep {
  readonly pairing: Pairing;
  /** For each later loop, the earlier one that it is or that it was copied from. */
  readonly sources: ReadonlyMap<Loop, Loop>;
  /** Of the loops that come from an earlier one, the one that does its work from then on. */
  successorOf(loop: Loop): Loop | undefined;
}

/** Copies of copies may be made between two phases, but not without end. */
const MOST_GENERATIONS = 16;

export function stepBetween(dialect: Dialect, before: Phase, after: Phase): LoopStep {
  const pairing = dialect.comparison.pairWithinRun(before, after);
  const earlierTree = dialect.loopsOf(before);
  const earlierNodeOf = (start: NodeRow): NodeRow | undefined => {
    for (let row = start, generation = 0; generation < MOST_GENERATIONS; generation++) {
      const same = pairing.backward(row);
      const origin = same === undefined ? dialect.comparison.originOf(pairing, row) : undefined;
      if (origin?.side !== 'after') return same ?? origin?.row;
      row = origin.row;
    }
    return undefined;
  };
  // Unrolling gives a loop a new head, so where the head does not tell, the body does.
  const sourceOf = (loop: Loop): Loop | undefined => {
    const head = earlierNodeOf(loop.head);
    const headed = head === undefined ? null : earlierTree.loopOf(head);
    const isOuter = loop.kind === 'strip-mined outer';
    if (headed && headed.head === head && (headed.kind === 'strip-mined outer') === isOuter) return headed;
    if (isOuter) return undefined;
    return mostFrequent(loop.ownNodes.flatMap((row) => earlierNodeOf(row) ?? []).map((row) => earlierTree.loopOf(row)));
  };

  // Older JDKs do not say where a copy comes from, but a pre or a post loop has the position of its original.
  const positionOf = (phase: Phase, { head }: Loop): string => JSON.stringify(dialect.positions.framesOf(phase, head));
  const sourceByPosition = (loop: Loop): Loop | undefined => {
    const position = positionOf(after, loop);
    const originals = earlierTree.loops.filter(
      (old) => old.children.length === 0 && (old.role ?? 'main') === 'main' && positionOf(before, old) === position,
    );
    return originals.length === 1 && position !== '[]' ? originals[0] : undefined;
  };

  const sources = new Map<Loop, Loop>();
  for (const loop of dialect.loopsOf(after).loops) {
    const source = sourceOf(loop) ?? (loop.role === null ? undefined : sourceByPosition(loop));
    if (source) sources.set(loop, source);
  }
  const successorOf = (old: Loop): Loop | undefined => {
    const family = [...sources].flatMap(([loop, source]) => (source === old ? [loop] : []));
    const kept = ({ ownNodes }: Loop): number => ownNodes.filter((row) => pairing.backward(row) !== undefined).length;
    const keepsRole = family.filter(({ role }) => role === (old.role ?? 'main'));
    return (keepsRole.length > 0 ? keepsRole : family).sort((one, other) => kept(other) - kept(one)).at(0);
  };
  return { pairing, sources, successorOf };
}

/**
 * For those of some nodes of the phase at `from` that are the heads of loops: the head of the same loop in the phase at
 * `to`, which may be earlier. A loop outlasts its head, which the compiler replaces as it reshapes the loop.
 */
export async function followLoopHeads(
  dialect: Dialect,
  compilation: Compilation,
  from: number,
  to: number,
  ids: readonly NodeId[],
): Promise<Map<NodeId, NodeId>> {
  const found = new Map<NodeId, NodeId>();
  const source = await compilation.readPhase(from);
  const loops = dialect.loopsOf(source).loops.filter(({ head }) => ids.includes(source.ids[head]));
  if (loops.length === 0) return found;
  const target = await compilation.readPhase(to);
  const step = from < to ? stepBetween(dialect, source, target) : stepBetween(dialect, target, source);
  for (const loop of loops) {
    const other = from < to ? step.successorOf(loop) : step.sources.get(loop);
    if (other) found.set(source.ids[loop.head], target.ids[other.head]);
  }
  const lost = loops.map(({ head }) => source.ids[head]).filter((id) => !found.has(id));
  if (lost.length === 0 || Math.abs(to - from) <= 1) return found;

  // Two distant phases may share none of a loop's nodes, and then a phase halfway between them links the two.
  const middle = (from + to) >> 1;
  const first = await followLoopHeads(dialect, compilation, from, middle, lost);
  const second = await followLoopHeads(dialect, compilation, middle, to, [...first.values()]);
  for (const [id, halfway] of first) {
    const end = second.get(halfway);
    if (end !== undefined) found.set(id, end);
  }
  return found;
}

function mostFrequent(loops: readonly (Loop | null)[]): Loop | undefined {
  const votes = new Map<Loop, number>();
  for (const loop of loops) if (loop) votes.set(loop, (votes.get(loop) ?? 0) + 1);
  return [...votes].sort(([, one], [, other]) => other - one).at(0)?.[0];
}
