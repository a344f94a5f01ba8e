import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { controlGraphOf, controlInput, isPhi, isProjection } from '../control.ts';
import * as motion from '../../../graph/code-motion.ts';
import { operandsOf } from '../precedence-edges.ts';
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
    predecessorOf({ user, index }) {
      const region = regionOf(phase, user);
      const predecessor = region === null ? null : (phase.inputs(region)[index] ?? null);
      return predecessor === null ? undefined : blockOf[predecessor];
    },
  };
});

/** The nodes that can move are those that are neither control nor a region's phi. */
export const scheduleEarly = perPhase((phase) => motion.scheduleEarly(phase, motionRulesOf(phase)));

/** By row, each node's block. A projection is in the block of its source. */
export function placeNodes(phase: Phase): Int32Array {
  const { movable } = scheduleEarly(phase);
  const placed = motion.scheduleLate(phase, motionRulesOf(phase), scheduleEarly(phase));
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

/** Constants hang from Root or Start only so that they can be found. */
function isPinned(phase: Phase, row: NodeRow): boolean {
  const control = controlInput(phase, row);
  const role = control === null ? null : controlGraphOf(phase).roles[control];
  return role !== null && role !== 'root' && role !== 'start';
}
