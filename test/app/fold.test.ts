import { expect, test } from 'vitest';
import { FOLD_ACTIONS, toggleGroup } from '../../app/actions/fold.ts';
import { NAVIGATION_ACTIONS, showNodes } from '../../app/actions/navigation.ts';
import { WINDOW_ACTIONS } from '../../app/actions/window.ts';
import { contains, visibleArea } from '../../app/camera/camera.ts';
import { findHighlights } from '../../app/canvas/highlights.ts';
import { overlaps } from '../../src/render/scene/scene.ts';
import { explore } from './fake-browser.ts';

const INDEX = 'jdk25/wide-index.xml.gz';
const SAXPY = 'jdk25/saxpy.xml.gz';

type Page = Awaited<ReturnType<typeof explore>>;

const shapes = (page: Page, kind: string) => page.pane.scenes.at(-1)!.shapes.filter((shape) => shape.kind === kind);
const titles = (page: Page, kind: 'group' | 'title') => shapes(page, kind).map(({ text }) => text.split(',')[0]);

function toggle(page: Page, kind: 'group' | 'title', start: string) {
  const shape = shapes(page, kind).find(({ text }) => text.startsWith(start))!;
  return page.do(() => toggleGroup(page.pane, page.pane.scenes.at(-1)!, shape));
}

test('a large phase opens folded, a small one does not, and one key goes from either to the other', async () => {
  const page = await explore(INDEX);
  expect([page.boxes, titles(page, 'group')]).toEqual([
    [],
    expect.arrayContaining([expect.stringMatching(/^loop 104/), expect.stringMatching(/^Wide.index/)]),
  ]);
  await page.do(FOLD_ACTIONS.all);
  expect([page.boxes.length > 400, titles(page, 'group')]).toEqual([true, []]);
  await page.reload();
  expect(page.boxes.length).toBeGreaterThan(400);

  const small = await explore(SAXPY, 'p=4');
  expect(small.boxes).toContain('3 Start');
  await small.do(FOLD_ACTIONS.all);
  expect(titles(small, 'group')).toContainEqual(expect.stringMatching(/^loop \d+$/));
});

test('a nest of loops opens folded though it has fewer than 300 nodes, and unfolding twice leaves no choice behind', async () => {
  const page = await explore('jdk25/loops.xml.gz');
  expect([titles(page, 'title'), titles(page, 'group')]).toEqual([
    ['loop 89', 'loop 173'],
    expect.arrayContaining(['loop 278']),
  ]);
  await page.do(FOLD_ACTIONS.all, FOLD_ACTIONS.all);
  expect(page.view.folds).toBeNull();
});

test('an open group stays open through phases, a reload and a link, and undo closes it', async () => {
  const page = await explore(SAXPY, 'p=89&fold=loops,cold');
  await toggle(page, 'group', 'main loop 1048');
  expect(page.boxes).toContain('1048 CountedLoop');
  await page.do(NAVIGATION_ACTIONS.nextPhase);
  expect(titles(page, 'title')).toEqual(['main loop 1048']);
  await page.do(NAVIGATION_ACTIONS.lastPhase);
  expect(titles(page, 'title')).toEqual([expect.stringMatching(/^main loop/)]);
  await page.do(WINDOW_ACTIONS.undo, WINDOW_ACTIONS.undo, WINDOW_ACTIONS.undo);
  expect(titles(page, 'group')).toContain('main loop 1048');
  await page.do(WINDOW_ACTIONS.redo);
  await page.reload();
  expect(titles(page, 'title')).toEqual(['main loop 1048']);
  expect(titles(await explore(SAXPY, page.fragment.slice(1)), 'title')).toEqual(['main loop 1048']);
});

test('going to a node opens the groups around it, and they can be closed again one by one', async () => {
  const page = await explore(INDEX);
  const around = titles(page, 'title').length;
  await page.do((app) => showNodes(app, [{ compilation: '1', phase: 1, id: '250' }]));
  expect(page.boxes).toContainEqual(expect.stringMatching(/^245 Call/));
  const opened = titles(page, 'title').length;
  expect(opened).toBeGreaterThan(around);
  await page.do(FOLD_ACTIONS.close);
  expect([titles(page, 'title').length, page.pane.groupsHolding(['250']).length]).toEqual([opened - 1, 1]);
  await page.do(FOLD_ACTIONS.open);
  expect(page.boxes).toContainEqual(expect.stringMatching(/^245 Call/));
});

test('a link that selects a node shows it, though the phase is folded', async () => {
  expect((await explore(INDEX, 'p=1&select=1:250')).boxes).toContainEqual(expect.stringMatching(/^245 Call/));
});

test('a first look starts after parsing', async () => {
  expect((await explore('jdk25/fold.xml.gz')).pane.drawn?.title).toBe('After Parsing');
});

test('a phase whose title names a node opens on that node', async () => {
  const page = await explore(SAXPY, 'p=65');
  const { drawn, viewport } = page.pane;
  const named = shapes(page, 'node').find(({ text }) => drawn!.title.endsWith(`: ${text}`))!;
  expect(drawn!.folds).toContain('loops');
  expect(contains(visibleArea(viewport.camera, viewport.size), named)).toBe(true);
});

test('the numbers of the inputs cover no constant and no stub', async () => {
  const [scene] = (await explore(SAXPY, 'p=4')).pane.scenes;
  const small = scene.shapes.filter(({ kind }) => kind === 'slot' || kind === 'stub');
  const badges = scene.shapes.flatMap(({ id }, position) =>
    findHighlights(scene, { selected: [id], hits: [], related: new Map() }).badges.filter(
      () => scene.shapes[position].kind === 'node',
    ),
  );
  expect(badges.length).toBeGreaterThan(200);
  expect(badges.filter((badge) => small.some((shape) => overlaps(shape, badge)))).toEqual([]);
});

test.each([2, 3])('in phase %i the box of each loop names the place that the list of loops gives', async (phase) => {
  const page = await explore(INDEX, `p=${phase}&fold=loops`);
  const { loops } = await page.app.reader.loops(page.pane.drawn!.graphRef);
  const outermost = loops.filter(({ depth, kind }) => depth === 1 && kind !== 'strip-mined outer');
  expect(outermost.length).toBeGreaterThan(2);
  for (const { idx, position } of outermost) {
    const [{ method, line }] = position.frames;
    const { text } = shapes(page, 'group').find((box) => new RegExp(`loop ${idx},`).test(box.text))!;
    expect(text).toContain(`.${method!.split('::')[1]}:${line}`);
  }
});

test.each([
  { from: 25, head: 'counted loop 229', to: 30, expected: 'main loop 600' },
  { from: 25, head: 'counted loop 229', to: 105, expected: 'main loop 61' },
  { from: 30, head: 'main loop 600', to: 4, expected: 'loop 104' },
])('$head stays open as $expected, though its head is another node there', async ({ from, head, to, expected }) => {
  const page = await explore(SAXPY, `p=${from}&fold=loops,cold`);
  await toggle(page, 'group', head);
  await page.do(({ workspace }) => workspace.go({ compilation: '1', phase: to }));
  expect(titles(page, 'title')).toEqual([expected]);
});
