import { describe, expect, test } from 'vitest';
import { meanMove, readability } from '../../bench/layout-score.ts';
import { FILTERS } from '../../src/diagram/catalogue.ts';
import { annotate } from '../../src/dialect/registry.ts';
import type { LayoutGraph } from '../../src/layout/graph.ts';
import { layOut } from '../../src/layout/lay-out.ts';
import type { Phase } from '../../src/model/phase.ts';
import { toDrawing } from '../../src/render/formats/drawing.ts';
import { drawPicture, type PictureOptions } from '../../src/render/picture.ts';
import { plainSubject } from '../../src/render/subject.ts';
import { compilationOf, phaseOf } from '../dumps.ts';
import { draw, VIEWS } from '../render/pictures.ts';
import { expectSound, scoredOf } from './graphs.ts';

const SAXPY = 'jdk25/saxpy.xml.gz';
const BRANCHES = 'jdk25/branches.xml.gz';
const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

/** Draws a phase and checks its layout. Gives the graph that the engine was handed, too. */
async function drawSoundly(phase: Phase, { view = 'sea', raw = false, ...rest }: Partial<PictureOptions>) {
  let graph!: LayoutGraph;
  const filters = raw ? [] : FILTERS.filter(({ byDefault }) => byDefault).map(({ id }) => id);
  const options = { view, raw, filters, template: '[idx] [name]', ...rest };
  const { layout } = await drawPicture(plainSubject(annotate(phase)), options, (given, how) =>
    layOut((graph = given), how),
  );
  expectSound(graph, layout, { mayCut: !raw && view !== 'cfg' });
  return { graph, layout };
}

describe.each(VIEWS)('the %s view', (view) => {
  test.each([
    [LIVE_OOPS, 2],
    [BRANCHES, undefined],
    ['jdk25/spills.xml.gz', 59],
    [SAXPY, 65],
    ['jdk11/saxpy.xml.gz', undefined],
    ['derived/wide-ids.xml', undefined],
    ['jdk25/wide-index.xml.gz', 1],
  ])('of %s, phase %s, is sound, raw and readable', async (name, position) => {
    for (const raw of [true, false]) await drawSoundly(await phaseOf(name, position), { view, raw, engine: 'layered' });
  });

  test.each([LIVE_OOPS, BRANCHES])('of %s is sound with elkjs', async (name) => {
    const { layout } = await drawSoundly(await phaseOf(name), { view, engine: 'elk' });
    expect(layout.engine).toBe('elk');
  });

  test('draws each broken graph', async () => {
    const broken = await compilationOf('derived/broken-graphs.xml');
    for (let position = 1; position <= broken.phases.length; position++) {
      const phase = await broken.readPhase(position);
      await drawSoundly(phase, { view });
      const { graph } = await drawSoundly(phase, { view, raw: true, engine: 'layered' });
      expect(graph.nodes.length).toBeGreaterThanOrEqual(view === 'cfg' ? 2 : phase.size);
    }
  });

  test.each(['layered', 'elk'] as const)(
    'is always the same with %s, and stays when nothing changes',
    async (engine) => {
      const phase = await phaseOf(LIVE_OOPS);
      const first = await draw(phase, { view, engine });
      expect((await draw(phase, { view, engine })).scene).toEqual(first.scene);
      expect((await draw(phase, { view, engine, previous: first.layout })).scene).toEqual(first.scene);
    },
  );

  test('stays sound on a walk through all phases', async () => {
    const compilation = await compilationOf(LIVE_OOPS);
    let previous;
    for (let position = 1; position <= compilation.phases.length; position++) {
      previous = (await drawSoundly(await compilation.readPhase(position), { view, previous })).layout;
    }
  });

  test.each([LIVE_OOPS, BRANCHES, SAXPY])('draws the likeliest way through %s as one vertical line', async (name) => {
    const { graph, layout } = await drawSoundly(await phaseOf(name), { view });
    const spine = scoredOf(graph, layout).edges.filter((_, edge) => graph.edges[edge].spine === 2);
    expect(spine.length).toBeGreaterThan(5);
    expect(new Set(spine.flatMap(({ points }) => points.map(([x]) => x))).size).toBe(1);
    expect(spine.filter(({ points }) => points[0][1] >= points.at(-1)![1])).toEqual([]);
  });
});

test('elkjs arranges few blocks, and our engine many blocks and all seas', async () => {
  const engineFor = async (name: string, view: PictureOptions['view']) =>
    (await draw(await phaseOf(name), { view })).layout.engine;
  expect(await engineFor(LIVE_OOPS, 'cfg')).toBe('elk');
  expect(await engineFor(LIVE_OOPS, 'blocks')).toBe('elk');
  expect(await engineFor(LIVE_OOPS, 'sea')).toBe('layered');
  expect(await engineFor('jdk25/wide-index.xml.gz', 'cfg')).toBe('layered');
});

test.each([
  { name: LIVE_OOPS, position: 2, inIgv: 478 },
  { name: SAXPY, position: 65, inIgv: 3807 },
])("$name has at most 0.6 of IGV's crossings, and no edge hides another", async ({ name, position, inIgv }) => {
  const score = readability(toDrawing((await draw(await phaseOf(name, position), { raw: true })).scene));
  expect(score.crossings).toBeLessThan(0.6 * inIgv);
  expect(score).toMatchObject({ overlappingEdges: 0, undrawnEdges: 0 });
});

test('a step moves the nodes far less than a fresh drawing does, for few more crossings', async () => {
  const before = await draw(await phaseOf(SAXPY, 28), { raw: true });
  const phase = await phaseOf(SAXPY, 29);
  const [old, fresh, kept] = [
    before,
    await draw(phase, { raw: true }),
    await draw(phase, { raw: true, previous: before.layout }),
  ].map(({ scene }) => toDrawing(scene));
  expect(meanMove(old, kept)).toBeLessThan(meanMove(old, fresh) / 2);
  expect(readability(kept).crossings).toBeLessThan(1.5 * readability(fresh).crossings);
});

test('another template keeps the nodes of each layer in their order', async () => {
  const phase = await phaseOf(BRANCHES);
  const before = await draw(phase);
  const after = await draw(phase, { template: '[name] [category]', previous: before.layout });
  const inReadingOrder = ({ ids, x, y }: typeof before.layout) =>
    [...ids.keys()].sort((a, b) => y[a] - y[b] || x[a] - x[b]);
  expect(inReadingOrder(after.layout)).toEqual(inReadingOrder(before.layout));
});
