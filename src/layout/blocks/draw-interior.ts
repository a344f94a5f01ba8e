import { digraphOf } from '../digraph.ts';
import { STUB_ROOM, type LayoutCluster, type Rectangle, type Placement } from '../graph.ts';
import { largest, membersOf, type Buckets } from '../buckets.ts';
import { assignLayers } from '../layered/assign-layers.ts';
import { cutEdges, stubsOf, type LongestSpans, type StubSides } from '../layered/cut-edges.ts';
import { NODE_GAP } from '../layered/draw-graph.ts';
import { drawLayers } from '../layered/draw-layers.ts';
import { boundsOf } from '../routes.ts';
import { usefulSeed, seedOfSubgraph, type Seed } from '../seed.ts';
import type { Interior } from './split-edges.ts';

const PADDING = 12;

/** A cluster's drawing, and its frame in the coordinates of that drawing. */
export interface FramedInterior {
  readonly drawing: Placement;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** What was decided for the whole graph. The stubs and the seed are indexed by the nodes of the whole graph. */
interface InteriorOptions {
  readonly reach: LongestSpans;
  readonly stubs: StubSides;
  readonly work: number;
  readonly seed?: Seed;
}

/** Draws a cluster's nodes between a layer of its entries and a layer of its exits. */
export function drawInterior(cluster: LayoutCluster, interior: Interior, options: InteriorOptions): FramedInterior {
  const size = cluster.nodes.length;
  const ownSeed = usefulSeed(options.seed && seedOfSubgraph(options.seed, cluster.nodes));
  const layers = layersWithin(interior, size, ownSeed);
  const graph = digraphOf(interior);
  const cut = cutEdges(graph, layers, options.reach);
  interior.edges.forEach(({ from, to }, edge) => (from >= size || to >= size) && (cut[edge] = 0));
  const seed =
    ownSeed &&
    seedOfSubgraph(
      ownSeed,
      layers.map((_, node) => (node < size ? node : -1)),
    );
  const stubs = stubsOf(graph, cut);
  cluster.nodes.forEach((node, local) => {
    stubs.above[local] |= options.stubs.above[node];
    stubs.below[local] |= options.stubs.below[node];
  });
  const drawing = drawLayers(graph, { layers, cut, stubs, gap: NODE_GAP, work: options.work, seed });
  return frame(cluster, interior, drawing, boundsOf(graph, drawing), stubs);
}

/** Control enters at a block's first layer of nodes and leaves from its last, so that a block reads in order. */
function layersWithin({ nodes, edges, entries, exits }: Interior, size: number, seed?: Seed): Int32Array {
  const own = digraphOf({
    nodes: nodes.slice(0, size),
    edges: edges.filter(({ from, to }) => from < size && to < size),
  });
  const ownLayers = assignLayers(own, seed);
  const lowest = largest(ownLayers, 0);
  const control = edges.filter(({ spine }) => spine > 0);
  const hasNone = (buckets: Buckets, node: number): boolean => membersOf(buckets, node).every((edge) => own.back[edge]);
  for (const { from, to } of control)
    if (from < size && to >= size && hasNone(own.outgoing, from)) ownLayers[from] = lowest;
  for (const { from, to } of control) if (from >= size && hasNone(own.incoming, to)) ownLayers[to] = 0;

  const first = entries.size > 0 ? 1 : 0;
  const layers = new Int32Array(nodes.length);
  ownLayers.forEach((layer, node) => (layers[node] = first + layer));
  for (const { terminal } of exits.values()) layers[terminal] = first + lowest + 1;
  return layers;
}

/** Fits a frame around a cluster's drawing, with room for the title to the left of all edges that enter. */
function frame(
  { titleWidth, titleHeight }: LayoutCluster,
  interior: Interior,
  drawing: Placement,
  bounds: Rectangle,
  stubs: StubSides,
): FramedInterior {
  const margin = (side: Uint8Array): number => (side.includes(1) ? STUB_ROOM + 2 : PADDING);
  let left = bounds.x - PADDING;
  for (const entry of interior.entries.values()) left = Math.min(left, drawing.x[entry] - titleWidth - PADDING / 2);
  const right = Math.max(bounds.x + bounds.width + PADDING, left + titleWidth + PADDING / 2);
  const top =
    bounds.y -
    (interior.entries.size > 0 ? Math.max(0, titleHeight - NODE_GAP.least + 6) : titleHeight + margin(stubs.above) - 6);
  const bottom =
    bounds.y + bounds.height + (interior.exits.size > 0 || interior.nodes.length === 0 ? 0 : margin(stubs.below));
  return { drawing, x: left, y: top, width: right - left, height: bottom - top };
}
