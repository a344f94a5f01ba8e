import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filterSwitches } from '../../app/actions/filters.ts';
import { bytesOf, FakeBrowser, fileOf, type FakePage } from './fake-browser.ts';

// The files in released/b666954 were written by the explorer of that commit, in Chromium. Never change them.
// Each JSON file holds the URL's fragment, the local storage and the database, in which a name stands for its sample.

const released = (name: string) => readFileSync(new URL(`released/b666954/${name}`, import.meta.url));
const LIVE_OOPS = { 'samples/jdk25/live-oops.xml.gz': bytesOf('jdk25/live-oops.xml.gz') };

function browserWith(example: string, served = {}) {
  const { fragment, localStorage, database } = JSON.parse(released(example).toString());
  const browser = new FakeBrowser(served);
  Object.assign(browser.localStorage, localStorage);
  for (const [key, { version, opened, added }] of Object.entries<{ version: 1; opened: []; added: [] }>(database)) {
    const files = (names: string[]) => names.map((name) => fileOf(`jdk25/${name}`));
    browser.database.set(key, { version, opened: files(opened), added: files(added) });
  }
  return { browser, fragment };
}

function expectLinkedView({ pane, view }: FakePage) {
  expect(view).toMatchObject({ view: 'blocks', template: '[idx] [name]!' });
  expect(pane.drawn!.title).toBe('Final Code');
  expect(pane.drawn!.compared!.place.phase).toBe(view.phase - 1);
  expect(pane.selected).toEqual(pane.nodes.idsOf(view.only!));
  expect(pane.scenes[0].shapes.find(({ id, kind }) => kind === 'node' && id === pane.selected[0])!.text).toBe(
    '41 loadI!',
  );
}

function expectTabsAndMarks(page: FakePage, phases: number[]) {
  const { tabs, panes, focus } = page.app.workspace.current;
  expect([tabs.map(({ view }) => view.phase), panes, focus]).toEqual([phases, [1, 2], 1]);
  expect(page.app.panes.of(1)!.moves).toEqual([['56', 20, 0]]);
  expect(page.pane.drawn!.marks.get(page.pane.selected[0])).toMatchObject({ note: 'reads a.value', color: '#f2a09b' });
}

test('a link opens in a browser that has stored nothing', async () => {
  const { fragment } = JSON.parse(released('served.json').toString());
  const page = await new FakeBrowser(LIVE_OOPS).visit(fragment);
  expectLinkedView(page);
  expect(page.notices).toEqual([]);
});

test('settings, scripts, tabs and marks come back, and again after they have been written anew', async () => {
  const { browser, fragment } = browserWith('served.json', LIVE_OOPS);
  const page = await browser.visit(fragment);
  for (let visit = 0; visit < 2; visit++) {
    expect(page.notices).toEqual([]);
    expect(page.app.settings.values).toMatchObject({
      theme: 'dark',
      minimap: false,
      template: '[idx] [name]!',
      scripts: [{ name: 'My filter 1', source: 'remove(matches("name", "Halt"));' }],
    });
    expect(filterSwitches(page.app)).toContainEqual({ id: 'script:My filter 1', on: true });
    expectLinkedView(page);
    expectTabsAndMarks(page, [3, 33]);
    await page.do(({ settings, workspace }) => (settings.set({}), workspace.update({})));
    await page.reload();
  }
});

test('kept files open with the run that was added to them', async () => {
  const { browser, fragment } = browserWith('opened.json');
  const page = await browser.visit(fragment);
  for (let visit = 0; visit < 2; visit++) {
    expect(page.notices).toEqual([]);
    expect(page.app.dumps.inputs.map(({ name }) => name)).toEqual(['live-oops.xml.gz', 'socket.xml.gz']);
    expect(page.app.workspace.current.tabs).toHaveLength(1);
    expect(page.pane.drawn!.compared!.place.compilation).toBe('2.1');
    expect(page.pane.drawn!.marks.get('56')!.note).toBe('opened in the page');
    await page.reload();
  }
});

test.each(['saved.xml.gz', 'saved.igv'])('%s opens with its tabs and marks', async (name) => {
  const page = await new FakeBrowser({ [name]: released(name) }).visit();
  expect(page.notices).toEqual([]);
  expectLinkedView(page);
  expectTabsAndMarks(page, [1, 3]);
});
