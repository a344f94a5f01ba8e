import { expect, test } from 'vitest';
import { perform } from '../../app/actions/action.ts';
import { FILE_ACTIONS } from '../../app/actions/files.ts';
import { setMark } from '../../app/actions/marks.ts';
import { NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { saveGraphs } from '../../app/actions/save.ts';
import { explore, type FakePage } from './fake-browser.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

/** Saves some phases, opens the file, and gives the warnings. */
async function saveAndOpen(page: FakePage, phases: number[]) {
  await page.do((app) => saveGraphs(app, new Map([['1', phases]]), 'bug.xml', 'xml'));
  const warnings = page.notices;
  expect(page.downloads.at(-1)!.name).toBe('bug.xml');
  await page.open(page.downloads.at(-1)!);
  return warnings;
}

test.each([
  ['28', [33]],
  ['auto', [2, 33]],
])('a comparison from %s is dropped with a warning if only %j are saved', async (from, phases) => {
  const page = await explore(LIVE_OOPS, `p=33&from=${from}`);
  expect(await saveAndOpen(page, phases)).toEqual([expect.stringContaining('1 tab without its comparison')]);
  expect([page.pane.drawn!.title, page.view.comparison]).toEqual(['Final Code', null]);
});

test('a comparison whose phases are both saved is kept', async () => {
  const page = await explore(LIVE_OOPS, 'p=33&from=28');
  const { counts } = page.pane.drawn!.compared!;
  expect(await saveAndOpen(page, [28, 33])).toEqual([]);
  expect(page.pane.drawn!.compared!.counts).toEqual(counts);
});

test('a note is kept if a saved phase has its node, and otherwise Save says that it is not', async () => {
  const page = await explore(LIVE_OOPS);
  await page.do((app) => setMark(page.pane, app, ['56', '20'], { note: 'mine' }));
  expect(await saveAndOpen(page, [33])).toEqual([expect.stringContaining('notes or colours of 1 node')]);
  expect([...page.pane.drawn!.marks.values()].map(({ note }) => note)).toEqual(['mine']);
});

test('Save warns of an incomplete phase, which is still incomplete in the saved file', async () => {
  const page = await explore('derived/cut-mid-tag.xml');
  expect(await saveAndOpen(page, [page.app.phaseList.items.length])).toEqual([
    expect.stringContaining('is incomplete'),
  ]);
  expect([page.pane.drawn!.incomplete, page.app.phaseList.items[0].incomplete]).toEqual([true, true]);
});

test('Maps says that Final Code was left out of a file that was saved in part', async () => {
  const page = await explore(LIVE_OOPS);
  await saveAndOpen(page, [2]);
  expect(await page.app.reader.safepoints(page.pane.drawn!.graphRef)).toMatchObject({
    explanation: expect.stringContaining('left out when this file was saved'),
  });
});

test('an export during a layout is of the phase that its name says', async () => {
  const page = await explore(LIVE_OOPS, 'p=2');
  await page.do((app) => (void perform(app, NAVIGATION_ACTIONS.lastPhase), void perform(app, FILE_ACTIONS.svg)));
  expect(page.downloads.map(({ name }) => name)).toEqual(['Demo.liveOops-33.svg']);
  expect(await page.downloads[0].text()).toMatch(/Final Code[^]*41 loadI/);
});

test("an export has the tags of the selected safepoint's slots", async () => {
  const page = await explore(LIVE_OOPS, 'p=33&select=33:24');
  await page.do(FILE_ACTIONS.svg, FILE_ACTIONS.dot);
  const [svg, dot] = await Promise.all(page.downloads.map((file) => file.text()));
  for (const slot of ['rbp', '[0]', '[8]']) {
    expect(svg).toContain(`>${slot}<`);
    expect(dot).toContain(`[${slot}]`);
  }
});

test('a PDF warns of the characters that its font lacks, and only of those', async () => {
  const page = await explore(LIVE_OOPS, 'p=2&only=2:56');
  await page.do((app) => setMark(page.pane, app, ['56'], { note: 'größe λ 日本' }), FILE_ACTIONS.pdf);
  expect(page.notices).toEqual([expect.stringContaining('lacks the characters "日本"')]);
});
