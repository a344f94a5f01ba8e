import { usefulNodesOf } from '../src/dialect/c2/check/dead-code.ts';
import { controlGraphOf, isDeadRegion, isPhi } from '../src/dialect/c2/control.ts';
import { blocksOf } from '../src/dialect/c2/schedule.ts';
import { isUnreached } from '../src/graph/blocks.ts';
import { DominatorTree } from '../src/graph/dominators.ts';
import { regionOf } from '../src/dialect/c2/schedule/place-nodes.ts';
import type { Block, NodeId, NodeRow, Phase } from '../src/model/phase.ts';

function placesIn(blocks: readonly Block[]): Map<NodeId, { block: number; position: number }> {
  return new Map(blocks.flatMap(({ nodes }, block) => nodes.map((id, position) => [id, { block, position }] as const)));
}

/** How many of the control nodes and phis in C2's blocks share their estimated block with just the same others. */
export function groupedAlike(phase: Phase): { alike: number; all: number } {
  const { roles } = controlGraphOf(phase);
  const own = placesIn(phase.blocks);
  const fixed = phase.rows.filter((row) => roles[row] !== null || isPhi(phase, row));
  const counted = new Set(fixed.map((row) => phase.ids[row]).filter((id) => own.has(id)));
  const groupsOf = (blocks: readonly Block[]): NodeId[][] =>
    blocks.map(({ nodes }) => nodes.filter((id) => counted.has(id)).sort());
  const estimated = new Set(groupsOf(blocksOf(phase, { estimate: true }).blocks).map((ids) => ids.join()));
  const alike = groupsOf(phase.blocks).filter((ids) => estimated.has(ids.join()));
  return { alike: alike.flat().length, all: counted.size };
}

/** The edges whose definition does not come before its use on every path through the estimated blocks, dead code apart. */
export function usesNotDominated(phase: Phase): { from: NodeId; to: NodeId }[] {
  const { roles } = controlGraphOf(phase);
  const blocks = blocksOf(phase, { estimate: true }).blocks.filter((block) => !isUnreached(block));
  const numbers = new Map(blocks.map(({ name }, block) => [name, block]));
  const dominators = new DominatorTree(
    blocks.map(({ successors }) => successors.flatMap((name) => numbers.get(name) ?? [])),
  );
  const places = placesIn(blocks);

  /** What is pinned to an arm that leads straight into a region has a block between the two. */
  function liesOnEdge(block: number, branch: number, region: NodeRow): boolean {
    const { name, successors } = blocks[block];
    const merge = places.get(phase.ids[region]);
    return (
      blocks[branch].successors.includes(name) && merge !== undefined && successors.includes(blocks[merge.block].name)
    );
  }

  function holds(definition: NodeRow, user: NodeRow, index: number): boolean {
    // A phi uses its input at the end of the matching predecessor.
    const merge = index > 0 ? regionOf(phase, user) : null;
    const region = merge === null || isDeadRegion(phase, merge) ? null : merge;
    const point = region === null ? user : (phase.inputs(region)[index] ?? null);
    const needed = point === null ? undefined : places.get(phase.ids[point]);
    if (!needed || !places.has(phase.ids[user])) return true;
    const defined = places.get(phase.ids[definition]);
    if (!defined) return false;
    if (region !== null && liesOnEdge(defined.block, needed.block, region)) return true;
    if (!dominators.dominates(defined.block, needed.block)) return false;
    return region !== null || defined.block !== needed.block || defined.position < needed.position;
  }

  const useful = usefulNodesOf(phase);
  const merges = new Set(['root', 'start', 'region']);
  return phase.rows.flatMap((definition) =>
    phase
      .uses(definition)
      .filter(({ user, index }) => useful[user] && !merges.has(roles[user] ?? '') && !holds(definition, user, index))
      .map(({ user }) => ({ from: phase.ids[definition], to: phase.ids[user] })),
  );
}
