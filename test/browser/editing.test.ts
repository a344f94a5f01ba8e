import { expect, test } from 'vitest';
import type { Driver } from '../../scripts/drive.ts';
import { expectBoxes, explore, heading, LARGE, note, notes, rows, status, writeScript } from './explorer.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';
const editor = ({ page }: Driver) => page.getByRole('textbox', { name: 'Script' });
const hasFocus = ({ page }: Driver, selector: string) => page.locator(`${selector}:focus`).waitFor();

test('the script editor neither saves nor loses half-typed text, and a deletion needs two clicks and can be undone', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  const saved = 'remove(matches("name", "LoadI"));';
  await app.command('write a filter script');
  await writeScript(app, saved);
  await app.click('Save and run');
  await writeScript(app, 'remove(matches("name", "If"));');
  await app.page.keyboard.type(' fun');
  await app.page.locator('.cm-tooltip-autocomplete').waitFor();
  await app.press('Escape');
  await app.page.keyboard.type('k');
  await expect.poll(() => editor(app).innerText()).toMatch(/ funk$/);
  await app.click('Close');
  await app.page.getByText('The script was not saved.').waitFor();
  await expectBoxes(app, ['43 If'], ['56 LoadI']);

  await app.press('Shift+F');
  await app.click('Edit My filter 1');
  await expect.poll(() => editor(app).innerText()).toMatch(/ funk$/);
  await app.click('Cancel');
  await app.click('Edit My filter 1');
  await expect.poll(() => editor(app).innerText()).toBe(saved);

  await app.click('Delete');
  // This is the second click of a double click, which Playwright cannot make in Firefox.
  await app.page.getByRole('button', { name: 'Yes, delete it' }).dispatchEvent('click', { detail: 2 });
  await app.click('Yes, delete it');
  await expectBoxes(app, ['43 If', '56 LoadI'], []);
  await app.press('Control+z');
  await expectBoxes(app, ['43 If'], ['56 LoadI']);
});

test('a note goes on all selected nodes, and the Notes panel lists and filters notes', async () => {
  const app = await explore(LIVE_OOPS, 'p=2&select=2:43,56', LARGE);
  await note(app, 'both');
  await expect.poll(() => notes(app)).toEqual(['both', 'both']);
  await app.clickText('109 Return');
  await note(app, 'the end');
  await app.press('Shift+N');
  await expect.poll(() => rows(app, 'Notes')).toHaveLength(3);
  await app.page.getByLabel('Filter the notes').fill('both load');
  await expect.poll(() => rows(app, 'Notes')).toEqual(['56 LoadI Demo.liveOops · 2 After Parsing both']);
  await app.click(/^.*56 LoadI.*both$/, 'option');
  await expect.poll(() => heading(app)).toBe('56 LoadI');
});

test('the keyboard leads from the filter to the list and a new tab, and tabbing leaves the active pane alone', async () => {
  const app = await explore(['jdk25/fold.xml.gz', LIVE_OOPS]);
  const tabs = () => app.page.getByRole('navigation', { name: 'Tabs' }).locator('[aria-current=true]').innerText();
  await app.page.evaluate(() => localStorage.setItem('idealscope.settings', '{"version":1,"columns":[0,73,27]}'));
  await app.visit(app.server.url);
  await app.press('m');
  await expect
    .poll(async () => (await app.page.locator('[data-focus=compilations]:focus').boundingBox())!.width)
    .toBeGreaterThan(100);
  await app.page.keyboard.type('liveoops');
  await app.press('ArrowDown');
  await hasFocus(app, '[role=listbox]');
  await app.press('Control+Enter');
  await expect.poll(tabs).toContain('Demo.liveOops');

  await app.press('g', '\\', ',');
  const panes = app.page.getByRole('region', { name: /^Graph of tab/ });
  await expect
    .poll(() => panes.allInnerTexts())
    .toEqual([expect.stringContaining('Demo.fold'), expect.stringContaining('Demo.liveOops')]);
  await expect.poll(tabs).toContain('Demo.fold');
  while ((await panes.nth(1).locator('canvas:focus').count()) === 0) await app.page.keyboard.press('Tab');
  await app.press('Tab');
  await expect.poll(tabs).toContain('Demo.fold');
});

test('shortcuts work after a choice in a menu, and a completion goes where the caret is', async () => {
  const app = await explore(LIVE_OOPS, 'p=25&from=auto');
  const from = app.page.getByLabel('Phase to compare with');
  await from.focus();
  await from.selectOption('2');
  await app.press('2');
  await expect.poll(() => status(app)).toContain('blocks are estimated');
  expect(await from.inputValue()).toBe('2');

  await app.click('Presets for the node text');
  await app.click(/^Opcode only/, 'menuitem');
  await hasFocus(app, 'canvas');

  const field = app.page.getByLabel('Node text', { exact: true });
  await field.fill('[name] ');
  await app.page.keyboard.type('[id');
  await expect.poll(() => rows(app, 'Properties of this phase')).toContain('idx');
  await app.press('Home', 'Enter');
  await expect.poll(() => field.inputValue()).toBe('\n[name] [id');
});
