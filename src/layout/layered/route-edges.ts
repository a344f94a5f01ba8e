import type { Digraph } from '../digraph.ts';
import { RouteWriter, type Routes } from '../routes.ts';
import type { VerticalPositions } from './space-layers.ts';
import type { Wiring } from './wiring.ts';

/** Follows each edge from its port along the buses and trunks that it shares, to its input. */
export function routeEdges(
  graph: Digraph,
  wiring: Wiring,
  pieceX: Float64Array,
  { layerY, busY }: VerticalPositions,
): Routes {
  const { from, to, fromX, toX, height } = graph;
  const { pinStarts, pinPiece, pinOffset, trunkBus, nodeCount, lastBus, top: layerOf } = wiring;
  const writer = new RouteWriter(to.length);
  // An edge runs along two trunks at most, which bounds the recursion.
  const reach = (bus: number): void => {
    const feeder = pinPiece[pinStarts[bus]];
    if (feeder >= nodeCount) {
      const earlier = trunkBus[feeder - nodeCount];
      reach(earlier);
      writer.add(pieceX[feeder], busY[earlier]);
    }
    writer.add(pieceX[feeder] + pinOffset[pinStarts[bus]], busY[bus]);
  };
  const route = (edge: number): void => {
    writer.add(pieceX[from[edge]] + fromX[edge], layerY[layerOf[from[edge]]] + height[from[edge]]);
    reach(lastBus[edge]);
    writer.add(pieceX[to[edge]] + toX[edge], busY[lastBus[edge]]);
    writer.add(pieceX[to[edge]] + toX[edge], layerY[layerOf[to[edge]]]);
  };
  lastBus.forEach((bus, edge) => {
    if (bus >= 0) route(edge);
    writer.endEdge();
  });
  return writer.finish();
}
