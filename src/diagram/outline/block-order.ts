import type { Dialect } from '../../dialect/dialect.ts';
import type { Loop } from '../../dialect/loops.ts';
import { isUnreached } from '../../graph/blocks.ts';
import { postorder } from '../../graph/postorder.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';

/** A basic block, with what the outline needs to know of it. */
export interface OrderedBlock {
  readonly rows: readonly NodeRow[];
  readonly controlRows: readonly NodeRow[];
  /** Ranks. The edges from the exits back to the root's block are left out. */
  readonly successors: readonly number[];
  readonly predecessors: readonly number[];
  readonly loop: Loop | null;
  /** Whether the likeliest way from the start to the exit passes through it. */
  readonly isLikely: boolean;
  readonly isReached: boolean;
}

/**
 * The blocks in reverse postorder, with the blocks of each loop next to each other. A block's place in it is its rank.
 * Only back edges lead to a lower rank, so any range of ranks can be drawn as one box without making a cycle.
 */
export interface BlockOrder {
  readonly blocks: readonly OrderedBlock[];
  /** By row: the rank of the node's block. */
  readonly rankOf: Int32Array;
  readonly estimated: boolean;
}

export function orderBlocks(dialect: Dialect, phase: Phase): BlockOrder {
  const { controlFlow } = dialect;
  const { blocks, estimated } = controlFlow.blocksOfAllNodes(phase);
  const loops = dialect.loopsOf(phase);
  const positions = new Map(blocks.map(({ name }, position) => [name, position]));
  const isLikelyStep = (row: NodeRow): boolean =>
    controlFlow
      .successorsOf(phase, row)
      .some(
        ({ user, index }) => controlFlow.spineOf(phase, { from: phase.ids[row], to: phase.ids[user], index }) === 2,
      );

  const unordered = blocks.map((block) => {
    const rows = block.nodes.flatMap((id) => phase.rowOf(id) ?? []);
    const controlRows = rows.filter((row) => controlFlow.isControl(phase, row));
    const successors = [...new Set(block.successors)].flatMap((name) => positions.get(name) ?? []);
    // The arms of a branch are in the branch's block, but one that leaves a loop is not in that loop.
    const loop = controlRows.reduce<Loop | null>((found, row) => found ?? loops.loopOf(row), null);
    return {
      rows,
      controlRows,
      successors,
      loop,
      isLikely: controlRows.some(isLikelyStep),
      isReached: !isUnreached(block),
    };
  });
  const root = unordered.findIndex(({ rows }) => rows.some((row) => controlFlow.isRoot(phase, row)));
  for (const block of unordered) block.successors = block.successors.filter((next) => next !== root);

  // What the search visits first comes last: the exits of a loop, and then the likeliest way.
  const lateness = (position: number): number =>
    2 * (unordered[position].loop?.depth ?? 0) + (unordered[position].isLikely ? 0 : 1);
  const visit = (position: number): number[] =>
    unordered[position].successors.toSorted((a, b) => lateness(a) - lateness(b));
  const reached = postorder(blocks.length, blocks.length > 0 ? [0] : [], visit).reverse();
  const order = [...new Set([...reached, ...blocks.keys()])];

  const ranks = new Int32Array(blocks.length);
  order.forEach((position, rank) => (ranks[position] = rank));
  const rankOf = new Int32Array(phase.size);
  const predecessors = order.map((): number[] => []);
  const ordered = order.map((position, rank): OrderedBlock => {
    const successors = unordered[position].successors.map((next) => ranks[next]);
    for (const next of successors) predecessors[next].push(rank);
    for (const row of unordered[position].rows) rankOf[row] = rank;
    return { ...unordered[position], successors, predecessors: predecessors[rank] };
  });
  return { blocks: ordered, rankOf, estimated };
}

/** The node that decides which group a whole block goes with: its branch, or else its first control node. */
export function leadingRowOf({ controlFlow }: Dialect, phase: Phase, rows: readonly NodeRow[]): NodeRow | undefined {
  return (
    rows.find((row) => controlFlow.successorsOf(phase, row).length > 1) ??
    rows.find((row) => controlFlow.isControl(phase, row)) ??
    rows.at(0)
  );
}
