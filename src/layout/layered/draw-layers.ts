import type { Digraph } from '../digraph.ts';
import type { Placement } from '../routes.ts';
import type { Seed } from '../seed.ts';
import { assignTracks } from './assign-tracks.ts';
import { bundleEdges } from './bundle-edges.ts';
import type { StubSides } from './cut-edges.ts';
import { columnLinksOf } from './links.ts';
import { anchorColumns, orderColumns, reorderColumns } from './order-columns.ts';
import { placeColumns } from './place-columns.ts';
import { routeEdges } from './route-edges.ts';
import { Separation } from './separate-columns.ts';
import { spaceLayers, type Gap } from './space-layers.ts';
import { stackColumns } from './stack-columns.ts';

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
  const axes = placeColumns(columns, separation, links, held && anchors);
  const pieceX = columns.left.map((left, piece) => axes[columns.columnOf[piece]] + left);
  const rows = spaceLayers(graph, wiring, assignTracks(wiring, pieceX), { gap, stubs }, held?.tops);

  const trunks = { keys: wiring.trunkKey, x: pieceX.slice(layers.length) };
  const y = new Float64Array(layers).map((layer) => rows.layerY[layer]);
  return { x: pieceX.slice(0, layers.length), y, trunks, ...routeEdges(graph, wiring, pieceX, rows) };
}
