import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { LayoutGraph } from '../../src/layout/graph.ts';
import { layOut } from '../../src/layout/lay-out.ts';
import { anyGraph, expectSound, graphOf, holds } from './graphs.ts';

const OPTIONS = { view: 'sea', cutLongEdges: false } as const;
const TITLE = { titleWidth: 90, titleHeight: 22, isBlock: false };

const anyNestedGraph = fc
  .tuple(anyGraph, fc.array(fc.nat(), { maxLength: 6 }), fc.array(fc.nat(), { minLength: 30, maxLength: 30 }))
  .map(([{ nodes, edges }, parents, homes]): LayoutGraph => {
    const enclosures = parents.map((parent, at) => {
      return { ...TITLE, id: `e${at}`, parent: (parent % (at + 1)) - 1, isBlock: parent % 3 === 0 };
    });
    const enclosureOf = nodes.map((_, node) => (homes[node] % (enclosures.length + 1)) - 1);
    return { nodes, edges, nesting: { enclosures, enclosureOf } };
  });

test('any nesting is drawn soundly, with each thing inside its frame, also from any other', async () => {
  const property = fc.asyncProperty(anyNestedGraph, anyNestedGraph, async (first, graph) => {
    const previous = await layOut(first, OPTIONS);
    const layout = await layOut(graph, { ...OPTIONS, previous });
    expectSound(first, { ...previous, frames: [] });
    expectSound(graph, { ...layout, frames: [] });
    const { enclosures, enclosureOf } = graph.nesting!;
    const boxes = [...graph.nodes.map((node, at) => ({ ...node, x: layout.x[at], y: layout.y[at] })), ...layout.frames];
    const parents = [...enclosureOf, ...enclosures.map(({ parent }) => parent)];
    expect(boxes.filter((box, at) => parents[at] >= 0 && !holds(layout.frames[parents[at]], box))).toEqual([]);
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

test('opening a box leaves what is above it in place, and closing it gives the first layout back', async () => {
  const run = { spine: 2, straight: true } as const;
  const closed = graphOf(4, [
    [0, 1, run],
    [1, 2, run],
    [2, 3, run],
  ]);
  const flat = { ...closed, nesting: { enclosures: [], enclosureOf: [-1, -1, -1, -1] } };
  const open = {
    nodes: closed.nodes.with(2, { id: 'inner', width: 200, height: 90 }),
    edges: closed.edges,
    nesting: { enclosures: [{ ...TITLE, id: '2', parent: -1 }], enclosureOf: [-1, -1, 0, -1] },
  };
  const before = await layOut(flat, OPTIONS);
  const opened = await layOut(open, { ...OPTIONS, previous: before });
  expect([...opened.x.slice(0, 2), ...opened.y.slice(0, 2)]).toEqual([
    ...before.x.slice(0, 2),
    ...before.y.slice(0, 2),
  ]);
  expect(opened.x[3]).toBe(before.x[3]);
  const again = await layOut(flat, { ...OPTIONS, previous: opened });
  expect([again.x, again.y]).toEqual([before.x, before.y]);
});

test('a graph that has lost most of its nodes closes its holes', async () => {
  const fan = graphOf(
    21,
    Array.from({ length: 20 }, (_, leaf) => [0, leaf + 1]),
  );
  const previous = await layOut(fan, OPTIONS);
  const byX = [...previous.x.keys()].slice(1).sort((a, b) => previous.x[a] - previous.x[b]);
  const outermost = { nodes: [0, byX[0], byX[19]].map((node) => fan.nodes[node]), edges: fan.edges.slice(0, 2) };
  const { bounds } = await layOut(outermost, { ...OPTIONS, previous });
  expect(bounds.width).toBe((await layOut(outermost, OPTIONS)).bounds.width);
});
