// Click's global code motion, which finds a block for each node of a sea of nodes that has none.
import type { NodeRow, Phase, Use } from '../model/phase.ts';
import type { DominatorTree } from './dominators.ts';
import { postorder } from './postorder.ts';

/** In place of a block's number, for a node that no control path reaches. */
export const UNREACHED = -1;

/** What a compiler's graph says about where its nodes may go. Blocks are numbers, and block 0 is the entry. */
export interface MotionRules {
  /** The inputs that a node needs before it can run. By default these are all its inputs. */
  readonly operandsOf?: (row: NodeRow) => readonly (NodeRow | null)[];
  readonly dominators: DominatorTree;
  /** The block of a node that cannot move, such as a control node or a phi; undefined for a node that can. */
  fixedBlockOf(row: NodeRow): number | undefined;
  /** The first block that has the result of a node that cannot move. It is the node's own unless this is given. */
  resultBlockOf?(row: NodeRow): number | undefined;
  /** Whether a node that can move must stay in its earliest block. */
  isPinned(row: NodeRow): boolean;
  /** Moves a node up from the block where its uses need it, if it must run before a node that does not use it. */
  raise?(row: NodeRow, latest: number): number;
  /** For a phi's value, the block at whose end it is needed; undefined for any other use. */
  predecessorOf(use: Use): number | undefined;
}

export interface EarlySchedule {
  /** By row: the first block in which all of a node's inputs are there. */
  readonly earliest: Int32Array;
  /** The nodes that can move, each after its inputs. */
  readonly movable: readonly NodeRow[];
}

export function scheduleEarly(phase: Phase, rules: MotionRules): EarlySchedule {
  const { operandsOf = (row) => phase.inputs(row) } = rules;
  const { dominators } = rules;
  const earliest = new Int32Array(phase.size);
  const isFixed = phase.rows.map((row) => {
    const block = rules.fixedBlockOf(row);
    if (block !== undefined) earliest[row] = block;
    return block !== undefined;
  });
  const movable = postorder(phase.size, phase.rows, (row) => (isFixed[row] ? [] : operandsOf(row))).filter(
    (row) => !isFixed[row],
  );
  for (const row of movable) {
    for (const input of operandsOf(row)) {
      if (input === null || earliest[row] === UNREACHED) continue;
      const block = rules.resultBlockOf?.(input) ?? earliest[input];
      if (block === UNREACHED || dominators.depth(block) > dominators.depth(earliest[row])) earliest[row] = block;
    }
  }
  return { earliest, movable };
}

/** By row, each node's block: a pinned node's earliest, and for any other the common dominator of its uses. */
export function scheduleLate(phase: Phase, rules: MotionRules, { earliest, movable }: EarlySchedule): Int32Array {
  const placed = earliest.slice();
  for (const row of movable) placed[row] = UNREACHED;
  for (const row of movable.toReversed()) {
    if (earliest[row] === UNREACHED) continue;
    const latest = rules.isPinned(row) ? earliest[row] : commonBlockOfUses(phase, rules, row, placed);
    if (latest === UNREACHED) continue;
    const canSink = latest !== earliest[row] && rules.dominators.dominates(earliest[row], latest);
    placed[row] = canSink ? (rules.raise?.(row, latest) ?? latest) : earliest[row];
  }
  return placed;
}

function commonBlockOfUses(phase: Phase, rules: MotionRules, row: NodeRow, placed: Int32Array): number {
  let common = UNREACHED;
  for (const use of phase.uses(row)) {
    const block = rules.predecessorOf(use) ?? placed[use.user];
    if (block !== UNREACHED) common = common === UNREACHED ? block : rules.dominators.common(common, block);
  }
  return common;
}
