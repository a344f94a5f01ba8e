import { largest, membersOf, type Buckets } from '../buckets.ts';
import { digraphOf } from '../digraph.ts';
import type { LayoutEdge, LayoutGraph, Nesting } from '../graph.ts';
import { assignLayers } from '../layered/assign-layers.ts';
import { layersOf, seedOfSubgraph, usefulSeed, type Seed } from '../seed.ts';
import { frameAround, levelInside, type Crossing, type Levels } from './levels.ts';

export interface LevelLayers {
  /** By the position of an item in its level. */
  readonly layers: Int32Array;
  readonly seed?: Seed;
}

const NO_BOX = { id: '', width: 0, height: 0 };

/** Gives the items of each level their layers. `seed` is by item. */
export function layerLevels(
  graph: LayoutGraph,
  { enclosures }: Nesting,
  levels: Levels,
  crossings: readonly Crossing[],
  seed?: Seed,
): LevelLayers[] {
  const { items, levelOf, positionOf } = levels;
  const edges = items.map((): LayoutEdge[] => []);
  const controlLeaves = new Set<number>();
  const controlEnters = new Set<number>();
  graph.edges.forEach((edge, position) => {
    const { sources, users } = crossings[position];
    const source = sources[sources.length - 1];
    edges[levelOf[source]].push({ ...edge, from: positionOf[source], to: positionOf[users[users.length - 1]] });
    if (edge.spine > 0 && sources.length > 1) controlLeaves.add(edge.from);
    if (edge.spine > 0 && users.length > 1) controlEnters.add(edge.to);
  });

  return items.map((members, level) => {
    const digraph = digraphOf({ nodes: members.map(() => NO_BOX), edges: edges[level] });
    const own = usefulSeed(seed && seedOfSubgraph(seed, members));
    const layers = assignLayers(digraph, own);
    if (enclosures[level - 1]?.isBlock) {
      const lowest = largest(layers, 0);
      const hasNone = (side: Buckets, at: number): boolean => membersOf(side, at).every((edge) => digraph.back[edge]);
      members.forEach((item, at) => {
        if (controlLeaves.has(item) && hasNone(digraph.outgoing, at)) layers[at] = lowest;
        if (controlEnters.has(item) && hasNone(digraph.incoming, at)) layers[at] = 0;
      });
    }
    // Opening or closing a group changes the size of one item. The others then keep their order and are spaced afresh.
    const isUnchanged = own && layersOf(own).every((former, at) => former === layers[at]);
    return { layers, seed: isUnchanged ? { ...own, keeps: 'order' } : own };
  });
}

/** By node: its layer in the whole drawing, in which an enclosure takes as many layers as its content. */
export function overallLayers(levels: Levels, layered: readonly LevelLayers[]): Int32Array {
  const { items, nodeCount, levelOf } = levels;
  const heights = new Int32Array(items.length);
  const tops = new Int32Array(levelOf.length);
  for (let level = items.length - 1; level >= 0; level--) {
    const { layers } = layered[level];
    const starts = new Int32Array(largest(layers, 0) + 2);
    items[level].forEach((item, at) => {
      const height = item < nodeCount ? 1 : heights[levelInside(levels, item)];
      starts[layers[at] + 1] = Math.max(starts[layers[at] + 1], height);
    });
    for (let layer = 1; layer < starts.length; layer++) starts[layer] += starts[layer - 1];
    items[level].forEach((item, at) => (tops[item] = starts[layers[at]]));
    heights[level] = starts[starts.length - 1];
  }
  for (let level = 1; level < items.length; level++) {
    for (const item of items[level]) tops[item] += tops[frameAround(levels, level)];
  }
  return tops.subarray(0, nodeCount);
}
