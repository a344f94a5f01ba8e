import type { Block, NodeId } from '../model/phase.ts';

const UNREACHED_BLOCK = 'unreached';

export function plainBlock(name: string, nodes: readonly NodeId[], successors: readonly string[]): Block {
  return { name, nodes, successors, liveOut: [], properties: new Map() };
}

/** The blocks, and a last one for the unreached nodes if there are any. */
export function withUnreached(blocks: Block[], unreached: readonly NodeId[]): Block[] {
  return unreached.length > 0 ? [...blocks, plainBlock(UNREACHED_BLOCK, unreached, [])] : blocks;
}

/** Whether this is the block of the nodes that no control path reaches or needs. IGV saves one as `(no block)`. */
export function isUnreached({ name }: Pick<Block, 'name'>): boolean {
  return name === UNREACHED_BLOCK || name === '(no block)';
}
