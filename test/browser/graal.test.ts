import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { runBuilt } from '../cli/built.ts';
import { scratch } from '../node/scratch.ts';
import { javaDump } from '../read/bgv/graphs.ts';
import { expectBoxes, explore, LARGE, newWindow } from './explorer.ts';

test('a graph of Graal is drawn and stepped through, and the page offers nothing that only C2 has', async () => {
  const app = await explore(scratch({ 'sum.bgv': javaDump() })('sum.bgv'), 'p=1', LARGE);
  await expectBoxes(app, ['5 LoopBegin', '14 If'], ['4 End', '11 Begin']);
  expect(await app.page.getByRole('textbox', { name: 'Node text' }).inputValue()).toBe('[idx] [label]');
  await app.click('Next phase');
  await app.click('Raw');
  await expectBoxes(app, ['4 End', '11 Begin'], ['17 MethodCallTarget']);

  await app.openPanel('Filters');
  const filters = await app.page.getByRole('list', { name: 'Filters' }).innerText();
  expect([filters.includes('Condense graph'), filters.includes('live ranges')]).toEqual([true, false]);
  await app.click('More panels');
  const panels = await app.page.getByRole('menu').innerText();
  expect([panels.includes('Phase'), /Maps|Spills/.test(panels)]).toEqual([true, false]);
});

test('the one-file page shows a graph of Graal', async () => {
  const path = scratch({ 'sum.bgv': javaDump() });
  expect(runBuilt('extract', path('sum.bgv'), '-p', '1', '-o', path('sum.html')).status).toBe(0);
  const app = await newWindow(LARGE);
  await app.visit(pathToFileURL(path('sum.html')).href);
  await expectBoxes(app, ['5 LoopBegin', '14 If'], ['4 End', '11 Begin']);
});
