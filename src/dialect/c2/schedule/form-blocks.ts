import { isFragment } from '../../../model/node-text.ts';
import { type NodeRow, perPhase } from '../../../model/phase.ts';
import { controlGraphOf, isDeadRegion } from '../control.ts';
import { DominatorTree } from '../../../graph/dominators.ts';
import { UNREACHED } from '../../../graph/code-motion.ts';

/** The blocks that the control nodes form, by number. Block 0 is Root's; a block may be empty. */
interface Skeleton {
  /** Each block's control nodes, in order. */
  readonly chains: readonly (readonly NodeRow[])[];
  readonly successors: readonly (readonly number[])[];
  /** By row: the block of a control node. */
  readonly blockOf: Int32Array;
  /** By row: the block of what is pinned to a control node. An arm ends its block, so for it this is the next one. */
  readonly blockBelow: Int32Array;
  readonly dominators: DominatorTree;
}

/** Follows control from Start, and groups it as C2 does: a block ends with the arms of its branch. */
export const formBlocks = perPhase((phase): Skeleton => {
  const { root, roles, rows, successors: flow } = controlGraphOf(phase);
  const chains: NodeRow[][] = [[]];
  const successors: number[][] = [[]];
  const blockOf = new Int32Array(phase.size).fill(UNREACHED);
  const blockBelow = new Int32Array(phase.size).fill(UNREACHED);
  const reached: NodeRow[] = [];

  const openBlockAfter = (block: number): number => {
    chains.push([]);
    successors[block].push(successors.push([]) - 1);
    return chains.length - 1;
  };
  const append = (row: NodeRow, block: number): void => {
    chains[block].push(row);
    blockOf[row] = block;
    blockBelow[row] = roles[row] === 'arm' ? openBlockAfter(block) : block;
    reached.push(row);
  };
  const isPassage = (row: NodeRow): boolean =>
    isDeadRegion(phase, row) &&
    phase.inputs(row).filter((input) => input !== null && roles[input] !== null).length === 1;
  const continuesBlock = (row: NodeRow, user: NodeRow, forks: boolean): boolean => {
    if (roles[user] === 'arm' || isPassage(user)) return true;
    if (forks || roles[row] === 'root' || roles[row] === 'end') return false;
    // Global code motion puts a region of one input after each arm, to head the block that the arm opens.
    return roles[user] !== 'region' || (roles[row] === 'arm' && phase.inputs(user).length === 2);
  };

  if (root !== undefined) append(root, 0);
  for (const row of rows) if (roles[row] === 'start') append(row, openBlockAfter(0));
  // Control enters a fragment of node text wherever its source is not held.
  if (isFragment(phase)) {
    const entered = new Set(rows.flatMap((row) => flow[row].map(({ user }) => user)));
    for (const row of rows) if (!entered.has(row) && blockOf[row] === UNREACHED) append(row, openBlockAfter(0));
  }
  for (const row of reached) {
    const block = blockBelow[row];
    const forks = flow[row].filter(({ user }) => !isPassage(user)).length > 1;
    for (const { user } of flow[row]) {
      if (blockOf[user] !== UNREACHED) successors[block].push(blockOf[user]);
      else append(user, continuesBlock(row, user, forks) ? block : openBlockAfter(block));
    }
  }
  return { chains, successors, blockOf, blockBelow, dominators: new DominatorTree(successors) };
});
