import { type Block, type Phase, perPhase } from '../../model/phase.ts';
import type { FullSchedule, Schedule } from '../control-flow.ts';
import { adoptNodes } from './schedule/adopt-nodes.ts';
import { estimateBlocks } from './schedule/estimate.ts';
import { ownBlocksOf } from './schedule/own-blocks.ts';
import { isUnreached } from '../../graph/blocks.ts';

/** The dump's own blocks; where it has none, or with `estimate`, blocks that hold each node once. */
export function blocksOf(phase: Phase, options: { readonly estimate?: boolean } = {}): Schedule {
  const estimated = options.estimate === true || phase.blocks.length === 0;
  return { blocks: estimated ? estimateBlocks(phase) : phase.blocks, estimated };
}

/** Like `blocksOf`, but every node is in exactly one block, as a drawing needs. */
export const blocksOfAllNodes = perPhase((phase): FullSchedule => {
  if (phase.blocks.length === 0) return { ...blocksOf(phase), unscheduled: new Set() };
  const { places } = ownBlocksOf(phase);
  const omitted = phase.rows.filter((row) => !places[row]);
  const unscheduled = new Set(omitted.map((row) => phase.ids[row]));
  return { blocks: adoptNodes(phase, omitted), estimated: false, unscheduled };
});

/** How often C2 expects the block to run, relative to the others. It is known from global code motion on. */
export function blockFrequency(phase: Phase, block: Block): number | undefined {
  if (isUnreached(block) || !phase.propertyNames.has('frequency')) return undefined;
  for (const id of block.nodes) {
    const row = phase.rowOf(id);
    const frequency = row === undefined ? NaN : Number.parseFloat(phase.property(row, 'frequency') ?? '');
    if (Number.isFinite(frequency)) return frequency;
  }
  return undefined;
}
