import fc from 'fast-check';
import { expect } from 'vitest';
import { readability, type Scored } from '../../bench/layout-score.ts';
import type { Layout, LayoutEdge, LayoutGraph, Rectangle } from '../../src/layout/graph.ts';
import { routeOf } from '../../src/render/scene/builder.ts';

export const NO_FAULTS = { overlappingNodes: 0, edgesThroughNodes: 0 };

/** Boxes of one size, and data edges between their middles unless they say otherwise. */
export function graphOf(size: number, edges: [from: number, to: number, more?: Partial<LayoutEdge>][]): LayoutGraph {
  return {
    nodes: Array.from({ length: size }, (_, node) => ({ id: String(node), width: 60, height: 26 })),
    edges: edges.map(([from, to, more]) => ({
      from,
      to,
      fromX: 30,
      toX: 30,
      back: false,
      spine: 0,
      straight: false,
      ...more,
    })),
  };
}

/** Any graph at all: cycles, self-loops, parallel edges, flags that make no sense, empty clusters. */
export const anyGraph = fc
  .record({
    boxes: fc.array(fc.tuple(fc.integer({ min: 20, max: 200 }), fc.integer({ min: 14, max: 90 }), fc.nat(4)), {
      minLength: 1,
      maxLength: 30,
      size: 'max',
    }),
    wires: fc.array(
      fc.tuple(fc.nat(), fc.nat(), fc.nat(2), fc.nat(4), fc.nat(9), fc.constantFrom(0, 0, 1, 2), fc.boolean()),
      { maxLength: 70, size: 'max' },
    ),
    successors: fc.array(fc.uniqueArray(fc.nat(4), { maxLength: 2 }), { minLength: 5, maxLength: 5 }),
  })
  .map(({ boxes, wires, successors }): LayoutGraph => {
    const nodes = boxes.map(([width, height], node) => ({ id: `n${node}`, width, height }));
    const edges = wires.map(([source, user, output, input, chance, spine, straight]) => {
      const [from, to] = [source % nodes.length, user % nodes.length];
      const [fromX, toX] = [(nodes[from].width * (output + 1)) / 4, (nodes[to].width * (input + 1)) / 6];
      return { from, to, fromX, toX, back: chance === 0, spine, straight };
    });
    const clusters = successors.map((next, cluster) => {
      const members = [...nodes.keys()].filter((node) => boxes[node][2] === cluster);
      return { id: `${cluster}`, nodes: members, successors: next, titleWidth: 50, titleHeight: 22 };
    });
    return { nodes, edges, clusters };
  });

export function scoredOf({ nodes, edges }: LayoutGraph, layout: Layout): Scored {
  return {
    nodes: nodes.map((node, at) => ({ ...node, x: layout.x[at], y: layout.y[at] })),
    edges: edges.map(({ from, to }, edge) => {
      const route = routeOf(layout, edge);
      const points = Array.from({ length: route.length / 2 }, (_, at) => route.slice(2 * at, 2 * at + 2));
      return { from: nodes[from].id, to: nodes[to].id, points };
    }),
  };
}

export function holds(outer: Rectangle, inner: Rectangle) {
  const slack = 1e-6;
  return (
    inner.x >= outer.x - slack &&
    inner.y >= outer.y - slack &&
    inner.x + inner.width <= outer.x + outer.width + slack &&
    inner.y + inner.height <= outer.y + outer.height + slack
  );
}

/** What every layout promises, whatever the graph. */
export function expectSound(graph: LayoutGraph, layout: Layout, { mayCut = false } = {}) {
  const scored = scoredOf(graph, layout);
  const { nodes } = scored;
  const near = (a: number, b: number) => Math.abs(a - b) < 0.5;
  const faults = graph.edges.flatMap(({ from, to, fromX, toX }, edge) => {
    const { points } = scored.edges[edge];
    if (points.length === 0) return mayCut ? [] : `${edge} is not drawn`;
    const [start, end] = [points[0], points.at(-1)!];
    if (!near(start[0], nodes[from].x + fromX) || !near(start[1], nodes[from].y + nodes[from].height))
      return `${edge} misses its source`;
    if (!near(end[0], nodes[to].x + toX) || !near(end[1], nodes[to].y)) return `${edge} misses its user`;
    if (points.some(([x, y], at) => at > 0 && !near(x, points[at - 1][0]) && !near(y, points[at - 1][1])))
      return `${edge} slants`;
    return points.every(([x, y]) => holds(layout.bounds, { x, y, width: 0, height: 0 }))
      ? []
      : `${edge} is out of bounds`;
  });
  expect(faults).toEqual([]);
  expect(nodes.filter((node) => !holds(layout.bounds, node))).toEqual([]);
  expect(readability(scored)).toMatchObject(NO_FAULTS);

  const frames = layout.frames.map((frame, cluster) => ({ ...frame, id: String(cluster) }));
  expect(readability({ nodes: frames, edges: [] })).toMatchObject(NO_FAULTS);
  const strays = frames.flatMap((frame, cluster) =>
    graph.clusters![cluster].nodes.filter((node) => !holds(frame, nodes[node])),
  );
  expect(strays).toEqual([]);
}
