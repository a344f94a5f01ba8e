import { DominatorTree } from '../graph/dominators.ts';
import type { Block, NodeRow, Phase } from '../model/phase.ts';
import type { Dialect } from './dialect.ts';
import type { Loop } from './loops.ts';

/** For each block, the position of its immediate dominator; null for the entry and for a block that it does not reach. */
export function immediateDominators(blocks: readonly Block[]): (number | null)[] {
  if (blocks.length === 0) return [];
  const positions = new Map(blocks.map(({ name }, position) => [name, position]));
  const tree = new DominatorTree(
    blocks.map(({ successors }) => successors.flatMap((name) => positions.get(name) ?? [])),
  );
  return blocks.map((_, position) => tree.immediateDominator(position));
}

/** The node that stands for a block in another phase, and whose loop is the block's: its first control node. */
export function leaderOf({ controlFlow }: Dialect, phase: Phase, block: Block): NodeRow | undefined {
  const rows = block.nodes.flatMap((id) => phase.rowOf(id) ?? []);
  return rows.find((row) => controlFlow.isControl(phase, row)) ?? rows.at(0);
}

export function loopOfBlock(dialect: Dialect, phase: Phase, block: Block): Loop | null {
  const leader = leaderOf(dialect, phase, block);
  return leader === undefined ? null : dialect.loopsOf(phase).loopOf(leader);
}

const nodeTrees = new WeakMap<Phase, DominatorTree>();

/**
 * The dominators of single nodes, in the order in which their blocks run them. Vertex 0 stands before the entry block,
 * and a node's vertex is its row plus one.
 */
function nodeDominatorsOf({ controlFlow }: Dialect, phase: Phase): DominatorTree {
  const known = nodeTrees.get(phase);
  if (known) return known;
  const blocks = controlFlow
    .blocksOfAllNodes(phase)
    .blocks.map(({ nodes }) => nodes.flatMap((id) => phase.rowOf(id) ?? []));
  const blockOf = new Int32Array(phase.size).fill(-1);
  blocks.forEach((rows, block) => rows.forEach((row) => (blockOf[row] = block)));
  const successors = Array.from({ length: phase.size + 1 }, (): number[] => []);
  const connect = (from: NodeRow, to: NodeRow): unknown => successors[from + 1].push(to + 1);
  const controlAfter = (row: NodeRow): NodeRow[] => controlFlow.successorsOf(phase, row).map(({ user }) => user);
  if (blocks.at(0)?.length) successors[0].push(blocks[0][0] + 1);

  blocks.forEach((rows, block) => {
    // A block may end with the arms of its branch. They are alternatives, and do not run one after the other.
    const forks = rows.map(controlAfter).filter((next) => next.length > 1);
    const arms = new Set(forks.flat().filter((arm) => blockOf[arm] === block && arm !== rows[0]));
    const sequence = rows.filter((row) => !arms.has(row));
    const last = sequence[sequence.length - 1];
    sequence.slice(1).forEach((row, at) => connect(sequence[at], row));
    for (const arm of arms) connect(last, arm);
    for (const row of rows) {
      for (const next of controlAfter(row)) {
        if (blockOf[next] >= 0 && blockOf[next] !== block)
          connect(arms.has(row) ? row : last, blocks[blockOf[next]][0]);
      }
    }
  });
  const tree = new DominatorTree(successors);
  nodeTrees.set(phase, tree);
  return tree;
}

/** The given nodes, and those that run before one of them on every path from the start. */
export function dominatorsOfNodes(dialect: Dialect, phase: Phase, rows: readonly NodeRow[]): Set<NodeRow> {
  const tree = nodeDominatorsOf(dialect, phase);
  const found = new Set(rows);
  for (const row of found) {
    const above = tree.immediateDominator(row + 1);
    if (above !== null && above > 0) found.add((above - 1) as NodeRow);
  }
  return found;
}

/** The given nodes, and those that can only be reached through one of them. */
export function nodesDominatedBy(dialect: Dialect, phase: Phase, rows: readonly NodeRow[]): Set<NodeRow> {
  const tree = nodeDominatorsOf(dialect, phase);
  const found = new Set(rows);
  for (const row of phase.rows.toSorted((one, other) => tree.depth(one + 1) - tree.depth(other + 1))) {
    const above = tree.immediateDominator(row + 1);
    if (above !== null && found.has((above - 1) as NodeRow)) found.add(row);
  }
  return found;
}
