import { describe, expect, test } from 'vitest';
import { readability } from '../../bench/layout-score.ts';
import { phaseSourceOf } from '../../src/analysis/loaded-phase.ts';
import { drawGraph, type GraphPictureOptions } from '../../src/analysis/picture.ts';
import { showGraph } from '../../src/analysis/shown-graph.ts';
import { FILTERS } from '../../src/diagram/catalogue.ts';
import { listed } from '../../src/diagram/outline/name-lists.ts';
import { annotate } from '../../src/dialect/registry.ts';
import { layOut } from '../../src/layout/lay-out.ts';
import { FOLD_KINDS, OVERVIEW_KINDS, type FoldKind, type GroupToggle } from '../../src/model/folding.ts';
import { isTextCovered, placeCallouts } from '../../src/render/callouts.ts';
import { toDot } from '../../src/render/formats/dot.ts';
import { toDrawing } from '../../src/render/formats/drawing.ts';
import { THEMES } from '../../src/render/theme.ts';
import { compilationOf } from '../dumps.ts';
import { shapesOf, VIEWS } from '../render/pictures.ts';

const INDEX = 'jdk25/wide-index.xml.gz';
const SAXPY = 'jdk25/saxpy.xml.gz';
const DEFAULT_FILTERS = FILTERS.filter(({ byDefault }) => byDefault).map(({ id }) => id);

type More = Partial<GraphPictureOptions> & { from?: number; toggles?: GroupToggle[]; annotate?: typeof annotate };

async function draw(name: string, phase: number, kinds: readonly FoldKind[], more: More = {}) {
  const own = phaseSourceOf([await compilationOf(name)]);
  const source = {
    ...own,
    annotate: async (...[, graph]: Parameters<typeof own.annotate>) => (more.annotate ?? annotate)(graph),
  };
  const comparison = more.from ? { compilation: null, phase: more.from, bookkeeping: false } : null;
  const shown = await showGraph(source, { compilation: '1', phase, comparison });
  const folding = { kinds, toggles: more.toggles ?? [], groupsHiddenNodes: true };
  const options = { view: 'sea', raw: false, template: '[idx] [name]', filters: DEFAULT_FILTERS, folding } as const;
  return drawGraph(shown, { ...options, ...more }, layOut);
}

type Picture = Awaited<ReturnType<typeof draw>>;

const texts = ({ scene }: Picture, kind: 'group' | 'tag' | 'title') => shapesOf(scene, kind).map(({ text }) => text);
const opening = ({ scene }: Picture) => shapesOf(scene, 'group').map(({ id }) => ({ key: id, open: true }));

/** Every node is drawn or in exactly one closed group, and nothing lies on a box. */
function expectWhole({ scene, diagram }: Picture) {
  const drawing = toDrawing(scene);
  const drawn = new Set([...drawing.nodes.filter(({ members }) => !members), ...drawing.slots].map(({ id }) => id));
  const members = drawing.nodes.flatMap((box) => box.members ?? []);
  expect([...drawn, ...members].sort()).toEqual(diagram.phase.ids.toSorted());
  expect(readability({ ...drawing, edges: [] }).overlappingNodes).toBe(0);
}

describe.each(VIEWS)('the %s view accounts for every node', (view) => {
  test.each([
    [INDEX, 1, OVERVIEW_KINDS],
    [SAXPY, 105, ['loops', 'cold']],
    ['jdk25/escape.xml.gz', 2, FOLD_KINDS],
    ['jdk17/branches.xml.gz', 2, ['methods', 'loops']],
    ['derived/broken-graphs.xml', 3, FOLD_KINDS],
  ] as const)('of %s, phase %i, by %j, closed and opened', async (name, phase, kinds) => {
    const closed = await draw(name, phase, kinds, { view });
    expectWhole(closed);
    expectWhole(await draw(name, phase, kinds, { view, toggles: opening(closed), after: closed }));
  });

  test('of a comparison, and of a raw picture', async () => {
    expectWhole(await draw(SAXPY, 29, OVERVIEW_KINDS, { view, from: 4 }));
    expectWhole(await draw(SAXPY, 4, ['loops', 'cold'], { view, raw: true, filters: [] }));
  });
});

test('a loop says what it is, and a trap is a tag with its reason', async () => {
  const picture = await draw(SAXPY, 90, ['loops', 'cold']);
  expect(texts(picture, 'group')).toEqual([
    'pre loop 463, stride 1, Demo.saxpy:26',
    'main loop 1048, stride 16, 2 vector stores, Demo.saxpy:26',
    'post loop 960, stride 8, 1 vector store, Demo.saxpy:26',
    'post loop 345, stride 1, Demo.saxpy:26',
  ]);
  expect(texts(picture, 'tag')).toEqual(expect.arrayContaining(['null_check', 'predicate']));
});

