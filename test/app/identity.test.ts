import { expect, test } from 'vitest';
import { COMPARE_ACTIONS } from '../../app/actions/compare.ts';
import { EXTRACT_ACTIONS } from '../../app/actions/extract.ts';
import { NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { WINDOW_ACTIONS } from '../../app/actions/window.ts';
import { xmlOf } from '../node/scratch.ts';
import { bytesOf, explore, FakeBrowser, fileOf, type FakePage } from './fake-browser.ts';

const dumpOf = (name: string) => fileOf(`jdk25/${name}.xml.gz`, 'dump.xml.gz');
const methodOf = ({ app, view }: FakePage) => /\w+(?=\()/.exec(app.dumps.compilation(view.compilation)!.name!)![0];
const namesOf = ({ app }: FakePage) => app.dumps.inputs.map(({ name }) => name);

test('two pages with files of one name each keep their own through a reload', async () => {
  const browser = new FakeBrowser();
  const first = await browser.visit();
  const second = await browser.visit();
  await first.open(dumpOf('fold'));
  await second.open(dumpOf('live-oops'));
  await first.reload();
  await second.reload();
  expect([methodOf(first), methodOf(second), first.notices]).toEqual(['fold', 'liveOops', []]);
});

test('Back and Forward lead to the files that were open, at the view that they had', async () => {
  const page = await explore('jdk25/branches.xml.gz', 'p=3');
  await page.open(dumpOf('fold'));
  await page.do(NAVIGATION_ACTIONS.nextPhase);
  await page.open(dumpOf('live-oops'));
  await page.reload();
  const seen = [];
  for (const steps of [1, 2, -3]) {
    await page.back(steps);
    seen.push([methodOf(page), page.view.phase]);
  }
  expect(seen).toEqual([
    ['fold', 19],
    ['branches', 3],
    ['liveOops', 2],
  ]);
});

async function extractedInLiveOops() {
  const page = await new FakeBrowser({ 'dump.xml': xmlOf('jdk25/live-oops') }).visit('#p=25');
  await page.select('56');
  await page.do(EXTRACT_ACTIONS.extract);
  return page;
}

type Restart = (page: FakePage, files: Record<string, Uint8Array>) => Promise<void>;
const RESTARTS: [string, Restart][] = [
  ['while the page is closed', (page, files) => page.reload(() => page.browser.command.restart(files))],
  ['while the page is open', (page, files) => page.do(() => page.browser.command.restart(files))],
];
const cases = RESTARTS.flatMap(([when, restart]) => ['dump.xml', 'other.xml'].map((name) => ({ when, name, restart })));

test.each(cases)(
  'a restart on another method in $name $when gives a fresh view and says so',
  async ({ name, restart }) => {
    const page = await extractedInLiveOops();
    await restart(page, { [name]: xmlOf('jdk25/fold') });
    expect([methodOf(page), page.view]).toMatchObject(['fold', { phase: 18, only: null, selection: [] }]);
    expect(page.notices).toEqual([expect.stringMatching(/of another dump|replaced by one without Demo.liveOops/)]);
  },
);

test.each(cases)('a rerun of the method in $name $when keeps the place', async ({ name, restart }) => {
  const page = await extractedInLiveOops();
  // This run has fewer phases, and another method before it.
  await restart(page, { [name]: Buffer.concat([xmlOf('jdk25/fold'), xmlOf('jdk25/socket')]) });
  expect([methodOf(page), page.pane.drawn!.title]).toEqual(['liveOops', 'Optimize finished']);
  expect(page.boxes).toEqual(expect.arrayContaining(['55 AddP', '56 LoadI']));
  expect(page.boxes.length).toBeLessThan(8);
});

test('when a new run reaches the method after all, the place comes back and the notice goes', async () => {
  const page = await extractedInLiveOops();
  await page.do(() => page.browser.command.overwrite(0, xmlOf('jdk25/fold')));
  expect([methodOf(page), page.notices.length]).toEqual(['fold', 1]);
  await page.do(() => page.browser.command.append(0, xmlOf('jdk25/live-oops')));
  expect([methodOf(page), page.view.phase, page.pane.selected, page.notices]).toEqual(['liveOops', 25, ['56'], []]);
});

test('a link finds its file at another place among the files', async () => {
  const page = await explore(['jdk25/fold.xml.gz', 'jdk25/live-oops.xml.gz'], 'c=2.1&p=2&select=2:56');
  const other = await explore(['jdk25/live-oops.xml.gz', 'jdk25/fold.xml.gz'], page.fragment.slice(1));
  expect([other.view.compilation, other.pane.selected, other.notices]).toEqual(['1', ['56'], []]);
});

test('in another browser a link asks for its file, and shows its view once that is opened', async () => {
  const page = await explore([]);
  await page.open(dumpOf('fold'));
  await page.do(NAVIGATION_ACTIONS.nextPhase);
  const other = await explore([], page.fragment.slice(1));
  expect(other.notices).toEqual(['This link is to a view of dump.xml.gz. Open that to see it.']);
  await other.open(fileOf('jdk25/fold.xml.gz'));
  expect([methodOf(other), other.view.phase, other.notices]).toEqual(['fold', 19, []]);
});

test('with its last tab closed, the dump is still open after a reload', async () => {
  const page = await explore([]);
  await page.open(dumpOf('fold'));
  await page.do(WINDOW_ACTIONS.closeTab);
  await page.reload();
  expect([namesOf(page), page.app.workspace.current.tabs]).toEqual([['dump.xml.gz'], []]);
});

test("a run that was added to the command's files is there after a reload, and elsewhere it is asked for", async () => {
  const page = await explore('jdk25/live-oops.xml.gz', 'p=2');
  page.picked = [fileOf('jdk25/socket.xml.gz')];
  await page.do(COMPARE_ACTIONS.otherRun);
  await page.reload();
  expect([page.pane.drawn!.compared!.place.compilation, page.notices]).toEqual(['2.1', []]);
  expect(page.app.workspace.current.tabs).toHaveLength(1);

  const other = await explore(
    ['jdk25/live-oops.xml.gz', 'jdk25/fold.xml.gz'],
    `${page.fragment.slice(1)}&select=2.1@2:56`,
  );
  expect([other.view.comparison!.compilation, other.pane.drawn!.compared, other.notices]).toEqual([
    '3.1',
    undefined,
    [],
  ]);
});

const CUT = () => new File([bytesOf('jdk25/saxpy.xml.gz').subarray(0, 400)], 'cut.xml.gz');

test.each([CUT(), fileOf('jdk25/no-compilations.xml')])(
  '$name has no graph, so the open dump stays open and stored',
  async (file) => {
    const page = await explore([]);
    await page.open(dumpOf('fold'));
    await page.open(file);
    expect(page.notices).toEqual([expect.stringContaining(`${file.name} has no graph in it.`)]);
    await page.do(NAVIGATION_ACTIONS.nextPhase);
    expect(page.notices).toEqual([]);
    await page.reload();
    expect([methodOf(page), page.view.phase]).toEqual(['fold', 19]);
  },
);

test('the good files among bad ones are opened, and the bad ones are named until Esc', async () => {
  const page = await explore([]);
  await page.open(CUT(), fileOf('jdk25/fold.xml.gz'), new File(['<project/>'], 'pom.xml'));
  expect(namesOf(page)).toEqual(['fold.xml.gz']);
  expect(page.notices).toEqual([expect.stringMatching(/^cut.xml.gz has no graph.*\npom.xml is not a graph dump/)]);
  await page.do(WINDOW_ACTIONS.dismiss);
  expect(page.notices).toEqual([]);
});
