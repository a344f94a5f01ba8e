import { describe, expect, test } from 'vitest';
import { readability } from '../../bench/layout-score.ts';
import { comparePositions } from '../../src/compare/follow.ts';
import { overlay } from '../../src/compare/overlay.ts';
import { c2 } from '../../src/dialect/c2/c2.ts';
import { annotate } from '../../src/dialect/registry.ts';
import type { NodeId } from '../../src/model/phase.ts';
import { toDrawing } from '../../src/render/formats/drawing.ts';
import { displace } from '../../src/render/scene/displace.ts';
import { withLegend } from '../../src/render/scene/heading.ts';
import { placePorts } from '../../src/render/scene/ports.ts';
import { straightRuns } from '../../src/render/scene/runs.ts';
import { CHANGES, isNode } from '../../src/render/scene/scene.ts';
import { comparedSubject } from '../../src/render/subject.ts';
import { compilationOf, phase, phaseOf } from '../dumps.ts';
import { holds, NO_FAULTS } from '../layout/graphs.ts';
import { draw, shapesOf, VIEWS } from './pictures.ts';

const SAXPY = 'jdk25/saxpy.xml.gz';
const SUM = '10 Parm; 11 Parm; 12 AddI _ 10 11';

test('a raw scene has a plain box for each node and a line for each edge', async () => {
  const source = await phaseOf('jdk25/live-oops.xml.gz', 2);
  const { scene } = await draw(source, { raw: true });
  expect(scene.shapes.map(({ id }) => id).sort()).toEqual([...source.ids].sort());
  expect(scene.shapes.filter(({ text, width, height }) => width !== 16 + 7 * text.length || height !== 26)).toEqual([]);
  const drawn = scene.links.map(({ from, to, index }) => `${scene.shapes[from].id} ${scene.shapes[to].id} ${index}`);
  expect(drawn.sort()).toEqual(source.edges.map(({ from, to, index }) => `${from} ${to} ${index}`).sort());
});

describe.each(['sea', 'blocks'] as const)('cut edges in the %s view', (view) => {
  test.each([SAXPY, 'jdk25/wide-index.xml.gz'])('of %s end in stubs that nothing covers', async (name) => {
    const { scene } = await draw(await phaseOf(name), { view, engine: 'layered' });
    const stubs = shapesOf(scene, 'stub');
    const cut = scene.links.filter((link) => link.cut);
    expect(cut.length).toBeGreaterThan(10);
    const labels = new Set(stubs.map(({ owner, id }) => `${owner} ${id}`));
    expect(cut.filter(({ from, to }) => !labels.has(`${to} ${scene.shapes[from].id}`))).toEqual([]);
    const nodes = scene.shapes.filter(({ kind }) => kind !== 'block');
    expect(readability({ nodes, edges: [] })).toMatchObject(NO_FAULTS);
    expect(
      readability({ nodes: stubs.map((stub, at) => ({ ...stub, id: `stub ${at}` })), edges: toDrawing(scene).edges }),
    ).toMatchObject(NO_FAULTS);
  });
});

test('the CFG view lists instructions in order, with live ranges inside their blocks', async () => {
  const source = await phaseOf('jdk25/spills.xml.gz', 59);
  const { scene } = await draw(source, { view: 'cfg' });
  for (const block of source.blocks) {
    const rows = shapesOf(scene, 'row').filter(({ owner }) => scene.shapes[owner].id === block.name);
    const ids = rows.sort((a, b) => a.y - b.y).map(({ id }) => id);
    expect(ids).toEqual(block.nodes.filter((id) => ids.includes(id)));
  }
  for (const kind of ['row', 'range', 'def', 'use', 'label'] as const) expect(shapesOf(scene, kind)).not.toEqual([]);
  expect(scene.shapes.filter((shape) => !holds(scene.shapes[shape.owner], shape))).toEqual([]);
});

test.each(['blocks', 'cfg'] as const)(
  'the %s view gives frequencies, or says that blocks are estimated',
  async (view) => {
    const subtitles = async (position?: number) =>
      shapesOf((await draw(await phaseOf('jdk25/branches.xml.gz', position), { view })).scene, 'block').map(
        ({ details }) => details,
      );
    const loops = view === 'cfg' ? ['head of loop 85, depth 1 · estimated', 'in loop 85, depth 1 · estimated'] : [];
    expect(new Set(await subtitles(2))).toEqual(new Set(['estimated', ...loops]));
    expect(await subtitles()).toContainEqual(expect.stringMatching(/freq 1$/));
  },
);

test.each(VIEWS)('a comparison in the %s view marks nodes and edges, and has a legend', async (view) => {
  const difference = await comparePositions(c2, await compilationOf(SAXPY), 16, 17);
  const { scene } = await draw(comparedSubject(overlay(difference), 'overlay', view, annotate), { view });
  const changesOf = (things: readonly { style: number }[]) =>
    things.flatMap(({ style }) => scene.styles[style].changes!);
  expect(changesOf(scene.shapes.filter(isNode))).toEqual(expect.arrayContaining(['added', 'removed', 'rewired']));
  expect(new Set(changesOf(scene.links))).toEqual(new Set(['added', 'removed']));
  const legend = withLegend(scene).shapes.slice(scene.shapes.length);
  expect(legend.map(({ text }) => text)).toEqual(CHANGES);
  expect(legend.filter((shape) => shape.y + shape.height > scene.bounds.y)).toEqual([]);
});

test('a mark colours a box and adds its note', async () => {
  const marks = new Map([['12' as NodeId, { color: '#123456', note: 'why\nhere' } as const]]);
  const { scene } = await draw(phase(SUM), { raw: true, marks });
  const box = scene.shapes.find(({ id }) => id === '12')!;
  expect(box.details).toMatch(/^✎ why.+here$/);
  expect(scene.styles[box.style].paint).toBe('#123456');
});

test('a box that is moved by hand takes the ends of its edges along', async () => {
  const { scene } = await draw(phase(SUM), { raw: true });
  const [before, after] = [scene, displace(scene, [['12', 300, 40]])].map(toDrawing);
  expect(after.nodes.map(({ x }, at) => x - before.nodes[at].x)).toEqual([0, 0, 300]);
  after.edges.forEach(({ points }, at) => {
    const [x, y] = before.edges[at].points.at(-1)!;
    expect([points[0], points.at(-1)]).toEqual([before.edges[at].points[0], [x + 300, y + 40]]);
  });
});

test('runs take the likeliest way first, and then the longest', () => {
  const jumps = [
    [0, 1, 2],
    [0, 2, 1],
    [2, 3, 1],
    [2, 4, 1],
    [4, 5, 1],
    [5, 1, 1],
  ] as const;
  const edges = jumps.map(([from, to, spine]) => ({ from, to, spine, back: false }));
  expect([...straightRuns(6, edges)].sort()).toEqual([0, 3, 4]);
});

test('a run leaves a box right below its way in, and the box grows to allow that', () => {
  const ports = placePorts({ widths: [20, 20], through: 0 }, { widths: [16, 16], through: 1 }, 40);
  expect(ports).toEqual({ width: 54, inputs: [24, 44], outputs: [8, 24] });
});
