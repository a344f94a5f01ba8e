import type { Digraph } from '../digraph.ts';
import type { Layout, LayoutFrame, LayoutGraph, LayoutOptions, Nesting, NestingMemory, Placement } from '../graph.ts';
import { cutEdges, longestSpansIn, stubsOf, UNLIMITED } from '../layered/cut-edges.ts';
import { BLOCK_GAP, NODE_GAP, siftingWorkFor } from '../layered/draw-graph.ts';
import { RouteWriter } from '../routes.ts';
import { seedFrom, seedOfSubgraph, type Seed } from '../seed.ts';
import { drawLevel, type DrawnLevel } from './draw-level.ts';
import { layerLevels, overallLayers } from './layer-levels.ts';
import { crossingOf, frameAround, levelInside, levelsOf, type Levels } from './levels.ts';
import { splitAtFrames, type SplitGraph } from './split-at-frames.ts';

export interface NestedPlacement extends Placement {
  readonly frames: readonly LayoutFrame[];
  readonly nesting: NestingMemory;
}

/**
 * Draws the content of each enclosure by itself, from the innermost outwards. In the level around it, an enclosure is
 * then one box whose ports are the points where edges cross its frame.
 */
export function drawNested(
  graph: LayoutGraph,
  digraph: Digraph,
  nesting: Nesting,
  options: LayoutOptions,
): NestedPlacement {
  const { enclosures } = nesting;
  const previous = options.previous?.memory?.nesting && options.previous;
  const levels = levelsOf(graph, nesting);
  const crossings = graph.edges.map((edge) => crossingOf(levels, edge));
  const layered = layerLevels(graph, nesting, levels, crossings, previous && seedOfItems(graph, nesting, previous));
  const cut = cutAmongLevels(graph, digraph, overallLayers(levels, layered), options);
  const split = splitAtFrames(graph, levels, crossings, cut);

  const stubs = stubsOf(digraph, cut);
  const partCount = split.levels.reduce((sum, { parts }) => sum + parts.length, 1);
  const workPerPart = siftingWorkFor(digraph, options) / partCount;
  const drawn = new Array<DrawnLevel>(levels.items.length);
  for (let level = enclosures.length; level >= 0; level--) {
    const items = levels.items[level];
    const boxes = items.map((item) => {
      if (item < levels.nodeCount) return graph.nodes[item];
      const { width, height } = drawn[levelInside(levels, item)].frame;
      return { id: enclosures[item - levels.nodeCount].id, width, height };
    });
    const ofItems = (side: Uint8Array): Uint8Array => Uint8Array.from(items, (item) => side[item] ?? 0);
    const task = {
      ...layered[level],
      ...split.levels[level],
      enclosure: level > 0 ? enclosures[level - 1] : undefined,
      boxes,
      stubs: { above: ofItems(stubs.above), below: ofItems(stubs.below) },
      gap: options.view === 'cfg' ? BLOCK_GAP : NODE_GAP,
      work: workPerPart * split.levels[level].parts.length,
    };
    drawn[level] = drawLevel(task, drawn, previous?.memory?.nesting?.levels);
  }
  const memory = {
    ids: enclosures.map(({ id }) => id),
    levels: new Map(drawn.map(({ key, placement }) => [key, placement])),
  };
  return { ...assemble(levels, split, drawn), nesting: memory };
}

/** Where each item was in an earlier layout, whether it was a box or a frame there. */
function seedOfItems({ nodes }: LayoutGraph, { enclosures }: Nesting, previous: Layout): Seed | undefined {
  const { memory, frames } = previous;
  if (!memory?.nesting) return undefined;
  const ofNodes = seedFrom(previous, memory, Int32Array.from(previous.ids.keys()), 'positions');
  const ofAll: Seed = {
    ...ofNodes,
    hasLostNodes: true,
    middles: Float64Array.from([...ofNodes.middles, ...frames.map(({ x, width }) => x + width / 2)]),
    tops: Float64Array.from([...ofNodes.tops, ...frames.map(({ y }) => y)]),
    heights: Float64Array.from([...ofNodes.heights, ...frames.map(({ height }) => height)]),
  };
  const positions = new Map([...previous.ids, ...memory.nesting.ids].map((id, position) => [id, position]));
  return seedOfSubgraph(
    ofAll,
    [...nodes, ...enclosures].map(({ id }) => positions.get(id) ?? -1),
  );
}

function cutAmongLevels(graph: LayoutGraph, digraph: Digraph, layers: Int32Array, options: LayoutOptions): Uint8Array {
  const cut = cutEdges(digraph, layers, options.cutLongEdges ? longestSpansIn(digraph, 'nodes') : UNLIMITED);
  graph.edges.forEach(({ from, to, longestSpan = Infinity }, edge) => {
    if (Math.abs(layers[to] - layers[from]) > longestSpan) cut[edge] = 1;
  });
  return cut;
}

/** Moves each level into its frame, and joins the parts of the edges. */
function assemble(levels: Levels, split: SplitGraph, drawn: readonly DrawnLevel[]): Omit<NestedPlacement, 'nesting'> {
  const x = new Float64Array(levels.levelOf.length);
  const y = new Float64Array(levels.levelOf.length);
  const shiftX = new Float64Array(drawn.length);
  const shiftY = new Float64Array(drawn.length);
  const frames: LayoutFrame[] = [];
  const trunkKeys: number[] = [];
  const trunkX: number[] = [];
  drawn.forEach(({ placement, frame }, level) => {
    if (level > 0) {
      const item = frameAround(levels, level);
      frames.push({ ...frame, x: x[item], y: y[item] });
      shiftX[level] = x[item] - frame.x;
      shiftY[level] = y[item] - frame.y;
    }
    levels.items[level].forEach((item, at) => {
      x[item] = placement.x[at] + shiftX[level];
      y[item] = placement.y[at] + shiftY[level];
    });
    for (const key of placement.trunks.keys) trunkKeys.push(key);
    for (const place of placement.trunks.x) trunkX.push(place + shiftX[level]);
  });

  const writer = new RouteWriter(split.routes.length);
  for (const route of split.routes) {
    for (const [level, part] of route) writer.addRoute(drawn[level].placement, part, shiftX[level], shiftY[level]);
    writer.endEdge();
  }
  const trunks = { keys: Int32Array.from(trunkKeys), x: Float64Array.from(trunkX) };
  return { x: x.slice(0, levels.nodeCount), y: y.slice(0, levels.nodeCount), trunks, frames, ...writer.finish() };
}
