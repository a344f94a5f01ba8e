import { postorder } from '../graph/postorder.ts';
import type { ResolvedEdge, ResolvedEdges } from '../graph/resolved-edges.ts';
import type { NodeRow } from '../model/phase.ts';

/** How filters have changed the course of a phase's edges. */
export interface Detours {
  /** For each node that edges are led past, the input at which they start instead. */
  readonly bypasses: Map<NodeRow, NodeRow>;
  /** The positions of the edges that are turned around. */
  readonly turned: Set<number>;
}

/** The edges as they are drawn. Each keeps its position, and the phase's own edge that it stands for. */
export function reroute(edges: ResolvedEdges, { bypasses, turned }: Detours): ResolvedEdges {
  if (bypasses.size === 0 && turned.size === 0) return edges;
  const sources = new Map<NodeRow, NodeRow>();
  for (const row of postorder(edges.incoming.length, bypasses.keys(), (row) => [bypasses.get(row) ?? null])) {
    const input = bypasses.get(row);
    if (input !== undefined) sources.set(row, sources.get(input) ?? input);
  }
  const all = edges.all.map((edge): ResolvedEdge => {
    if (turned.has(edge.position)) return { ...edge, from: edge.to, to: edge.from, contested: false, turned: true };
    const from = sources.get(edge.from);
    return from === undefined ? edge : { ...edge, from };
  });
  const incoming = edges.incoming.map((): ResolvedEdge[] => []);
  const outgoing = edges.outgoing.map((): ResolvedEdge[] => []);
  for (const edge of all) {
    incoming[edge.to].push(edge);
    outgoing[edge.from].push(edge);
  }
  return { all, incoming, outgoing };
}
