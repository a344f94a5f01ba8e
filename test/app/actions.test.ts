import { expect, test } from 'vitest';
import { COMPARE_ACTIONS } from '../../app/actions/compare.ts';
import { EXTRACT_ACTIONS } from '../../app/actions/extract.ts';
import { MARK_ACTIONS } from '../../app/actions/marks.ts';
import { NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { ACTION_GROUPS } from '../../app/actions/registry.ts';
import { SEARCH_ACTIONS } from '../../app/actions/search.ts';
import { VIEW_ACTIONS } from '../../app/actions/view.ts';
import { WALK_ACTIONS } from '../../app/actions/walk-edges.ts';
import { WINDOW_ACTIONS } from '../../app/actions/window.ts';
import { contains, visibleArea } from '../../app/camera/camera.ts';
import { explore } from './fake-browser.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

test('no two actions share a title', () => {
  const titles = Object.values(ACTION_GROUPS).flatMap((actions) => actions.map(({ title }) => title));
  expect(titles).toEqual([...new Set(titles)]);
});

test('two apps share no state', async () => {
  const one = await explore(LIVE_OOPS, 'p=2');
  await one.do(WINDOW_ACTIONS.newTab, VIEW_ACTIONS.theme);
  const other = await explore('jdk25/fold.xml.gz');
  expect([one, other].map(({ app }) => [app.workspace.current.tabs.length, app.settings.theme])).toEqual([
    [2, 'dark'],
    [1, 'light'],
  ]);
});

test('stepping stops at the ends, and can skip the phases that change nothing', async () => {
  const page = await explore('jdk25/saxpy.xml.gz');
  await page.do(NAVIGATION_ACTIONS.previousPhase);
  expect(page.view.phase).toBe(1);
  await page.do(NAVIGATION_ACTIONS.nextPhase, NAVIGATION_ACTIONS.nextChange, NAVIGATION_ACTIONS.nextChange);
  expect(page.view.phase).toBe(10);
  await page.do(NAVIGATION_ACTIONS.lastPhase, NAVIGATION_ACTIONS.nextPhase);
  expect(page.pane.drawn!.title).toBe('Final Code');
});

test('an extraction and a colour pass to later phases, and undo takes back one step at a time', async () => {
  const page = await explore(LIVE_OOPS, 'p=2');
  const all = page.boxes;
  await page.select('56');
  await page.do(EXTRACT_ACTIONS.extract, MARK_ACTIONS.color);
  const extracted = page.boxes;
  expect(extracted).toEqual(expect.arrayContaining(['55 AddP', '56 LoadI', '90 AddI']));
  expect(extracted.length).toBeLessThan(8);
  await page.do(NAVIGATION_ACTIONS.lastPhase);
  expect(page.boxes).toContain('41 loadI');
  expect([...page.pane.drawn!.marks.keys()]).toEqual(page.pane.selected);
  await page.do(WINDOW_ACTIONS.undo, WINDOW_ACTIONS.undo);
  expect([page.boxes, page.pane.drawn!.marks.size]).toEqual([extracted, 0]);
  await page.do(WINDOW_ACTIONS.undo);
  expect([page.boxes, page.app.workspace.canUndo]).toEqual([all, false]);
});

test('comparing counts the changes and opens their panel', async () => {
  const page = await explore(LIVE_OOPS, 'p=2');
  await page.do(COMPARE_ACTIONS.compare, COMPARE_ACTIONS.sideBySide);
  expect(page.pane.drawn!.compared!.counts).toMatchObject({ added: 0, removed: 35 });
  expect([page.app.ui.tool, page.pane.scenes.length]).toEqual(['Changes', 2]);
});

test('going to a hidden match reveals it and brings it on screen', async () => {
  const page = await explore('jdk25/saxpy.xml.gz', 'p=2&hide=2:193');
  await page.do(({ search }) => (search.text = 'name=StoreF'), SEARCH_ACTIONS.nextHit);
  const { camera, size } = page.pane.viewport;
  const shape = page.pane.scenes[0].shapes.find(({ text }) => text === '190 StoreF')!;
  expect(contains(visibleArea(camera, size), shape)).toBe(true);
  expect(page.pane.selected).toEqual(['193']);
});

test('walking down and up an edge comes back to the node', async () => {
  const page = await explore(LIVE_OOPS, 'p=2&raw=1&select=2:30');
  await page.do(WALK_ACTIONS.down);
  expect(page.app.inspection.details.value!.facts!.node.label).toMatch(/CatchProj$/);
  await page.do(WALK_ACTIONS.up);
  expect(page.pane.selected).toEqual(['30']);
});