test('inlined methods nest as the inlining tree does', async () => {
  const closed = await draw(INDEX, 1, ['methods']);
  expect(texts(closed, 'group')).toContain('EntrySet.iterator, inlined at line 8');
  const opened = await draw(INDEX, 1, ['methods'], { toggles: opening(closed) });
  const inner = shapesOf(opened.scene, 'group').find(({ text }) => text.startsWith('EntryIterator.<init>'))!;
  expect(opened.scene.shapes[inner.frame!].text).toBe('EntrySet.iterator, inlined at line 8');
  expect(toDot(opened.scene, THEMES.light, '')).toMatch(/subgraph cluster_\d+ \{ label="EntrySet.iterator/);
});

test('the first view fits a window readably, and names the loops and the calls', async () => {
  const { scene } = await draw(INDEX, 1, OVERVIEW_KINDS);
  expect(Math.min(1500 / scene.bounds.width, 940 / scene.bounds.height)).toBeGreaterThan(0.75);
  const all = scene.shapes.map(({ text, details }) => `${text} ${details}`).join('\n');
  for (const name of ['loop 104', 'loop 1152', 'loop 1346', 'loop 2045', 'HashMap.computeIfAbsent'])
    expect(all).toContain(name);
});

test('a closed loop names the loops inside it, and a section without lines names the loop next to it', async () => {
  const picture = await draw(INDEX, 3, OVERVIEW_KINDS);
  const nest = shapesOf(picture.scene, 'group').find(({ text }) => text.startsWith('loop 107'))!;
  expect(nest.details).toMatch(/^loops in HashIterator.nextNode \(\d+, \d+/m);
  expect(texts(picture, 'group')).toContain('Wide.index, before post loop 112');
});

test('a list of names wraps, and then leaves out the lightest and counts them', () => {
  const weights = new Map(['first', 'second', 'third', 'fourth'].map((name, at) => [`Class.${name}`, at]));
  expect(listed('calls', weights, 40, 2)).toEqual(['calls Class.first, Class.second,', 'Class.third, Class.fourth']);
  expect(listed('calls', weights, 45)).toEqual(['calls Class.third, Class.fourth and 2 more']);
});

test('from afar a trap is told from a call, and text under a label is left out', async () => {
  const { scene } = await draw(SAXPY, 4, []);
  const callouts = placeCallouts(scene, scene.shapes, 0.4);
  const trap = callouts.find(({ text }) => text === 'trap: range_check')!;
  expect([isTextCovered(trap.shape, [trap]), isTextCovered(shapesOf(scene, 'node')[0], [trap])]).toEqual([true, false]);
});

test('the edges from one box into a closed group are one bundle for each kind', async () => {
  const { diagram } = await draw(SAXPY, 4, ['loops']);
  const bundles = diagram.connections.filter(({ to }) => diagram.figures[to].group);
  const ends = bundles.map(({ from, fromSlot, toSlot }) => `${from} ${fromSlot} ${toSlot}`);
  expect(new Set(ends).size).toBe(ends.length);
  expect(Math.max(...bundles.map(({ bundle }) => bundle!.length))).toBeGreaterThan(1);
});

test('the closed groups of a comparison count the changes inside them', async () => {
  const picture = await draw(SAXPY, 4, OVERVIEW_KINDS, { from: 3 });
  const removed = texts(picture, 'group').map((text) => Number(/−(\d+)/.exec(text)?.[1] ?? 0));
  expect(removed.reduce((sum, count) => sum + count)).toBe(20);
});

test('a closed group shows its share of the samples', async () => {
  const inLoop = (graph: Parameters<typeof annotate>[0]) => {
    const head = (row: number) =>
      graph.ids[row] === graph.ids.find((_, at) => graph.property(graph.rows[at], 'idx') === '1048') ? '40' : undefined;
    return annotate(
      graph,
      new Map([
        ['estimated_samples', head],
        ['estimated_percent', head],
      ]),
    );
  };
  const picture = await draw(SAXPY, 90, ['loops'], { annotate: inLoop });
  expect(texts(picture, 'group').filter((text) => text.includes('samples'))).toEqual([
    expect.stringMatching(/^main loop 1048.*≈40(\.0)?% of samples$/),
  ]);
});

test.each([0.01, 0.05, 0.2, 0.45])(
  'at a scale of %f, loops and control keep labels that do not overlap',
  async (scale) => {
    const { scene } = await draw(INDEX, 1, [], { landmarks: true });
    const callouts = placeCallouts(scene, scene.shapes, scale);
    expect(callouts.map(({ text }) => text)).toContain('loop 1346');
    expect(Math.min(...callouts.map(({ size }) => size.advance * scale))).toBeGreaterThan(5.9);
    expect(
      readability({ nodes: callouts.map((one, id) => ({ ...one, id: String(id) })), edges: [] }).overlappingNodes,
    ).toBe(0);
  },
);

test('from afar a listing names its blocks and loops, and no single line', async () => {
  const { scene } = await draw(INDEX, 3, [], { landmarks: true, view: 'cfg' });
  const callouts = placeCallouts(scene, scene.shapes, 0.4);
  expect(callouts.map(({ text }) => text)).toContain('main loop 657');
  expect(new Set(callouts.map(({ shape }) => shape.kind))).toEqual(new Set(['block', 'landmark']));
});
