import { expect, test } from 'vitest';
import { deleteScript, filterSwitches, moveFilter, saveAndRunScript, switchFilter } from '../../app/actions/filters.ts';
import { NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { WINDOW_ACTIONS } from '../../app/actions/window.ts';
import { explore, type FakePage } from './fake-browser.ts';

const removing = (opcode: string) => `remove(matches("name", "${opcode}"));`;
const shown = ({ boxes }: FakePage) => ['43 If', '56 LoadI'].filter((label) => boxes.includes(label));

async function withScript() {
  const page = await explore('jdk25/live-oops.xml.gz', 'p=2');
  await page.do((app) => saveAndRunScript(app, { id: '', name: 'mine', source: removing('LoadI') }));
  return { page, id: page.app.settings.values.scripts[0].id };
}

test('undo brings back a script that was deleted, and one that was saved over', async () => {
  const { page, id } = await withScript();
  await page.do((app) => saveAndRunScript(app, { id, name: 'renamed', source: removing('If') }));
  await page.do((app) => deleteScript(app, id));
  expect(shown(page)).toEqual(['43 If', '56 LoadI']);
  await page.do(WINDOW_ACTIONS.undo);
  expect(shown(page)).toEqual(['56 LoadI']);
  await page.do(WINDOW_ACTIONS.undo);
  expect(shown(page)).toEqual(['43 If']);
  await page.reload();
  expect(page.app.settings.values.scripts).toEqual([{ id, name: 'mine', source: removing('LoadI') }]);
});

test('undo keeps a script that another window wrote', async () => {
  const { page } = await withScript();
  await page.do(NAVIGATION_ACTIONS.nextPhase);
  const scripts = [...page.app.settings.values.scripts, { id: 'x', name: 'theirs', source: '' }];
  await page.do(({ settings }) => settings.set({ scripts }), WINDOW_ACTIONS.undo);
  expect([page.view.phase, page.app.settings.values.scripts]).toEqual([2, scripts]);
});

test('a new script with the name of a deleted one is off in the tabs that had that one on', async () => {
  const { page, id } = await withScript();
  await page.do(WINDOW_ACTIONS.newTab, (app) => deleteScript(app, id));
  await page.do((app) => saveAndRunScript(app, { id: '', name: 'mine', source: removing('If') }));
  expect(shown(page)).toEqual(['56 LoadI']);
  await page.do(WINDOW_ACTIONS.previousTab);
  expect(shown(page)).toEqual(['43 If', '56 LoadI']);
});

test('Back leaves a script at its place among the filters', async () => {
  const { page, id } = await withScript();
  await page.do((app) => moveFilter(app, filterSwitches(app).length - 1, 0));
  await page.do((app) => switchFilter(app, 'show-types'), NAVIGATION_ACTIONS.nextPhase);
  for (let steps = 0; steps < 2; steps++) {
    await page.back();
    expect([page.view.phase, filterSwitches(page.app)[0]]).toEqual([2, { id: `script:${id}`, on: true }]);
  }
});
