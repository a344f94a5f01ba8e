import type { Layout, LayoutCluster, LayoutEdge, LayoutGraph } from '../graph.ts';
import type { Seed } from '../seed.ts';

/** Frames are arranged before their sizes are known, since those depend on which edges are long enough to cut. */
const FRAME = { width: 200, height: 100 };

/** The clusters as nodes, and their successors as edges. */
export function flowGraphOf(
  graph: LayoutGraph,
  clusters: readonly LayoutCluster[],
  clusterOf: Int32Array,
): LayoutGraph {
  const ways = new Map<number, LayoutEdge>();
  for (const edge of graph.edges) {
    if (edge.spine > 0) ways.set(clusterOf[edge.from] * clusters.length + clusterOf[edge.to], edge);
  }
  const jumps = clusters.flatMap(({ successors }, from) =>
    successors.map((to) => ({ from, to, way: ways.get(from * clusters.length + to) })),
  );
  // The ports keep the order that they have on the nodes, so that an arrangement suits the edges that are drawn.
  const along = (node: number, x: number): number => Math.round((FRAME.width * x) / (graph.nodes[node].width || 1));
  const edges = jumps.map(({ from, to, way }): LayoutEdge => {
    const [fromX, toX] = way
      ? [along(way.from, way.fromX), along(way.to, way.toX)]
      : [FRAME.width / 2, FRAME.width / 2];
    return { from, to, fromX, toX, back: false, spine: way?.spine ?? 1, straight: way?.straight ?? false };
  });
  return { nodes: clusters.map(({ id }) => ({ id: `frame ${id}`, ...FRAME })), edges };
}

/** Blocks are renumbered from phase to phase, so a cluster starts at the frame that held most of its nodes. */
export function formerFrames(
  clusters: readonly LayoutCluster[],
  previous: Layout,
  matches: Int32Array,
  seed: Seed,
): Seed {
  const frames = clusters.map(({ nodes }, cluster) => {
    if (seed.keeps === 'order') return previous.frames.at(cluster);
    const votes = new Map<number, number>();
    let winner = -1;
    for (const node of nodes) {
      const frame = previous.memory?.frameOfNode[matches[node]];
      if (frame === undefined) continue;
      votes.set(frame, (votes.get(frame) ?? 0) + 1);
      if ((votes.get(frame) ?? 0) > (votes.get(winner) ?? 0)) winner = frame;
    }
    return winner < 0 ? undefined : previous.frames[winner];
  });
  return {
    ...seed,
    middles: Float64Array.from(frames, (frame) => (frame ? frame.x + frame.width / 2 : NaN)),
    tops: Float64Array.from(frames, (frame) => frame?.y ?? NaN),
    heights: Float64Array.from(frames, (frame) => frame?.height ?? NaN),
  };
}
