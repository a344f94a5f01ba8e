import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../../src/layout/lay-out.ts';
import { anyGraph, expectSound, graphOf, scoredOf } from './graphs.ts';

const WHOLE = { view: 'sea', cutLongEdges: false } as const;
const RUN = { spine: 2, straight: true } as const;

const chain = (size: number) => Array.from({ length: size - 1 }, (_, node): [number, number] => [node, node + 1]);

test.each(['sea', 'blocks', 'cfg'] as const)(
  'any graph is drawn soundly in the %s view, also from any other',
  async (view) => {
    const property = fc.asyncProperty(anyGraph, anyGraph, fc.boolean(), async (first, second, cutLongEdges) => {
      const options = { view, cutLongEdges, engine: 'layered' } as const;
      const previous = await layOut(first, options);
      expectSound(first, previous, { mayCut: cutLongEdges });
      expectSound(second, await layOut(second, { ...options, previous }), { mayCut: cutLongEdges });
      const wider = {
        ...first,
        nodes: first.nodes.map((node, at) => ({ ...node, width: node.width + 30 * (at % 3) })),
      };
      expectSound(wider, await layOut(wider, { ...options, previous }), { mayCut: cutLongEdges });
    });
    await fc.assert(property, { seed: 4, numRuns: 80 });
  },
);

test('a graph whose nodes and edges come in another order is not moved', async () => {
  const property = fc.asyncProperty(anyGraph, async (graph) => {
    const last = graph.nodes.length - 1;
    const edges = graph.edges.map((edge) => ({ ...edge, from: last - edge.from, to: last - edge.to })).reverse();
    const reversed = { nodes: graph.nodes.toReversed(), edges };
    const previous = await layOut(graph, WHOLE);
    const again = await layOut(reversed, { ...WHOLE, previous });
    expect([again.x.toReversed(), again.y.toReversed()]).toEqual([previous.x, previous.y]);
    expectSound(reversed, again);
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
});

test.each(['sea', 'blocks', 'cfg'] as const)('an empty graph has empty bounds in the %s view', async (view) => {
  const layout = await layOut({ nodes: [], edges: [], clusters: [] }, { view, cutLongEdges: true });
  expect(layout.bounds).toEqual({ x: 0, y: 0, width: 0, height: 0 });
});

test.each([{}, RUN])('a cycle of 50,000 nodes with edges %j overflows no stack', async (kind) => {
  const size = 50_000;
  const graph = graphOf(
    size,
    [...chain(size), [size - 1, 0]].map(([from, to]) => [from, to, kind]),
  );
  const previous = await layOut(graph, WHOLE);
  expect(new Set(previous.y).size).toBe(size);
  const shorter = await layOut({ ...graph, edges: graph.edges.slice(1) }, { ...WHOLE, previous });
  expect(shorter.x.every(Number.isFinite)).toBe(true);
});

test('a graph that is too large to be placed exactly is sound, also from an earlier one', async () => {
  const edges = Array.from({ length: 4000 }, (_, at): [number, number] => [
    at >> 1,
    (at >> 1) + 1 + ((at * 7919) % 23),
  ]);
  const [graph, next] = [
    graphOf(2100, edges),
    graphOf(
      2100,
      edges.filter((_, at) => at % 50 > 0),
    ),
  ];
  const previous = await layOut(graph, WHOLE);
  expectSound(graph, previous);
  expectSound(next, await layOut(next, { ...WHOLE, previous }));
});

test('the far uses of a value share a trunk', async () => {
  const graph = graphOf(6, [...chain(6), [0, 3, { toX: 50 }], [0, 5, { toX: 50 }]]);
  const [near, far] = scoredOf(graph, await layOut(graph, WHOLE)).edges.slice(-2);
  expect(far.points.slice(0, 3)).toEqual(near.points.slice(0, 3));
});

test('a very long edge is cut if it carries a value, and drawn if it carries control', async () => {
  const graph = graphOf(40, [...chain(40), [0, 39, { toX: 10 }], [1, 39, { toX: 50, spine: 1 }]]);
  const { edges } = scoredOf(graph, await layOut(graph, { view: 'sea', cutLongEdges: true }));
  expect(edges.filter(({ points }) => points.length === 0)).toEqual([{ from: '0', to: '39', points: [] }]);
});

test("a value sinks towards its user, but a loop's phi stays at the head", async () => {
  const [constant, phi] = [6, 7];
  const graph = graphOf(8, [
    ...chain(6).map(([from, to]): [number, number, typeof RUN] => [from, to, RUN]),
    [constant, 5],
    [0, phi],
    [phi, 5],
    [5, phi, { back: true }],
  ]);
  const { y } = await layOut(graph, WHOLE);
  expect([y[constant], y[phi]]).toEqual([y[4], y[1]]);
});
