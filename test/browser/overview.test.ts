import { expect, test } from 'vitest';
import { startBuilt } from '../cli/built.ts';
import { sample } from '../dumps.ts';
import { choose, expectBoxes, explore, newWindow, rows } from './explorer.ts';

const ALLOCATIONS: [string, string] = ['13 CallStaticJavaDirect', '28 CallStaticJavaDirect'];

test('the keyboard sorts the overview and opens a number', async () => {
  const app = await explore(['jdk25/live-oops.xml.gz', 'jdk25/escape-off.xml.gz']);
  await app.press('Shift+O');
  await app.page.getByText('2 compilations', { exact: true }).waitFor();
  await app.press('Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter');
  await app.page.getByRole('columnheader', { name: 'alloc' }).and(app.page.locator('[aria-sort=descending]')).waitFor();
  await app.press('ArrowDown', 'Enter');
  await expectBoxes(app, ALLOCATIONS, ['1 Root']);
});

test('an earlier run is opened for the patch report, and a line shows both graphs', async () => {
  const app = await explore('jdk25/escape-off.xml.gz');
  await app.press('Shift+P');
  await choose(app, () => app.click('Open an earlier run…'), sample('jdk25/escape.xml.gz'));
  await expect.poll(() => rows(app, 'Changes between the runs')).toContain('allocations 0 → 2');
  await app.click('allocations 0 → 2', 'option');
  await expect.poll(() => app.canvases.count()).toBe(2);
  await expectBoxes(app, ['13 CallStaticJavaDirect'], [], 1);
});

test('the command that a failed rule prints opens its nodes', async () => {
  const files = ['jdk25/live-oops.xml.gz', 'jdk25/escape-off.xml.gz'].map(sample);
  const { url } = await startBuilt(['--no-open', ...files, '-c', 'escape', '-p', '67', '--where', 'is:allocation']);
  const app = await newWindow();
  await app.visit(url);
  await expectBoxes(app, ALLOCATIONS, ['1 Root']);
});
