import { postorder } from '../graph/postorder.ts';
import type { ResolvedEdge, ResolvedEdges } from '../graph/resolved-edges.ts';
import type { NodeRow } from '../model/phase.ts';

/** How filters have changed the course of a phase's edges. Each edge is known by its position. */
export interface Detours {
  /** For an edge that is led past its source, the edge into that source which it continues. */
  readonly continued: Map<number, number>;
  /** For a node that is merged into its only user, that user. The node's inputs end there. */
  readonly absorbers: Map<NodeRow, NodeRow>;
  readonly turned: Set<number>;
}

/** The edges as they are drawn. Each keeps its position, and the phase's own edge that it stands for. */
export function reroute(edges: ResolvedEdges, { continued, absorbers, turned }: Detours): ResolvedEdges {
  if (continued.size + absorbers.size + turned.size === 0) return edges;
  const sources = edges.all.map(({ from }) => from);
  for (const position of postorder(sources.length, continued.keys(), (at) => [continued.get(at) ?? null]))
    sources[position] = sources[continued.get(position) ?? position];
  const all = edges.all.map((edge): ResolvedEdge => {
    if (turned.has(edge.position)) return { ...edge, from: edge.to, to: edge.from, contested: false, moved: 'turned' };
    const absorber = absorbers.get(edge.to);
    return {
      ...edge,
      from: sources[edge.position],
      ...(absorber !== undefined && { to: absorber, moved: 'absorbed' }),
    };
  });
  const incoming = edges.incoming.map((): ResolvedEdge[] => []);
  const outgoing = edges.outgoing.map((): ResolvedEdge[] => []);
  for (const edge of all) {
    incoming[edge.to].push(edge);
    outgoing[edge.from].push(edge);
  }
  return { all, incoming, outgoing };
}
