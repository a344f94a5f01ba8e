import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { COMPARE_ACTIONS, compareWithPhase } from '../../app/actions/compare.ts';
import { EXTRACT_ACTIONS } from '../../app/actions/extract.ts';
import { setMark } from '../../app/actions/marks.ts';
import { goToLiveRange, NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { SEARCH_ACTIONS } from '../../app/actions/search.ts';
import { WINDOW_ACTIONS } from '../../app/actions/window.ts';
import { contains, shifted, visibleArea } from '../../app/camera/camera.ts';
import { changedShapes, initialCamera } from '../../app/camera/keep-place.ts';
import { overlaps } from '../../src/render/scene/scene.ts';
import { endOfPhase, xmlOf } from '../node/scratch.ts';
import { explore, FakeBrowser, FakePage, fileOf } from './fake-browser.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';
const SAXPY = 'jdk25/saxpy.xml.gz';
const search = (page: FakePage, text: string) => page.do((app) => (app.search.text = text));

test('a cut file is named as cut, and its incomplete phase has no counts and is compared with none', async () => {
  const xml = xmlOf('jdk25/live-oops');
  const page = await new FakeBrowser({ 'cut.xml': xml.subarray(0, endOfPhase(xml, 2) + 9000), 'whole.xml': xml }).visit(
    '#c=1&p=3&from=auto&select=2:56',
  );
  const { dumps, phaseList, reader } = page.app;
  expect(dumps.listing.cutFiles).toEqual(['cut.xml']);
  expect(phaseList.items.map(({ nodes, counts }) => [nodes, counts?.removed])).toEqual([
    [106, 0],
    [71, 35],
    [undefined, undefined],
  ]);
  expect(page.pane.drawn).toMatchObject({ incomplete: true, compared: undefined });

  const kinds: string[] = [];
  await reader.events(
    { ref: page.view.selection[0], bookkeeping: false },
    (events) => kinds.push(...events.map(({ kind }) => kind)) >= 0,
  );
  expect(kinds).toEqual(['created']);
  await page.do(({ workspace }) => workspace.update({ comparison: { ...page.view.comparison!, compilation: '2.1' } }));
  expect([phaseList.divergence, phaseList.isCut]).toEqual([null, true]);
});

test('the failure of a question is shown only until another is asked', async () => {
  const page = await explore(LIVE_OOPS, 'p=2&select=2:56');
  page.failingCalls.add('inspect');
  await page.select('43');
  expect(page.notices).toEqual(['inspect failed']);
  page.failingCalls.clear();
  await page.select('56');
  expect([page.app.inspection.details.value!.facts!.node.label, page.notices]).toEqual(['56 LoadI', []]);
});

test('in a comparison, the matches among the removed nodes are told from those in the phase', async () => {
  const page = await explore(LIVE_OOPS, 'p=2&from=auto');
  await search(page, 'name=SafePoint or 56');
  const hits = page.app.search.here.value!;
  expect(hits.filter(({ isRemoved }) => !isRemoved).map(({ node }) => node.label)).toEqual(['56 LoadI']);
  expect(hits.filter(({ isRemoved }) => isRemoved).map(({ node }) => node.label)).toContain('20 SafePoint');
});

test('only the extracted and selected nodes that exist are counted, and a phase past the end is the last', async () => {
  const page = await explore(LIVE_OOPS, 'p=999&only=2:56,43,7777&select=33:7777');
  expect([page.app.dumps.shownPhase(page.view), page.pane.drawn!.extracted, page.pane.selected]).toEqual([33, 2, []]);
});

test('a note passes to the replacement of its node, and is found by a search', async () => {
  const page = await explore(SAXPY, 'p=58&select=58:193');
  await page.do(
    (app) => setMark(page.pane, app, page.pane.selected, { note: 'the scalar store' }),
    NAVIGATION_ACTIONS.nextPhase,
  );
  const [vector] = page.pane.selected;
  expect(page.app.inspection.details.value!.facts!.node.label).toMatch(/StoreVector$/);
  expect(page.pane.drawn!.marks.get(vector)!.note).toBe('the scalar store');
  for (const query of ['"scalar store"', 'has:note']) {
    await search(page, query);
    expect(page.app.search.hits).toEqual([vector]);
  }
  await page.do((app) => (app.search.scope = 'compilation'));
  await expect.poll(() => page.app.search.everywhere.items[58]?.first?.id).toBe(vector);
});

test('after extracting the matches, the inputs that are added are theirs', async () => {
  const page = await explore(LIVE_OOPS, 'p=2&raw=1&select=2:109');
  await search(page, '56');
  await page.do(SEARCH_ACTIONS.extractHits, EXTRACT_ACTIONS.inputs);
  expect(page.pane.nodes.idsOf(page.view.only!).sort()).toEqual(['27', '55', '56']);
});

test('splitting shows the two tabs that there are, however often it is done', async () => {
  const page = await explore(LIVE_OOPS);
  await page.do(WINDOW_ACTIONS.newTab, ...Array(3).fill(WINDOW_ACTIONS.split));
  expect(page.app.workspace.current).toMatchObject({ tabs: [{ id: 1 }, { id: 2 }], panes: [1, 2], focus: 1 });
});

test.each([
  ['jdk25/escape.xml.gz', 42],
  [SAXPY, 2],
  [SAXPY, 10],
  [SAXPY, 59],
])('side by side and back, a change of %s, phase %i stays on screen', async (name, phase) => {
  const page = await explore(name, `p=${phase}&from=auto`);
  for (const sides of [2, 1]) {
    await page.do(COMPARE_ACTIONS.sideBySide);
    const { scenes, viewport } = page.pane;
    const onScreen = scenes.flatMap((scene, side) => {
      const area = visibleArea(
        side < sides - 1 ? shifted(viewport.camera, viewport.alignment) : viewport.camera,
        viewport.size,
      );
      return changedShapes(scene).filter((shape) => contains(area, shape));
    });
    expect([scenes.length, onScreen.length > 0]).toEqual([sides, true]);
  }
});

test('each Shift+click compares with the phase on view', async () => {
  const page = await explore(LIVE_OOPS, 'p=2');
  await page.do(
    (app) => compareWithPhase(app, 25),
    (app) => compareWithPhase(app, 10),
  );
  expect([page.view.comparison!.phase, page.view.phase]).toEqual([10, 25]);
});

test('turning a comparison off and on keeps the other run', async () => {
  const page = await explore(LIVE_OOPS, 'p=2');
  page.picked = [fileOf('jdk25/socket.xml.gz')];
  await page.do(COMPARE_ACTIONS.otherRun, COMPARE_ACTIONS.compare);
  expect(page.view.comparison).toBe(null);
  await page.do(COMPARE_ACTIONS.compare);
  expect(page.pane.drawn!.compared!.place.compilation).toBe('2.1');
});

test('the filter of the compilations takes whole ids and file names, leads the steps, and is cleared with the dump', async () => {
  const page = await explore(['jdk25/threads.xml.gz', 'jdk25/threads1.xml.gz']);
  const { compilationList: list, dumps } = page.app;
  const idsWith = (filter: string) => ((list.filter = filter), list.items.map(({ compileId }) => compileId));
  expect([idsWith('id:1'), idsWith('id:10')]).toEqual([[], [10]]);
  const second = dumps.listing.compilations.filter(({ key }) => key.startsWith('2.')).map(({ compileId }) => compileId);
  expect(idsWith('threads1')).toEqual(second);
  idsWith('point::dot');
  await page.do(NAVIGATION_ACTIONS.nextCompilation, NAVIGATION_ACTIONS.nextCompilation);
  expect(dumps.compilation(page.view.compilation)!.compileId).toBe(12);
  await page.open(fileOf('jdk25/fold.xml.gz'));
  expect([list.filter, list.items.length]).toEqual(['', 1]);
});

test('following waits while a dialog is open, and stops when a node is selected', async () => {
  const xml = xmlOf('jdk25/socket');
  const page = await explore([]);
  const { command } = page.browser;
  const send = (from: number, to: number) =>
    page.do(() => command.append(0, xml.subarray(endOfPhase(xml, from), endOfPhase(xml, to))));
  await page.do(() => command.connect(xml.subarray(0, endOfPhase(xml, 1))));
  expect([page.notices, page.app.dumps.compilation('1')!.isArriving]).toEqual([[], true]);
  await page.do(({ ui }) => (ui.dialog = 'save'));
  await send(1, 2);
  expect(page.view.phase).toBe(1);
  await page.do(({ ui }) => (ui.dialog = undefined));
  expect(page.view.phase).toBe(2);
  await page.select('56');
  await send(2, 4);
  expect([page.view.phase, page.app.live.isFollowing, page.app.phaseList.items.length]).toEqual([2, false, 4]);
});

test('each source line counts the nodes that a click on it selects, under any method', async () => {
  const { app, pane } = await explore('jdk25/escape.xml.gz', 'p=2');
  const { graphRef } = pane.drawn!;
  const method = (await app.reader.methods(graphRef)).findIndex(({ shortName }) => shortName.includes('<init>'));
  const { nodesAtLine } = (await app.reader.listing(graphRef, method))!;
  for (const line of [5, 6]) {
    expect(nodesAtLine.get(line)).toBe((await app.reader.nodesOfCode(graphRef, { method, line })).length);
  }
});

test("a spill's live range is shown in the last phase that has it, with its bar on screen", async () => {
  const page = await explore('jdk25/spills.xml.gz', 'p=69');
  await page.do((app) => goToLiveRange(app, { compilation: '1', phase: 69, id: '869' }, '93'));
  const { drawn, picked, selected, scenes, viewport } = page.pane;
  expect([drawn!.title, picked, selected]).toEqual(['Fix up spills', { kind: 'range', id: '93' }, ['869']]);
  const area = visibleArea(viewport.camera, viewport.size);
  expect(scenes[0].shapes.some((shape) => shape.kind === 'range' && shape.id === '93' && overlaps(area, shape))).toBe(
    true,
  );
});

test('a search that starts from a node which the phase lacks says so', async () => {
  const page = await explore(SAXPY, 'p=90');
  await search(page, 'loop(99999)');
  expect(page.app.search.hint).toContain('The query names node 99999');
  await search(page, 'loop(1048)');
  expect([page.app.search.hits.length > 0, page.app.search.hint]).toEqual([true, '']);
});

test('a link to a late phase shows no earlier one while the file is indexed', async () => {
  const browser = new FakeBrowser({ 'saxpy.xml': xmlOf('jdk25/saxpy') });
  const listed = new Set<number | undefined>();
  const drawn = new Set<number | undefined>();
  vi.stubGlobal('fetch', async (...request: Parameters<typeof browser.command.fetch>) => {
    // The index reads megabytes at a time. It is held up, so that a phase can be drawn meanwhile.
    const [first, last] = request[1].headers.Range.match(/\d+/g)!.map(Number);
    if (last - first > 1_000_000) await setTimeout(120);
    listed.add(page.app.dumps.compilation('1')?.phaseCount);
    drawn.add(page.app.panes.active?.drawn?.graphRef.phase);
    return browser.command.fetch(...request);
  });
  const page = new FakePage(browser, '#c=1&p=105');
  await page.settle();
  expect([...listed].some((count) => count !== undefined && count < 105)).toBe(true);
  expect([...drawn].filter((phase) => phase !== undefined && phase !== 105)).toEqual([]);
  expect(page.pane.drawn?.graphRef.phase).toBe(105);
});

test('a link still says which dump it is of after indexing was cancelled before its compilation', async () => {
  const dump = Buffer.concat([...Array(3).fill(xmlOf('jdk25/saxpy')), xmlOf('jdk25/fold')]);
  const browser = new FakeBrowser({ 'run.xml': dump });
  const identityIn = (href: string) => new URLSearchParams(href.split('#')[1]).get('of');
  const { fragment } = await browser.visit('#c=4&p=3');
  vi.stubGlobal('fetch', async (...request: Parameters<typeof browser.command.fetch>) => {
    await setTimeout(50);
    if (page.app.panes.active) await page.app.reader.cancel();
    return browser.command.fetch(...request);
  });
  const page = new FakePage(browser, fragment);
  await page.settle();
  expect([page.app.dumps.listing.isCancelled, page.app.dumps.compilation('4')]).toEqual([true, undefined]);
  expect(identityIn(page.app.url.href())).toEqual(expect.stringMatching(/\w+/));
  expect(identityIn(page.app.url.href())).toBe(identityIn(fragment));
});

test('a first view shows all the selected nodes where they can be read together', async () => {
  const page = await explore('jdk25/escape-off.xml.gz', 'c=1&p=67&select=67:276,325&only=67:276,325');
  const size = { width: 600, height: 600 };
  const [scene] = page.pane.scenes;
  const area = visibleArea(initialCamera(scene, page.pane.selected, size), size);
  expect(contains(area, scene.bounds)).toBe(false);
  const onScreen = scene.shapes.filter((shape) => contains(area, shape)).map(({ id }) => id);
  expect(onScreen).toEqual(expect.arrayContaining(['276', '325']));
});
