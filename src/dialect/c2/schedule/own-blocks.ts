import { type Block, type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { DominatorTree } from '../../../graph/dominators.ts';
import { isUnreached } from '../../../graph/blocks.ts';

/** Where a node is in the dump's own blocks. */
export interface Place {
  /** An index of `phase.blocks`. */
  readonly block: number;
  /** An index of that block's `nodes`. */
  readonly position: number;
}

/** The dump's own blocks, by their index in `phase.blocks`. */
interface OwnBlocks {
  readonly rows: readonly (readonly NodeRow[])[];
  readonly successors: readonly (readonly number[])[];
  readonly predecessors: readonly (readonly number[])[];
  /** By row. */
  readonly places: readonly (Place | undefined)[];
}

export const ownBlocksOf = perPhase((phase): OwnBlocks => {
  const indices = new Map(phase.blocks.map(({ name }, block) => [name, block]));
  const rows = phase.blocks.map((block) => (isUnreached(block) ? [] : rowsOf(phase, block)));
  const successors = phase.blocks.map((block) => block.successors.flatMap((name) => indices.get(name) ?? []));
  const predecessors = phase.blocks.map((): number[] => []);
  successors.forEach((targets, block) => targets.forEach((target) => predecessors[target].push(block)));
  const places = phase.rows.map((): Place | undefined => undefined);
  rows.forEach((members, block) => members.forEach((row, position) => (places[row] ??= { block, position })));
  return { rows, successors, predecessors, places };
});

/** Only for a phase that has blocks. */
export const ownDominatorsOf = perPhase((phase) => new DominatorTree(ownBlocksOf(phase).successors));

export function rowsOf(phase: Phase, block: Block): NodeRow[] {
  return block.nodes.map((id) => phase.rowOf(id)).filter((row) => row !== undefined);
}
