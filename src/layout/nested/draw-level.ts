import { largest } from '../buckets.ts';
import { digraphOf, type Digraph } from '../digraph.ts';
import {
  STUB_ROOM,
  type LayoutEnclosure,
  type LayoutFrame,
  type LayoutNode,
  type Placement,
  type Rectangle,
} from '../graph.ts';
import { mix } from '../hash.ts';
import type { StubSides } from '../layered/cut-edges.ts';
import { drawLayers } from '../layered/draw-layers.ts';
import type { Gap } from '../layered/space-layers.ts';
import { boundsOf } from '../routes.ts';
import { seedOfSubgraph } from '../seed.ts';
import type { LevelLayers } from './layer-levels.ts';
import type { PartEnd, SplitLevel } from './split-at-frames.ts';

const PADDING = 12;

/** A level's drawing, and the frame around it in the same coordinates. */
export interface DrawnLevel {
  readonly placement: Placement;
  readonly frame: LayoutFrame;
  /** A hash of all that decided the placement. */
  readonly key: number;
}

export interface LevelTask extends LevelLayers, SplitLevel {
  /** Undefined for the outside. */
  readonly enclosure?: LayoutEnclosure;
  /** By the position of an item in the level. */
  readonly boxes: readonly LayoutNode[];
  readonly stubs: StubSides;
  readonly gap: Gap;
  readonly work: number;
}

/**
 * Draws a level's items between a layer of its entries and a layer of its exits. The levels inside it are in `drawn`.
 * A level that is in `earlier` with the same items, sizes and edges is not drawn again.
 */
export function drawLevel(
  task: LevelTask,
  drawn: readonly DrawnLevel[],
  earlier?: ReadonlyMap<number, Placement>,
): DrawnLevel {
  const { boxes, terminals, parts, gap, work, enclosure } = task;
  const xOf = ({ x, inner }: PartEnd): number =>
    inner ? drawn[inner.level].placement.x[inner.terminal] - drawn[inner.level].frame.x : x;
  const graph = digraphOf({
    nodes: [...boxes, ...terminals.map(({ id }) => ({ id: `${id} at ${enclosure?.id}`, width: 0, height: 0 }))],
    edges: parts.map(({ from, to, back, spine, straight }) => {
      return { from: from.position, to: to.position, fromX: xOf(from), toX: xOf(to), back, spine, straight };
    }),
  });
  const first = terminals.some(({ isEntry }) => isEntry) ? 1 : 0;
  const last = first + largest(task.layers, 0) + 1;
  const layers = Int32Array.from([
    ...task.layers.map((layer) => first + layer),
    ...terminals.map(({ isEntry }) => (isEntry ? 0 : last)),
  ]);
  const stubs = { above: new Uint8Array(graph.size), below: new Uint8Array(graph.size) };
  stubs.above.set(task.stubs.above);
  stubs.below.set(task.stubs.below);
  const ownItems = layers.map((_, at) => (at < boxes.length ? at : -1));
  const seed = task.seed && seedOfSubgraph(task.seed, ownItems);

  const key = keyOf(graph, layers, stubs);
  const cut = new Uint8Array(parts.length);
  const placement = earlier?.get(key) ?? drawLayers(graph, { layers, cut, stubs, gap, work, seed });
  const bounds = boundsOf(graph, placement);
  return { placement, key, frame: enclosure ? fitFrame(enclosure, task, placement, bounds) : bounds };
}

function keyOf(graph: Digraph, layers: Int32Array, { above, below }: StubSides): number {
  const { name, width, height, from, to, fromX, toX, straight } = graph;
  let key = graph.size;
  for (const column of [name, layers, from, to, straight, above, below]) {
    for (const value of column) key = mix(key, value);
  }
  for (const column of [width, height, fromX, toX]) for (const length of column) key = mix(key, (length * 64) | 0);
  return key;
}

/** A group's title goes to the left or to the right of all the edges that enter, whichever makes the frame narrower. */
function fitFrame(
  { titleWidth, titleHeight, isBlock }: LayoutEnclosure,
  { boxes, terminals, stubs, gap }: LevelTask,
  { x }: Placement,
  bounds: Rectangle,
): LayoutFrame {
  const entries = terminals.flatMap(({ isEntry }, at) => (isEntry ? x[boxes.length + at] : []));
  let left = bounds.x - PADDING;
  let right = Math.max(bounds.x + bounds.width + PADDING, left + titleWidth);
  const lackingLeft = left + titleWidth - entries.reduce((least, entry) => Math.min(least, entry), Infinity);
  const afterEntries = entries.reduce((most, entry) => Math.max(most, entry), -Infinity);
  const lackingRight = afterEntries + titleWidth - right;
  const isTitleLeft = isBlock || lackingLeft <= Math.max(0, lackingRight);
  if (isTitleLeft) left -= Math.max(0, lackingLeft);
  else right += Math.max(0, lackingRight);

  const margin = (side: Uint8Array): number => (side.includes(1) ? STUB_ROOM + 2 : PADDING);
  const above = entries.length > 0 ? titleHeight - gap.least / 3 : titleHeight + margin(stubs.above) - 6;
  const below = entries.length < terminals.length || boxes.length === 0 ? 0 : margin(stubs.below);
  return {
    x: left,
    y: bounds.y - Math.round(above),
    width: right - left,
    height: Math.round(above) + bounds.height + below,
    titleX: isTitleLeft ? 0 : afterEntries - left,
  };
}
