import type { Digraph } from '../digraph.ts';
import { STUB_ROOM, type LayoutOptions, type Placement } from '../graph.ts';
import type { Seed } from '../seed.ts';
import { assignLayers } from './assign-layers.ts';
import { cutEdges, longestSpansIn, stubsOf, UNLIMITED } from './cut-edges.ts';
import { drawLayers, type LayerPlan } from './draw-layers.ts';
import type { Gap } from './space-layers.ts';

export const NODE_GAP: Gap = { usual: 26, least: 20 };
export const BLOCK_GAP: Gap = { usual: 36, least: 2 * STUB_ROOM };
const WORK = { everyEdge: 5e7, withCuts: 4e7, least: 1.2e7 };
/** What the steps other than sifting cost. */
const WORK_PER_EDGE = 2500;

/** Our own engine, for a graph without clusters. */
export function drawGraph(graph: Digraph, options: LayoutOptions, seed?: Seed): Placement {
  return drawLayers(graph, planLayers(graph, options, seed));
}

export function planLayers(graph: Digraph, options: LayoutOptions, seed?: Seed): LayerPlan {
  const ofBlocks = options.view === 'cfg';
  const layers = assignLayers(graph, seed);
  const cut = cutEdges(
    graph,
    layers,
    options.cutLongEdges ? longestSpansIn(graph, ofBlocks ? 'blocks' : 'nodes') : UNLIMITED,
  );
  return {
    layers,
    cut,
    stubs: stubsOf(graph, cut),
    gap: ofBlocks ? BLOCK_GAP : NODE_GAP,
    work: siftingWorkFor(graph, options, seed),
    seed,
  };
}

/**
 * The work that one layout may spend on crossings. With long edges cut there are far fewer to avoid, and the reader is
 * waiting for a first picture: that has one budget for all its steps, and sifting gets what the others leave. It always
 * gets enough for a first round, which halves the crossings of a large graph.
 */
export function siftingWorkFor({ to }: Digraph, { cutLongEdges }: LayoutOptions, seed?: Seed): number {
  if (!cutLongEdges) return WORK.everyEdge;
  return seed ? WORK.withCuts : Math.max(WORK.least, WORK.withCuts - WORK_PER_EDGE * to.length);
}
