import type { LayoutEdge, LayoutGraph, Nesting } from '../graph.ts';

/**
 * A graph with nesting is drawn level by level. Level 0 is the outside, and level `e + 1` is what lies directly inside
 * enclosure `e`. An item is a box of some level: items below `nodeCount` are the nodes, and the rest the enclosures.
 */
export interface Levels {
  readonly nodeCount: number;
  /** By level. */
  readonly items: readonly (readonly number[])[];
  /** By item: its level, and its position among that level's items. */
  readonly levelOf: Int32Array;
  readonly positionOf: Int32Array;
  /** By level: how many enclosures lie around it. */
  readonly depth: Int32Array;
}

export function levelsOf({ nodes }: LayoutGraph, { enclosures, enclosureOf }: Nesting): Levels {
  const levelOf = Int32Array.from([...enclosureOf, ...enclosures.map(({ parent }) => parent)], (outer) => outer + 1);
  const items = Array.from({ length: enclosures.length + 1 }, (): number[] => []);
  const positionOf = levelOf.map((level, item) => items[level].push(item) - 1);
  const depth = new Int32Array(items.length);
  enclosures.forEach(({ parent }, enclosure) => (depth[enclosure + 1] = depth[parent + 1] + 1));
  return { nodeCount: nodes.length, items, levelOf, positionOf, depth };
}

/** The item that is the frame around a level. */
export function frameAround({ nodeCount }: Levels, level: number): number {
  return nodeCount + level - 1;
}

/** The level inside an item that is an enclosure. */
export function levelInside({ nodeCount }: Levels, item: number): number {
  return item - nodeCount + 1;
}

/** The items that hold an edge's source and its user, from each of these nodes outwards, until both are in one level. */
export interface Crossing {
  readonly sources: readonly number[];
  readonly users: readonly number[];
}

export function crossingOf(levels: Levels, { from, to }: LayoutEdge): Crossing {
  const { levelOf, depth } = levels;
  const sources = [from];
  const users = [to];
  for (let left = levelOf[from], entered = levelOf[to]; left !== entered;) {
    if (depth[left] >= depth[entered]) {
      sources.push(frameAround(levels, left));
      left = levelOf[frameAround(levels, left)];
    } else {
      users.push(frameAround(levels, entered));
      entered = levelOf[frameAround(levels, entered)];
    }
  }
  return { sources, users };
}
