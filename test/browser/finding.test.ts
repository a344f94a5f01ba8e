import { expect, test } from 'vitest';
import type { Driver } from '../../scripts/drive.ts';
import { scratch, xmlOf } from '../node/scratch.ts';
import { boxes, expectBoxes, explore, heading, LARGE, phaseTitle, rows, status, writeScript } from './explorer.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';
const type = ({ page }: Driver, query: string) => page.getByRole('textbox', { name: 'Search' }).fill(query);

test('search finds text across a line break of the template', async () => {
  const app = await explore(LIVE_OOPS, 'p=2&text=[idx]%0A[name]');
  await type(app, '"56 LoadI"');
  await expect.poll(() => rows(app, 'Matches')).toEqual([expect.stringMatching(/^56 LoadI/)]);
});

test('a hit that is folded, filtered out or hidden is shown', async () => {
  const app = await explore(LIVE_OOPS, 'p=2&hide=2:56');
  await app.find('53');
  await expect.poll(() => heading(app)).toBe('53 ConL');
  await expect.poll(() => app.texts()).toContain('12L');
  for (const [query, label] of [
    ['56', '56 LoadI'],
    ['8', '8 Parm'],
  ]) {
    await app.find(query);
    await expect.poll(() => boxes(app)).toContain(label);
  }
});

test('a bad query points at its mistake', async () => {
  const app = await explore(LIVE_OOPS);
  await type(app, 'name=AddI ) x');
  await expect.poll(() => app.page.getByRole('alert').locator('mark').innerText()).toBe(')');
});

test('counts by phase tell when the last Allocate went', async () => {
  const app = await explore(['jdk25/escape.xml.gz', 'jdk25/fold.xml.gz']);
  await type(app, 'name=Allocate');
  for (const scope of ['Compilation', 'Dump']) {
    await app.click(scope);
    await expect.poll(async () => (await rows(app, 'Matches by phase')).at(-1)).toMatch(/^42–\d+ .* 0$/);
  }
  await app.click(/^42–/, 'option');
  await expect.poll(() => app.page.getByRole('navigation').innerText()).toContain('· 42');
});

test('a search of the dump streams in and can be cancelled', async () => {
  const app = await explore(scratch({ 'a.xml': xmlOf('jdk25/saxpy') })('a.xml'));
  await app.page.context().route('**/api/files/**', (route) => setTimeout(() => route.continue().catch(() => {}), 300));
  await type(app, 'Phi');
  await app.click('Dump');
  await expect.poll(async () => (await rows(app, 'Matches by phase')).length).toBeGreaterThan(0);
  await app.click('Cancel');
  await app.page.getByText(/, cancelled/).waitFor();
});

test('extraction has a frontier that a double click expands, and follows phases, views and differences', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.clickText('56 LoadI');
  await app.press('Control+x');
  await expect.poll(() => boxes(app)).toEqual(expect.arrayContaining(['55 AddP', '56 LoadI', '90 AddI']));
  await expectBoxes(app, ['56 LoadI'], ['106 AddI']);
  await app.clickText('90 AddI', { clickCount: 2 });
  await expect.poll(() => boxes(app)).toContain('106 AddI');

  await app.press('End', 'd', '2');
  await expect.poll(() => phaseTitle(app)).toBe('Final Code');
  await expect.poll(() => boxes(app)).toContain('41 loadI');
  await expectBoxes(app, ['41 loadI'], ['16 Start']);
  await app.press('Control+a');
  await expect.poll(() => boxes(app)).toContain('16 Start');
});

test('adds inputs to any depth along some edges, extracts paths, and hides', async () => {
  const app = await explore(LIVE_OOPS, 'p=2&raw=1', LARGE);
  await app.find('109');
  await app.press('Shift+E');
  await app.page.getByLabel('Along').selectOption('control');
  await app.page.getByLabel('Depth').fill('');
  await app.click('Add');
  await expectBoxes(app, ['43 If'], ['55 AddP']);
  await expect.poll(() => boxes(app)).toEqual(expect.arrayContaining(['109 Return', '43 If', '3 Start']));

  await type(app, '56 or 106');
  await app.press('Control+Enter');
  await expect.poll(() => status(app)).toContain('2 selected');
  await app.click('Paths');
  await expectBoxes(app, ['106 AddI'], ['43 If']);
  await app.clickText('90 AddI');
  await app.press('Control+h');
  await expectBoxes(app, ['56 LoadI'], ['90 AddI']);
});

test('a rectangle selects', async () => {
  const app = await explore(LIVE_OOPS, 'p=2&raw=1', LARGE);
  const { x, y, width, height } = (await app.canvases.boundingBox())!;
  await app.page.keyboard.down('Shift');
  await app.page.mouse.move(x + 6, y + 2);
  await app.page.mouse.down();
  await app.page.mouse.move(x + width - 6, y + height - 2);
  await app.page.mouse.up();
  await expect.poll(() => status(app)).toContain('71 selected');
});

test('filters are switched and reordered', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.openPanel('Filters');
  await app.click('Show control flow only', 'checkbox');
  await expectBoxes(app, ['43 If'], ['56 LoadI']);
  await app.click('Run Color by category later');
  const titles = await app.page.getByRole('list', { name: 'Filters' }).locator('label').allInnerTexts();
  expect(titles.slice(0, 2)).toEqual(['Color by execution frequency', 'Color by category']);
});

async function runScript(app: Driver, source: string) {
  await writeScript(app, source);
  await app.click('Save and run');
}

test("a user's script runs, and its error gives the line and leaves the graph on view", async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.command('write a filter script');
  await runScript(app, 'remove(matches("name", "Load.*"));');
  await expectBoxes(app, ['43 If'], ['56 LoadI']);
  await runScript(app, 'var a;\nvar b;\nfetch("/");');
  await expect.poll(() => app.page.getByRole('dialog').getByRole('status').innerText()).toMatch(/^Line 3: .*fetch/);
  await expect.poll(() => boxes(app)).toContain('56 LoadI');
});

test.each(['for (;;);', 'Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1);'])(
  'the script %s is stopped',
  async (source) => {
    const app = await explore(LIVE_OOPS, 'p=2', LARGE);
    await app.command('write a filter script');
    await runScript(app, source);
    await app.page
      .getByText(/ran for more than|ran out of time/)
      .first()
      .waitFor();
    await app.press('Escape');
    await expect.poll(() => boxes(app)).toContain('56 LoadI');
  },
);

test('a link never runs a script', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.command('write a filter script');
  await runScript(app, 'remove(matches("name", "Load.*"));');
  await app.press('Escape');
  await app.command('close the tab');
  await app.visit(`${app.server.url}#p=3&filters=script:My+filter+1`);
  await expect.poll(() => boxes(app)).toContain('56 LoadI');
});

test('adding inputs brings back one that was hidden in another phase', async () => {
  const app = await explore(LIVE_OOPS, 'p=3&hide=2:55&select=3:56', LARGE);
  await app.press('i');
  await expect.poll(() => boxes(app)).toContain('55 AddP');
});

test('a misspelt property is pointed out', async () => {
  const app = await explore(LIVE_OOPS);
  await type(app, 'nmae=Start');
  await app.page.getByText('No node of this phase has the property "nmae". The nearest name is "name".').waitFor();
});
