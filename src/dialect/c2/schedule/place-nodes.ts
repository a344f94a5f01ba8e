import { type NodeRow, type Phase, perPhase, type Use } from '../../../model/phase.ts';
import { controlGraphOf, controlInput, isPhi, isProjection } from '../control.ts';
import * as motion from '../../../graph/code-motion.ts';
import { operandsOf } from '../precedence-edges.ts';
import { isPlainLoad, raiseAboveWriters } from './anti-dependences.ts';
import { formBlocks } from './form-blocks.ts';

const motionRulesOf = perPhase((phase): motion.MotionRules => {
  const { roles } = controlGraphOf(phase);
  const { blockOf, blockBelow, dominators } = formBlocks(phase);
  return {
    dominators,
    operandsOf: (row) => operandsOf(phase, row),
    fixedBlockOf(row) {
      const anchor = roles[row] === null ? regionOf(phase, row) : row;
      return anchor === null ? undefined : blockOf[anchor];
    },
    resultBlockOf: (row) => (roles[row] === null ? undefined : blockBelow[row]),
    isPinned: (row) => isPinned(phase, row),
    raise: (row, latest) =>
      isPlainLoad(phase, row) ? raiseAboveWriters(phase, row, scheduleEarly(phase).earliest, latest) : latest,
    predecessorOf: (use) => blockOfPath(phase, use, blockOf),
  };
});

/** For a phi's value, the entry of `blocks` for the control node by which that value comes. */
function blockOfPath(phase: Phase, { user, index }: Use, blocks: Int32Array): number | undefined {
  const region = regionOf(phase, user);
  const path = region === null ? null : (phase.inputs(region)[index] ?? null);
  return path === null ? undefined : blocks[path];
}

/** The nodes that can move are those that are neither control nor a region's phi. */
export const scheduleEarly = perPhase((phase) => motion.scheduleEarly(phase, motionRulesOf(phase)));

/** By row, each node's block. A projection is in the block of its source. */
export function placeNodes(phase: Phase): Int32Array {
  return scheduleLate(phase, motionRulesOf(phase));
}

/**
 * By row, the last block in which each node can run. Where an arm leads straight to a merge, a value that only a phi
 * needs may wait until that arm is taken. `placeNodes` puts it before the branch, which spares a picture one block.
 */
export function latestBlocksOf(phase: Phase): Int32Array {
  const { blockBelow } = formBlocks(phase);
  return scheduleLate(phase, { ...motionRulesOf(phase), predecessorOf: (use) => blockOfPath(phase, use, blockBelow) });
}

function scheduleLate(phase: Phase, rules: motion.MotionRules): Int32Array {
  const { movable } = scheduleEarly(phase);
  const placed = motion.scheduleLate(phase, rules, scheduleEarly(phase));
  for (const row of movable) {
    const source = isProjection(phase, row) ? controlInput(phase, row) : null;
    if (source !== null) placed[row] = placed[source];
  }
  return placed;
}

/** The region of a phi; null for any other node. */
export function regionOf(phase: Phase, row: NodeRow): NodeRow | null {
  const region = controlInput(phase, row);
  return region !== null && controlGraphOf(phase).roles[region] === 'region' && isPhi(phase, row) ? region : null;
}

/** Constants hang from Root or Start only so that they can be found. A load's control only tells how early it may run. */
function isPinned(phase: Phase, row: NodeRow): boolean {
  const control = controlInput(phase, row);
  const role = control === null ? null : controlGraphOf(phase).roles[control];
  return role !== null && role !== 'root' && role !== 'start' && !isPlainLoad(phase, row);
}
