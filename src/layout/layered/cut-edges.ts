import type { Digraph } from '../digraph.ts';

/** How many layers an edge may span, by its `spine`. The reader follows control flow much further than a value. */
export type LongestSpans = readonly [data: number, control: number, spine: number];

export const UNLIMITED: LongestSpans = [Infinity, Infinity, Infinity];
const AMONG_NODES: LongestSpans = [10, 60, 400];
const AMONG_BLOCKS: LongestSpans = [3, 30, 400];
/** In a graph with at most this many edges, a value may span twice as many layers. */
const FEW_EDGES = 150;

export function longestSpansIn({ to }: Digraph, among: 'nodes' | 'blocks'): LongestSpans {
  const [data, control, spine] = among === 'nodes' ? AMONG_NODES : AMONG_BLOCKS;
  return [to.length <= FEW_EDGES ? 2 * data : data, control, spine];
}

/** 1 for each edge that is too long to be drawn. */
export function cutEdges({ from, to, spine }: Digraph, layers: Int32Array, reach: LongestSpans): Uint8Array {
  const cut = new Uint8Array(to.length);
  for (let edge = 0; edge < to.length; edge++) {
    if (Math.abs(layers[to[edge]] - layers[from[edge]]) > reach[spine[edge]]) cut[edge] = 1;
  }
  return cut;
}

/** By node: 1 if a cut edge leaves a stub above its box, and below it. */
export interface StubSides {
  readonly above: Uint8Array;
  readonly below: Uint8Array;
}

export function stubsOf({ size, from, to }: Digraph, cut: Uint8Array): StubSides {
  const stubs = { above: new Uint8Array(size), below: new Uint8Array(size) };
  for (let edge = 0; edge < cut.length; edge++) if (cut[edge]) stubs.below[from[edge]] = stubs.above[to[edge]] = 1;
  return stubs;
}
