import { digraphOf } from '../digraph.ts';
import type { LayoutGraph } from '../graph.ts';
import { assignLayers } from '../layered/assign-layers.ts';
import type { Seed } from '../seed.ts';
import { drawWithElk } from './draw-with-elk.ts';

/**
 * The layers and the order that elkjs gives a graph of blocks. Our engine then spaces them and routes the edges, so
 * that the first drawing looks like those that follow from it.
 */
export async function arrangeWithElk(flow: LayoutGraph): Promise<Seed | undefined> {
  const graph = digraphOf(flow);
  const drawing = await drawWithElk(flow, assignLayers(graph), new Uint8Array(flow.edges.length), 'blocks');
  if (!drawing) return undefined;
  const middles = drawing.x.map((left, block) => left + graph.width[block] / 2);
  return { middles, tops: drawing.y, heights: graph.height, trunks: new Map(), keeps: 'order' };
}
