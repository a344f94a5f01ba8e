import { perPhase, type Edge, type NodeRow } from '../model/phase.ts';

/** An edge with its ends as rows. */
export interface ResolvedEdge {
  /** Its place among the phase's edges. */
  readonly position: number;
  readonly from: NodeRow;
  readonly to: NodeRow;
  readonly edge: Edge;
  /** Whether another edge ends in the same input, as an old and a new one do in an overlay of two phases. */
  contested: boolean;
  /** Set if a filter has made it end at another node than its user, where it is none of the numbered inputs. */
  readonly moved?: 'turned' | 'absorbed';
}

export interface ResolvedEdges {
  readonly all: readonly ResolvedEdge[];
  /** By row. */
  readonly incoming: readonly (readonly ResolvedEdge[])[];
  readonly outgoing: readonly (readonly ResolvedEdge[])[];
}

/** Every edge of a phase by its ends. `Phase.inputs` and `Phase.uses` know only one edge for each input. */
export const resolvedEdgesOf = perPhase((phase): ResolvedEdges => {
  const all: ResolvedEdge[] = [];
  const incoming = phase.rows.map((): ResolvedEdge[] => []);
  const outgoing = phase.rows.map((): ResolvedEdge[] => []);
  const contested = new Map<NodeRow, Set<number>>();
  for (const edge of phase.edges) {
    const from = phase.rowOf(edge.from) as NodeRow;
    const to = phase.rowOf(edge.to) as NodeRow;
    const resolved = { position: all.length, from, to, edge, contested: false };
    all.push(resolved);
    incoming[to].push(resolved);
    outgoing[from].push(resolved);
    if (phase.inputs(to)[edge.index] !== from) contested.set(to, (contested.get(to) ?? new Set()).add(edge.index));
  }
  for (const [row, indices] of contested) {
    for (const resolved of incoming[row]) resolved.contested = indices.has(resolved.edge.index);
  }
  return { all, incoming, outgoing };
});
