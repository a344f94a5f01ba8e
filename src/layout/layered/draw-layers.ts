import type { Digraph } from '../digraph.ts';
import type { Placement } from '../graph.ts';
import type { Seed } from '../seed.ts';
import { assignTracks } from './assign-tracks.ts';
import { bundleEdges } from './bundle-edges.ts';
import type { StubSides } from './cut-edges.ts';
import { columnLinksOf } from './links.ts';
import { anchorColumns, orderColumns, reorderColumns } from './order-columns.ts';
import { placeColumns } from './place-columns.ts';
import { routeEdges } from './route-edges.ts';
import { Separation } from './separate-columns.ts';
import type { Anchors } from './sift-columns.ts';
import { spaceLayers, type Gap } from './space-layers.ts';
import { stackColumns } from './stack-columns.ts';

/** Former positions are given up once they make a drawing this many times as wide or as high as it needs to be. */
const MOST_SPREAD = 1.3;

export interface LayerPlan {
  /** By node. An edge to the same or an earlier layer is drawn as a back edge. */
  readonly layers: Int32Array;
  /** By edge: 1 if it is not drawn. */
  readonly cut: Uint8Array;
  readonly stubs: StubSides;
  readonly gap: Gap;
  /** How many elementary steps may go into avoiding crossings. */
  readonly work: number;
  readonly seed?: Seed;
}

/** Draws a graph whose nodes have their layers. */
export function drawLayers(graph: Digraph, { layers, cut, stubs, gap, work, seed }: LayerPlan): Placement {
  const wiring = bundleEdges(graph, layers, cut);
  const columns = stackColumns(graph, wiring, wiring.runBelow);
  const links = columnLinksOf(wiring, columns);
  const anchors = seed && anchorColumns(wiring, columns, links, seed);
  const order = anchors
    ? reorderColumns(columns, links, anchors, work)
    : orderColumns(graph, wiring, columns, links, work);

  const held = seed?.keeps === 'positions' ? seed : undefined;
  const separation = new Separation(wiring, columns, order);
  const place = (homes?: Anchors): Float64Array => {
    const axes = placeColumns(columns, separation, links, homes);
    return columns.left.map((left, piece) => axes[columns.columnOf[piece]] + left);
  };
  let pieceX = place(held && anchors);
  if (held?.hasLostNodes) pieceX = withoutHoles(pieceX, place(), columns.width);
  const tracks = assignTracks(wiring, pieceX);
  let rows = spaceLayers(graph, wiring, tracks, { gap, stubs }, held?.tops);
  if (held?.hasLostNodes) {
    const compact = spaceLayers(graph, wiring, tracks, { gap, stubs });
    if (extentOf(rows.layerY) > MOST_SPREAD * extentOf(compact.layerY)) rows = compact;
  }

  const trunks = { keys: wiring.trunkKey, x: pieceX.slice(layers.length) };
  const y = new Float64Array(layers).map((layer) => rows.layerY[layer]);
  return { x: pieceX.slice(0, layers.length), y, trunks, ...routeEdges(graph, wiring, pieceX, rows) };
}

/** The held positions, unless they are too spread out. Then it is the compact ones, centred on the held ones. */
function withoutHoles(held: Float64Array, compact: Float64Array, widths: Float64Array): Float64Array {
  if (extentOf(held, widths) <= MOST_SPREAD * extentOf(compact, widths)) return held;
  const shift = Math.round(held.map((x, piece) => x - compact[piece]).sort()[held.length >> 1]);
  return compact.map((x) => x + shift);
}

function extentOf(starts: Float64Array, lengths?: Float64Array): number {
  const end = starts.reduce((most, start, at) => Math.max(most, start + (lengths?.[at] ?? 0)), -Infinity);
  return end - starts.reduce((least, start) => Math.min(least, start), Infinity);
}
