// A load must run before anything overwrites the memory that it reads, although no edge of the graph says so.
import { UNREACHED } from '../../../graph/code-motion.ts';
import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { controlInput, idealOpcodeOf, isPhi } from '../control.ts';
import { overwritersOf } from '../memory.ts';
import { isLoad, isStore } from '../accesses.ts';
import { formBlocks } from './form-blocks.ts';

const NEVER_CHANGES = /^Load(Range|N?Klass)$/;

/** Whether a node reads memory and writes none. */
export function isPlainLoad(phase: Phase, row: NodeRow): boolean {
  return isLoad(phase, row) && !isStore(phase, row);
}

/**
 * The last block that dominates `latest`, and that a load reaches from its earliest block with its memory unchanged.
 * C2 does the same in `PhaseCFG::insert_anti_dependences`.
 */
export function raiseAboveWriters(phase: Phase, load: NodeRow, earliest: Int32Array, latest: number): number {
  const writing = writingBlocksOf(phase, load, earliest);
  if (writing.size === 0) return latest;
  const { dominators } = formBlocks(phase);
  const predecessors = predecessorsOf(phase);
  let raised = latest;
  const between = new Set([latest]);
  for (const block of between) {
    if (writing.has(block)) raised = dominators.common(raised, block);
    if (block !== earliest[load]) for (const before of predecessors[block]) between.add(before);
  }
  return raised;
}

/** A phi ends a state of memory on the path by which that state comes, so after all that is in the block before. */
function writingBlocksOf(phase: Phase, load: NodeRow, earliest: Int32Array): Set<number> {
  if (NEVER_CHANGES.test(idealOpcodeOf(phase, load))) return new Set();
  const { blockBelow } = formBlocks(phase);
  const blocks = overwritersOf(phase, load).map(({ user, index }) => {
    if (!isPhi(phase, user)) return earliest[user];
    const region = controlInput(phase, user);
    const path = region === null ? null : (phase.inputs(region)[index] ?? null);
    return path === null || blockBelow[path] === earliest[load] ? UNREACHED : blockBelow[path];
  });
  return new Set(blocks.filter((block) => block !== UNREACHED));
}

const predecessorsOf = perPhase((phase): readonly (readonly number[])[] => {
  const { successors } = formBlocks(phase);
  const predecessors = successors.map((): number[] => []);
  successors.forEach((next, block) => next.forEach((successor) => predecessors[successor].push(block)));
  return predecessors;
});
