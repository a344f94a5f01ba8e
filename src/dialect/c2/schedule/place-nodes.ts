import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { controlGraphOf, controlInput, isPhi, isProjection } from '../control.ts';
import { postorder } from '../../../graph/postorder.ts';
import { formBlocks, UNREACHED } from './form-blocks.ts';

interface EarlySchedule {
  /** By row: the first block in which all of a node's inputs are there. */
  readonly earliest: Int32Array;
  /** The nodes that are neither control nor a region's phi, each after its inputs. */
  readonly movable: readonly NodeRow[];
}

/** The first half of Click's global code motion. */
export const scheduleEarly = perPhase((phase): EarlySchedule => {
  const { roles } = controlGraphOf(phase);
  const { blockOf, blockBelow, dominators } = formBlocks(phase);
  const earliest = new Int32Array(phase.size);
  const isFixed = phase.rows.map((row) => {
    const anchor = roles[row] === null ? regionOf(phase, row) : row;
    if (anchor !== null) earliest[row] = blockOf[anchor];
    return anchor !== null;
  });
  const movable = postorder(phase.size, phase.rows, (row) => (isFixed[row] ? [] : phase.inputs(row))).filter(
    (row) => !isFixed[row],
  );
  for (const row of movable) {
    for (const input of phase.inputs(row)) {
      if (input === null || earliest[row] === UNREACHED) continue;
      const block = roles[input] === null ? earliest[input] : blockBelow[input];
      if (block === UNREACHED || dominators.depth(block) > dominators.depth(earliest[row])) earliest[row] = block;
    }
  }
  return { earliest, movable };
});

/** By row, each node's block: a pinned node's earliest, and for any other the common dominator of its uses. */
export function placeNodes(phase: Phase): Int32Array {
  const { dominators } = formBlocks(phase);
  const { earliest, movable } = scheduleEarly(phase);
  const placed = earliest.slice();
  for (const row of movable) placed[row] = UNREACHED;
  for (const row of movable.toReversed()) {
    if (earliest[row] === UNREACHED) continue;
    const latest = isPinned(phase, row) ? earliest[row] : commonBlockOfUses(phase, row, placed);
    placed[row] = latest === UNREACHED || dominators.dominates(earliest[row], latest) ? latest : earliest[row];
  }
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

function commonBlockOfUses(phase: Phase, row: NodeRow, placed: Int32Array): number {
  const { blockOf, dominators } = formBlocks(phase);
  let common = UNREACHED;
  for (const { user, index } of phase.uses(row)) {
    const region = regionOf(phase, user);
    const predecessor = region === null ? null : (phase.inputs(region)[index] ?? null);
    const block = predecessor === null ? placed[user] : blockOf[predecessor];
    if (block !== UNREACHED) common = common === UNREACHED ? block : dominators.common(common, block);
  }
  return common;
}
