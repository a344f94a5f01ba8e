import { oneLine } from '../model/text.ts';
import type { NodeRef } from '../workspace/tab-state.ts';
import { loadPhase, type NodeLink, type PhaseSource } from './loaded-phase.ts';

export interface MarkedNode {
  readonly node: NodeLink;
  readonly phase: string;
}

/** The label of each node that has a colour or a note, and the title of the phase in which it got it. */
export async function markedNodes(source: PhaseSource, refs: readonly NodeRef[]): Promise<MarkedNode[]> {
  const rows: MarkedNode[] = [];
  for (const ref of refs) {
    const loaded = await loadPhase(source, ref);
    rows.push({ node: loaded.link(ref.id), phase: oneLine(loaded.phase.name) });
  }
  return rows;
}
