import type { LayoutEdge, LayoutGraph } from '../graph.ts';
import { levelInside, type Crossing, type Levels } from './levels.ts';

/** A point on a frame, through which all the edges from one port enter or leave. */
export interface Terminal {
  readonly id: string;
  readonly isEntry: boolean;
}

/** One end of a part. */
export interface PartEnd {
  /** A position among the level's items, which are followed by its terminals. */
  readonly position: number;
  /** From the left of a node. */
  readonly x: number;
  /** If the end is on an enclosure: its level, and the position there of the terminal that gives the end its x. */
  readonly inner?: { readonly level: number; readonly terminal: number };
}

/** The piece of one or more edges that lies in one level. */
export interface Part extends Pick<LayoutEdge, 'back'> {
  readonly from: PartEnd;
  readonly to: PartEnd;
  spine: LayoutEdge['spine'];
  straight: boolean;
}

export interface SplitLevel {
  readonly terminals: Terminal[];
  readonly parts: Part[];
}

export interface SplitGraph {
  readonly levels: readonly SplitLevel[];
  /** By edge: its parts from source to user, each as a level and a position in that level's parts. */
  readonly routes: readonly (readonly (readonly [level: number, part: number])[])[];
}

/** Splits each edge that is not cut at every frame that it crosses. Edges from one port share what parts they can. */
export function splitAtFrames(
  graph: LayoutGraph,
  levels: Levels,
  crossings: readonly Crossing[],
  cut: Uint8Array,
): SplitGraph {
  const { items, levelOf, positionOf } = levels;
  const split = items.map((): SplitLevel => ({ terminals: [], parts: [] }));
  const terminalByKey = new Map<string, number>();
  const partByKey = new Map<string, number>();

  const routes = graph.edges.map((edge, position) => {
    if (cut[position]) return [];
    const port = `${graph.nodes[edge.from].id} ${edge.fromX}`;
    const terminalIn = (level: number, isEntry: boolean): number => {
      const key = `${level} ${port}`;
      const { terminals } = split[level];
      if (!terminalByKey.has(key)) terminalByKey.set(key, terminals.push({ id: port, isEntry }) - 1);
      return items[level].length + (terminalByKey.get(key) ?? 0);
    };
    const endOn = (item: number, isEntry: boolean): PartEnd => {
      if (item < levels.nodeCount) return { position: positionOf[item], x: isEntry ? edge.toX : edge.fromX };
      const level = levelInside(levels, item);
      return { position: positionOf[item], x: 0, inner: { level, terminal: terminalIn(level, isEntry) } };
    };
    const route: [number, number][] = [];
    const addPart = (level: number, from: PartEnd, to: PartEnd, back = false): void => {
      const key = `${level} ${port} ${to.position} ${to.x}`;
      const { parts } = split[level];
      const at = partByKey.get(key) ?? parts.push({ from, to, back, spine: 0, straight: false }) - 1;
      partByKey.set(key, at);
      if (edge.spine > parts[at].spine) parts[at].spine = edge.spine;
      parts[at].straight ||= edge.straight;
      route.push([level, at]);
    };

    const { sources, users } = crossings[position];
    for (const item of sources.slice(0, -1)) {
      addPart(levelOf[item], endOn(item, false), { position: terminalIn(levelOf[item], false), x: 0 });
    }
    const source = sources[sources.length - 1];
    addPart(levelOf[source], endOn(source, false), endOn(users[users.length - 1], true), edge.back);
    for (const item of users.slice(0, -1).reverse()) {
      addPart(levelOf[item], { position: terminalIn(levelOf[item], true), x: 0 }, endOn(item, true));
    }
    return route;
  });
  return { levels: split, routes };
}
