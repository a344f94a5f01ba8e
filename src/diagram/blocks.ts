import { postorder } from '../graph/postorder.ts';
import type { Block } from '../model/phase.ts';
import type { DiagramBlock, Figure } from './diagram.ts';
import type { Draft } from './draft.ts';

const NO_BLOCK: Block = { name: 'unscheduled', nodes: [], successors: [], liveOut: [], properties: new Map() };

/** Puts each figure in one block. An empty block stays for the sake of the control flow, except in an extraction. */
export function groupInBlocks(draft: Draft, figures: readonly Figure[], isExtraction: boolean): DiagramBlock[] {
  const unplaced = new Map(figures.map(({ id }, position) => [id, position]));
  const take = (id: string): number[] => {
    const position = unplaced.get(id);
    unplaced.delete(id);
    return position === undefined ? [] : [position];
  };
  const groups = draft.setting
    .blocks()
    .map((block) => ({ block, members: block.nodes.flatMap(take) }))
    .filter(
      ({ block, members }) => members.length > 0 || !(isExtraction || draft.decided.removedBlocks.has(block.name)),
    );
  if (unplaced.size > 0) groups.push({ block: NO_BLOCK, members: [...unplaced.values()] });

  const ranks = ranksOf(draft.setting.blocks());
  const positionByName = new Map(groups.map(({ block }, position) => [block.name, position]));
  return groups.map(({ block, members }) => ({
    name: block.name,
    figures: members,
    rank: ranks.get(block.name) ?? ranks.size,
    successors: [...new Set(block.successors)].flatMap((name) => positionByName.get(name) ?? []),
    frequency: draft.setting.dialect.controlFlow.blockFrequency(draft.phase, block),
    samples: draft.decided.blockSamples.get(block.name),
  }));
}

/** By name, each block's place in the reverse postorder of the whole control flow, in which a loop's head leads. */
function ranksOf(blocks: readonly Block[]): Map<string, number> {
  const positions = new Map(blocks.map(({ name }, position) => [name, position]));
  const successorsOf = (block: number): number[] =>
    blocks[block].successors.flatMap((name) => positions.get(name) ?? []);
  const order = postorder(blocks.length, blocks.length > 0 ? [0] : [], successorsOf).reverse();
  return new Map(order.map((block, rank) => [blocks[block].name, rank]));
}
