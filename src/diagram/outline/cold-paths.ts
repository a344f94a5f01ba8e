import type { Dialect } from '../../dialect/dialect.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import type { BlockOrder, OrderedBlock } from './block-order.ts';

/** Connected blocks from which control can only trap, throw or halt, with the nodes that only they need. */
export interface ColdPath {
  /** The node that throws, or else the first trap. */
  readonly exit: NodeRow;
  readonly rows: NodeRow[];
  /** The ranks of the blocks that branch into it. */
  readonly entries: readonly number[];
}

export function findColdPaths(dialect: Dialect, phase: Phase, order: BlockOrder): ColdPath[] {
  const { blocks } = order;
  const { exitKindOf, trapReasonOf } = dialect.classes;
  const isWarm = findWarmBlocks(blocks, ({ controlRows }) =>
    controlRows.some((row) => (exitKindOf(phase, row) ?? 'return') !== 'return'),
  );

  const paths: ColdPath[] = [];
  const isTaken = isWarm.slice();
  for (const first of blocks.keys()) {
    if (isTaken[first]) continue;
    const ranks = new Set([first]);
    const entries = new Set<number>();
    for (const rank of ranks) {
      isTaken[rank] = 1;
      for (const next of blocks[rank].successors) ranks.add(next);
      for (const earlier of blocks[rank].predecessors) (isWarm[earlier] ? entries : ranks).add(earlier);
    }
    const members = [...ranks].sort((a, b) => a - b).map((rank) => blocks[rank]);
    const control = members.flatMap(({ controlRows }) => controlRows);
    const exit =
      control.find((row) => exitKindOf(phase, row) === 'throw') ??
      control.find((row) => trapReasonOf(phase, row) !== undefined) ??
      control.find((row) => exitKindOf(phase, row) === 'halt');
    if (exit !== undefined) paths.push({ exit, rows: members.flatMap(({ rows }) => rows), entries: [...entries] });
  }
  if (order.estimated) addPrivateInputs(dialect, phase, paths);
  return paths;
}

/**
 * By rank: 1 for a block that leads to a return or to a loop. A method may never return, so the entry and the branches
 * on its likeliest way are warm too.
 */
function findWarmBlocks(blocks: readonly OrderedBlock[], endsCold: (block: OrderedBlock) => boolean): Uint8Array {
  const warm = new Set<number>();
  blocks.forEach((block, rank) => {
    const { successors, predecessors, loop, isLikely } = block;
    const isEntry = predecessors.length === 0 || predecessors.includes(0);
    const isWarmExit = successors.length === 0 && !endsCold(block);
    if (isEntry || isWarmExit || loop || (isLikely && successors.length > 1)) warm.add(rank);
  });
  for (const rank of warm) for (const earlier of blocks[rank].predecessors) warm.add(earlier);
  return Uint8Array.from(blocks.keys(), (rank) => Number(warm.has(rank)));
}

/** Before the compiler has scheduled, a value that only one cold path uses belongs to it, even if it is pinned above. */
function addPrivateInputs({ controlFlow }: Dialect, phase: Phase, paths: readonly ColdPath[]): void {
  const isCold = new Uint8Array(phase.size);
  for (const { rows } of paths) for (const row of rows) isCold[row] = 1;
  for (const { rows } of paths) {
    const usesInside = new Map<NodeRow, number>();
    // The loop also visits the rows that it appends.
    for (const row of rows) {
      for (const input of phase.inputs(row)) {
        if (input === null || isCold[input] || controlFlow.isControl(phase, input)) continue;
        const uses = (usesInside.get(input) ?? 0) + 1;
        usesInside.set(input, uses);
        if (uses < phase.uses(input).length) continue;
        isCold[input] = 1;
        rows.push(input);
      }
    }
  }
}
