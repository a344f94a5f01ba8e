import type { Compilation, PhaseCounts } from '../model/dump.ts';

export interface CountedPhase extends PhaseCounts {
  readonly position: number;
  readonly name: string;
  readonly incomplete?: true;
}

/** How many nodes, edges and blocks a phase has. It is decoded unless the index has counted them. */
export async function countPhase(compilation: Compilation, position: number): Promise<CountedPhase> {
  const { name, counts } = compilation.phases[position - 1];
  if (counts) return { position, name, ...counts };
  const { size, edges, blocks, incomplete } = await compilation.readPhase(position);
  return { position, name, nodes: size, edges: edges.length, blocks: blocks.length, ...(incomplete && { incomplete }) };
}
