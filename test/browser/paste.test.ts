import { expect, test } from 'vitest';
import { boxes, explore, rows } from './explorer.ts';

const LINE = ' 169  AddF  === _ 168 146  [[ 190 ]] !jvms: Demo::saxpy @ bci:17 (line 26)';

test('Ctrl+V draws pasted node text, and Ctrl+C gives a node back in that form', async () => {
  const app = await explore([], '', { permissions: ['clipboard-read', 'clipboard-write'] });
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), `I see this:\n> ${LINE}`);
  await app.press('Control+v');
  await expect.poll(() => rows(app, 'Compilations')).toEqual([expect.stringContaining('saxpy')]);
  await expect.poll(() => boxes(app)).toEqual(['169 AddF']);
  expect(await app.texts()).toContain('168 ?');
  await app.clickText('169 AddF');
  await app.press('Control+c');
  await expect.poll(() => app.page.evaluate(() => navigator.clipboard.readText())).toBe(LINE);
});
