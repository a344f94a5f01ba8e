import { digraphOf, type Digraph } from '../digraph.ts';
import type { LayoutCluster, LayoutGraph, LayoutOptions, Rectangle, Placement } from '../graph.ts';
import { assignLayers } from '../layered/assign-layers.ts';
import { cutEdges, longestSpansIn, stubsOf, UNLIMITED } from '../layered/cut-edges.ts';
import { BLOCK_GAP, siftingWorkFor } from '../layered/draw-graph.ts';
import { drawLayers } from '../layered/draw-layers.ts';
import { RouteWriter } from '../routes.ts';
import type { Seed } from '../seed.ts';
import { drawInterior, type FramedInterior } from './draw-interior.ts';
import { splitEdges, type SplitEdges } from './split-edges.ts';

export interface ClusterGraph {
  readonly clusters: readonly LayoutCluster[];
  /** By node. */
  readonly clusterOf: Int32Array;
  /** The clusters and their successors. */
  readonly flow: LayoutGraph;
}

export interface FramedPlacement extends Placement {
  readonly frames: readonly Rectangle[];
}

/**
 * Draws each cluster by itself, and then a graph whose boxes are the frames and whose ports are their terminals.
 * No edge can therefore run through a frame that holds neither of its ends.
 */
export function drawBlocks(
  graph: LayoutGraph,
  digraph: Digraph,
  blocks: ClusterGraph,
  options: LayoutOptions,
  seeds: { nodes?: Seed; frames?: Seed },
): FramedPlacement {
  const { clusters, clusterOf, flow } = blocks;
  const layers = assignLayers(digraphOf(flow), seeds.frames);
  const layerOfNode = clusterOf.map((cluster) => layers[cluster]);
  const cut = cutEdges(digraph, layerOfNode, options.cutLongEdges ? longestSpansIn(digraph, 'blocks') : UNLIMITED);
  const split = splitEdges(graph, clusters, clusterOf, cut);

  const stubs = stubsOf(digraph, cut);
  const reach = options.cutLongEdges ? longestSpansIn(digraph, 'nodes') : UNLIMITED;
  const work = siftingWorkFor(digraph, options, seeds.nodes) / 2;
  const framed = split.interiors.map((interior, cluster) => {
    const share = interior.edges.length / (graph.edges.length + 1);
    return drawInterior(clusters[cluster], interior, { reach, stubs, work: work * share, seed: seeds.nodes });
  });
  const outside = digraphOf(outerGraph(flow, framed, split));
  const uncut = new Uint8Array(outside.to.length);
  const outer = drawLayers(outside, {
    layers,
    cut: uncut,
    stubs: stubsOf(outside, uncut),
    gap: BLOCK_GAP,
    work,
    seed: seeds.frames,
  });
  return assemble(graph, blocks, split, framed, outer);
}

function outerGraph(flow: LayoutGraph, framed: readonly FramedInterior[], { transits }: SplitEdges): LayoutGraph {
  const along = (cluster: number, terminal: number): number => framed[cluster].drawing.x[terminal] - framed[cluster].x;
  return {
    nodes: framed.map(({ width, height }, cluster) => ({ id: flow.nodes[cluster].id, width, height })),
    edges: transits.map(({ from, to, exit, entry, spine, straight }) => {
      return { from, to, fromX: along(from, exit.terminal), toX: along(to, entry), back: false, spine, straight };
    }),
  };
}

/** Moves each interior into its frame, and joins the parts of the edges. */
function assemble(
  graph: LayoutGraph,
  blocks: ClusterGraph,
  split: SplitEdges,
  framed: readonly FramedInterior[],
  outer: Placement,
): FramedPlacement {
  const shiftX = framed.map((frame, cluster) => outer.x[cluster] - frame.x);
  const shiftY = framed.map((frame, cluster) => outer.y[cluster] - frame.y);
  const x = new Float64Array(graph.nodes.length);
  const y = new Float64Array(graph.nodes.length);
  const keys = [...outer.trunks.keys];
  const trunkX = [...outer.trunks.x];
  framed.forEach(({ drawing }, cluster) => {
    blocks.clusters[cluster].nodes.forEach((node, local) => {
      x[node] = drawing.x[local] + shiftX[cluster];
      y[node] = drawing.y[local] + shiftY[cluster];
    });
    for (const key of drawing.trunks.keys) keys.push(key);
    for (const trunk of drawing.trunks.x) trunkX.push(trunk + shiftX[cluster]);
  });

  const writer = new RouteWriter(graph.edges.length);
  const addPart = (cluster: number, part: number): void =>
    writer.addRoute(framed[cluster].drawing, part, shiftX[cluster], shiftY[cluster]);
  graph.edges.forEach(({ to }, edge) => {
    const transit = split.transitOf[edge];
    if (transit >= 0) {
      addPart(split.transits[transit].from, split.transits[transit].exit.edge);
      writer.addRoute(outer, transit);
    }
    if (split.lastPart[edge] >= 0) addPart(blocks.clusterOf[to], split.lastPart[edge]);
    writer.endEdge();
  });
  const frames = framed.map(({ width, height }, cluster) => ({
    x: outer.x[cluster],
    y: outer.y[cluster],
    width,
    height,
  }));
  const trunks = { keys: new Int32Array(keys), x: new Float64Array(trunkX) };
  return { x, y, trunks, frames, ...writer.finish() };
}
