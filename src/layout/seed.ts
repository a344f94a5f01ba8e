import type { Layout, LayoutGraph, LayoutMemory } from './graph.ts';
import { sortedBy } from './buckets.ts';

/** Where a graph's nodes were before. */
export interface Seed {
  /** By node; NaN for one that is new. */
  readonly middles: Float64Array;
  readonly tops: Float64Array;
  readonly heights: Float64Array;
  /** The x of each trunk, by its key. */
  readonly trunks: ReadonlyMap<number, number>;
  /** With `positions`, nodes move only to save crossings. With `order`, layers and order stay and are spaced afresh. */
  readonly keeps: 'positions' | 'order';
  /** Whether the earlier layout had nodes that are gone, and so may have left holes. */
  readonly hasLostNodes?: boolean;
}

/** An earlier layout is ignored if it holds less than this share of the graph's nodes. */
const LEAST_SHARED = 0.4;

/** For each node, its position in an earlier layout, or -1. */
export function matchNodes({ nodes }: LayoutGraph, previous: Layout): Int32Array {
  const positions = new Map<string, number>();
  previous.ids.forEach((id, position) => positions.set(id, position));
  return Int32Array.from(nodes.map(({ id }) => positions.get(id) ?? -1));
}

export function seedFrom(previous: Layout, memory: LayoutMemory, matches: Int32Array, keeps: Seed['keeps']): Seed {
  const { middles, heights } = memory;
  const trunks = new Map<number, number>();
  memory.trunks.keys.forEach((key, trunk) => trunks.set(key, memory.trunks.x[trunk]));
  const hasLostNodes = matches.filter((match) => match >= 0).length < previous.ids.length;
  return seedOfSubgraph({ middles, tops: previous.y, heights, trunks, keeps, hasLostNodes }, matches);
}

/** The seed of a graph whose nodes are the given ones of another seed; -1 is a new node. */
export function seedOfSubgraph(seed: Seed, nodes: ArrayLike<number>): Seed {
  const pick = (values: Float64Array): Float64Array =>
    new Float64Array(nodes.length).map((_, at) => (nodes[at] < 0 ? NaN : values[nodes[at]]));
  return { ...seed, middles: pick(seed.middles), tops: pick(seed.tops), heights: pick(seed.heights) };
}

/** The seed, or undefined if it has positions for too few of the nodes. */
export function usefulSeed(seed: Seed | undefined): Seed | undefined {
  const known = seed?.tops.reduce((sum, top) => sum + (Number.isNaN(top) ? 0 : 1), 0) ?? 0;
  return seed && known > 0 && known >= LEAST_SHARED * seed.tops.length ? seed : undefined;
}

/** Each node's layer in the seed, or -1. Boxes that overlap in height were in one layer, whichever engine drew them. */
export function layersOf({ tops, heights }: Seed): Int32Array {
  const layers = new Int32Array(tops.length).fill(-1);
  let layer = -1;
  let bottom = -Infinity;
  for (const node of sortedBy(tops.map((top) => (Number.isNaN(top) ? Number.MAX_VALUE : top)))) {
    if (Number.isNaN(tops[node])) break;
    if (tops[node] > bottom) layer++;
    bottom = Math.max(bottom, tops[node] + heights[node]);
    layers[node] = layer;
  }
  return layers;
}
