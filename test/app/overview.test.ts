import { expect, test } from 'vitest';
import { openChange, openCount, OVERVIEW_ACTIONS } from '../../app/actions/overview.ts';
import { explore } from './fake-browser.ts';

const RUNS = ['jdk25/escape.xml.gz', 'jdk25/escape-off.xml.gz'];

test('the overview sorts and filters its rows, and a number opens its nodes', async () => {
  const page = await explore([...RUNS, 'jdk25/branches.xml.gz']);
  const { overview } = page.app;
  const keys = () => overview.rows.map(({ key }) => key);
  await page.do(OVERVIEW_ACTIONS.summary);
  await expect.poll(keys).toEqual(['1', '2.1', '3.1']);
  overview.sortBy('nodes');
  expect(keys()).toEqual(['2.1', '3.1', '1']);
  await page.do(OVERVIEW_ACTIONS.inLoops);
  expect(keys()[0]).toBe('3.1');
  overview.filter = 'escape-off';
  await page.do((app) => openCount(app, overview.rows[0], { key: 'allocations', inLoops: false }));
  expect(page.view).toMatchObject({ compilation: '2.1', phase: 67, only: { length: 2 } });
  expect(page.boxes).toEqual(expect.arrayContaining(['13 CallStaticJavaDirect', '28 CallStaticJavaDirect']));
});

test("the overview has a recording's samples", async () => {
  const page = await explore(['recordings/hot.xml.gz', 'recordings/hot.jfr.gz']);
  await page.do(OVERVIEW_ACTIONS.summary, ({ overview }) => overview.sortBy('samples'));
  await expect.poll(() => page.app.overview.rows[0]).toMatchObject({ samples: 885, compileTime: expect.any(Number) });
});

test('two runs that are open get a patch report, whose lines open both graphs', async () => {
  const page = await explore(RUNS);
  const { patch } = page.app.overview;
  const first = () => patch.report?.changes[0];
  await page.do(OVERVIEW_ACTIONS.patch);
  await expect.poll(() => first()?.findings[0].message).toBe('allocations 0 → 2');
  await page.do((app) => openChange(app, first()!, first()!.phases, first()!.findings[0].nodes));
  expect(page.view).toMatchObject({ compilation: '2.1', comparison: { compilation: '1', sideBySide: true } });
  expect(page.pane.scenes).toHaveLength(2);
  await page.do(OVERVIEW_ACTIONS.swap);
  await expect.poll(() => first()?.findings[0].message).toBe('allocations 2 → 0');
});
