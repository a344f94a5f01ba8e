import type { LayoutCluster, LayoutEdge, LayoutGraph, LayoutNode } from '../graph.ts';

/**
 * A cluster as a graph of its own: its nodes, followed by terminals. A terminal is a point on the frame, through
 * which all edges from one port enter or leave.
 */
export interface Interior {
  readonly nodes: LayoutNode[];
  readonly edges: LayoutEdge[];
  /** The terminals on the frame's top and on its bottom, by the port that they serve. */
  readonly entries: Map<string, number>;
  readonly exits: Map<string, Exit>;
}

interface Exit {
  readonly terminal: number;
  /** The edge from the port to the terminal. */
  readonly edge: number;
}

/** The part of the edges from one port to one other cluster that lies between the two frames. */
export interface Transit {
  readonly from: number;
  readonly to: number;
  readonly exit: Exit;
  readonly entry: number;
  spine: LayoutEdge['spine'];
  straight: boolean;
}

export interface SplitEdges {
  readonly interiors: readonly Interior[];
  readonly transits: readonly Transit[];
  /** By edge: its transit or -1, and its part among the edges of its user's interior, or -1 if it is cut. */
  readonly transitOf: Int32Array;
  readonly lastPart: Int32Array;
}

/** Splits each edge between clusters into three: to its source's frame, between the frames, and on to its user. */
export function splitEdges(
  graph: LayoutGraph,
  clusters: readonly LayoutCluster[],
  clusterOf: Int32Array,
  cut: Uint8Array,
): SplitEdges {
  const local = new Int32Array(graph.nodes.length);
  const interiors = clusters.map(({ nodes }): Interior => {
    nodes.forEach((node, position) => (local[node] = position));
    return { nodes: nodes.map((node) => graph.nodes[node]), edges: [], entries: new Map(), exits: new Map() };
  });
  const transits: Transit[] = [];
  const transitByEntry = clusters.map((): number[] => []);
  const transitOf = new Int32Array(graph.edges.length).fill(-1);
  const lastPart = new Int32Array(graph.edges.length).fill(-1);
  const addTerminal = ({ nodes }: Interior, id: string): number => nodes.push({ id, width: 0, height: 0 }) - 1;

  graph.edges.forEach((edge, position) => {
    if (cut[position]) return;
    const { fromX, toX, back, spine, straight } = edge;
    const from = clusterOf[edge.from];
    const to = clusterOf[edge.to];
    const source = interiors[from];
    const target = interiors[to];
    if (from === to) {
      lastPart[position] =
        target.edges.push({ from: local[edge.from], to: local[edge.to], fromX, toX, back, spine, straight }) - 1;
      return;
    }
    const port = `${edge.from} ${fromX}`;
    let exit = source.exits.get(port);
    if (!exit) {
      exit = { terminal: addTerminal(source, ''), edge: source.edges.length };
      source.exits.set(port, exit);
    }
    if (straight || spine > (source.edges[exit.edge]?.spine ?? -1)) {
      source.edges[exit.edge] = {
        from: local[edge.from],
        to: exit.terminal,
        fromX,
        toX: 0,
        back: false,
        spine,
        straight,
      };
    }
    let entry = target.entries.get(port);
    if (entry === undefined) {
      entry = addTerminal(target, `${graph.nodes[edge.from].id} ${target.entries.size} in ${clusters[to].id}`);
      target.entries.set(port, entry);
      transitByEntry[to][entry] = transits.push({ from, to, exit, entry, spine, straight }) - 1;
    }
    transitOf[position] = transitByEntry[to][entry];
    const transit = transits[transitOf[position]];
    if (spine > transit.spine) transit.spine = spine;
    transit.straight ||= straight;
    lastPart[position] =
      target.edges.push({ from: entry, to: local[edge.to], fromX: 0, toX, back: false, spine, straight }) - 1;
  });
  return { interiors, transits, transitOf, lastPart };
}
