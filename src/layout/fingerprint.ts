import type { Digraph } from './digraph.ts';
import type { EdgeEnds, Fingerprint, Layout, LayoutGraph, LayoutMemory, LayoutOptions, Placement } from './graph.ts';
import { hashText, mix } from './hash.ts';
import { RouteWriter } from './routes.ts';

/** Packs two lengths into one number, each to a 64th of a pixel. */
const packLengths = (first: number, second: number): number => ((first * 64) << 14) ^ (second * 64);

/** The hashes of the parts are added up, so that their order does not matter. */
export function fingerprintOf(
  { name, width, height, from, to, fromX, toX }: Digraph,
  clusters: LayoutGraph['clusters'],
  { view, engine, cutLongEdges }: LayoutOptions,
): Fingerprint {
  let structure = hashText(`${view} ${engine} ${cutLongEdges}`);
  let sizes = 0;
  const add = (part: number, lengths: number): void => {
    structure = (structure + part) | 0;
    sizes = (sizes + mix(part, lengths)) | 0;
  };
  for (let node = 0; node < name.length; node++) add(name[node], packLengths(width[node], height[node]));
  for (let edge = 0; edge < to.length; edge++)
    add(mix(name[from[edge]], name[to[edge]]), packLengths(fromX[edge], toX[edge]));
  clusters?.forEach(({ nodes, successors, titleWidth, titleHeight }, cluster) => {
    for (const node of nodes) add(mix(cluster, name[node]), 0);
    add(
      successors.reduce((hash, next) => mix(hash, next), mix(cluster, 1)),
      packLengths(titleWidth, titleHeight),
    );
  });
  return { structure, geometry: mix(structure, sizes) };
}

/** Copies an earlier layout of the same graph, whose nodes and edges may have come in another order. */
export function redraw(
  graph: Digraph,
  previous: Layout,
  { edges, trunks }: LayoutMemory,
  matches: Int32Array,
): Placement {
  const now = { ...graph, from: graph.from.map((node) => matches[node]), to: graph.to.map((node) => matches[node]) };
  const keyOf = ({ from, to, fromX, toX }: EdgeEnds, edge: number): string =>
    `${from[edge]} ${to[edge]} ${packLengths(fromX[edge], toX[edge])}`;
  const isInPlace = (edge: number): boolean =>
    now.from[edge] === edges.from[edge] &&
    now.to[edge] === edges.to[edge] &&
    now.fromX[edge] === edges.fromX[edge] &&
    now.toX[edge] === edges.toX[edge];
  let positions: Map<string, number> | undefined;
  const formerPosition = (edge: number): number => {
    positions ??= new Map(Array.from(edges.to, (_, former) => [keyOf(edges, former), former]));
    return positions.get(keyOf(now, edge)) ?? edge;
  };
  const writer = new RouteWriter(now.to.length);
  for (let edge = 0; edge < now.to.length; edge++) {
    writer.addRoute(previous, isInPlace(edge) ? edge : formerPosition(edge));
    writer.endEdge();
  }
  const pick = (values: Float64Array): Float64Array => new Float64Array(matches).map((match) => values[match]);
  return { x: pick(previous.x), y: pick(previous.y), trunks, ...writer.finish() };
}
