import { expect, test } from 'vitest';
import type { Driver } from '../../scripts/drive.ts';
import { explore, heading } from './explorer.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

const graphWidth = async ({ canvases }: Driver) => (await canvases.first().boundingBox())!.width;

test('at 1280×720 the graph starts with three quarters of the width, and one key gives it all', async () => {
  const app = await explore(LIVE_OOPS, 'p=2');
  const first = await graphWidth(app);
  expect(first).toBeGreaterThan(0.74 * 1280);
  await app.openPanel('Code');
  await expect.poll(() => graphWidth(app)).toBeLessThan(first - 250);
  expect((await app.page.getByRole('tabpanel', { name: 'Code' }).boundingBox())!.height).toBeGreaterThan(600);
  await app.press('w');
  await expect.poll(() => graphWidth(app)).toBeGreaterThan(1200);
  await app.press('w');
  await app.page.getByRole('listbox', { name: 'Bytecodes' }).waitFor();
  await app.click('Code', 'tab');
  await expect.poll(() => graphWidth(app)).toBe(first);
});

test.each(['v', '\\'])(
  'at 1280×720 the key %s gives two compared graphs the room of the Changes panel',
  async (key) => {
    const app = await explore(LIVE_OOPS, 'p=25');
    await app.press('d');
    await app.page.getByRole('tabpanel', { name: 'Changes' }).waitFor();
    await app.press(key);
    await expect.poll(() => app.canvases.count()).toBe(2);
    await expect.poll(() => graphWidth(app)).toBeGreaterThan(450);
  },
);

test('the inspector opens with the first selection, without moving the node, and stays closed once it is closed', async () => {
  const app = await explore(LIVE_OOPS, 'p=2');
  const first = await graphWidth(app);
  const before = await app.placeOf('3 Start');
  await app.clickText('3 Start');
  await expect.poll(() => heading(app)).toBe('3 Start');
  expect((await app.placeOf('3 Start')).x).toBeCloseTo(before.x, 0);
  await app.click('Node');
  await app.clickText('0 Root');
  await app.page.getByText('1 selected').waitFor();
  expect(await graphWidth(app)).toBe(first);
});

test('a closed left side is remembered, and comes back when the phases are asked for', async () => {
  const app = await explore(LIVE_OOPS, 'p=2');
  await app.press('(');
  await app.page.reload();
  await expect.poll(() => graphWidth(app)).toBeGreaterThan(1200);
  await app.press('p');
  await app.page.getByRole('listbox', { name: 'Phases' }).waitFor();
});

test('a group opens with a click and closes by its title, and the Fold menu chooses the kinds', async () => {
  const app = await explore('jdk25/saxpy.xml.gz', 'p=90&fold=loops,cold,sections', {
    viewport: { width: 1920, height: 1080 },
  });
  const title = 'main loop 1048, stride 16, 2 vector stores, Demo.saxpy:26';
  await app.clickText(title);
  await expect.poll(() => app.texts()).toContain('1048 CountedLoop');
  // A click right after the first would count as the second half of a double click.
  await app.page.waitForTimeout(450);
  await app.clickText(title);
  await expect.poll(() => app.texts()).toContainEqual(expect.stringMatching(/^\d+ nodes, 4 loads, 2 stores$/));
  await app.click('Fold');
  await app.click(/^sections/i, 'menuitemcheckbox');
  await expect.poll(() => app.page.url()).toMatch(/fold=loops,cold(&|$)/);
});
