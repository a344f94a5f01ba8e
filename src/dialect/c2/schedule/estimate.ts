import { type Block, type NodeId, perPhase } from '../../../model/phase.ts';
import { postorder } from '../../../graph/postorder.ts';
import { UNREACHED } from '../../../graph/code-motion.ts';
import { formBlocks } from './form-blocks.ts';
import { orderNodes } from './order-nodes.ts';
import { plainBlock, withUnreached } from '../../../graph/blocks.ts';
import { placeNodes } from './place-nodes.ts';

/** Blocks that hold each node once, named from 1 in reverse postorder. */
export const estimateBlocks = perPhase((phase): readonly Block[] => {
  const { successors } = formBlocks(phase);
  const members = orderNodes(phase, placeNodes(phase));
  const idsIn = (block: number): NodeId[] => (members.get(block) ?? []).map((row) => phase.ids[row]);
  const kept = postorder<number>(successors.length, [0], (block) => successors[block].toReversed())
    .reverse()
    .filter((block) => members.has(block));
  const names = new Map(kept.map((block, at) => [block, String(at + 1)]));
  // The block that an arm opens stays empty where the arm leads straight to a merge.
  const namesAfter = (block: number): string[] =>
    successors[block]
      .flatMap((successor) => (names.has(successor) ? [successor] : successors[successor]))
      .flatMap((successor) => names.get(successor) ?? []);
  const blocks = [...names].map(([block, name]) => plainBlock(name, idsIn(block), [...new Set(namesAfter(block))]));
  return withUnreached(blocks, idsIn(UNREACHED));
});
