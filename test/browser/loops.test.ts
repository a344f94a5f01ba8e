import { expect, test } from 'vitest';
import { explore, flat, heading, LARGE, phaseTitle, rows, section } from './explorer.ts';

test('a loop is picked in its panel, and followed to the phase that vectorized it', async () => {
  const app = await explore('jdk25/saxpy.xml.gz', 'p=90', LARGE);
  await app.openPanel('Loops');
  await expect.poll(async () => (await rows(app, 'Loops'))[1]).toBe('main loop 1048 +16 saxpy vector 26');
  await app.click(/^main loop 1048/, 'option');
  const chosen = app.page.getByRole('region', { name: 'Chosen loop' });
  await chosen.getByText('2 vector stores of 8 x float').waitFor();
  await chosen.getByRole('button', { name: 'Phase 59' }).click();
  await expect.poll(() => phaseTitle(app)).toContain('AutoVectorization 5');
  await expect.poll(() => heading(app)).toBe('837 CountedLoop');
});

test("the inspector opens a trap's frames, whose slots link to their nodes", async () => {
  const app = await explore('jdk25/wide-index.xml.gz', 'p=2', LARGE);
  await app.find('1707');
  const state = section(app, 'JVM state');
  await expect
    .poll(async () => flat(await state.innerText()))
    .toContain('local 1–2 dead local 3 2444 SafePointScalarObject');
  await state.getByRole('button', { name: '1674 LoadN' }).click();
  await expect.poll(() => heading(app)).toMatch(/^1674 /);
});

test('the dominator tree selects the first control node of a block', async () => {
  const app = await explore('jdk25/saxpy.xml.gz', 'p=2&view=cfg', LARGE);
  await app.openPanel('Dominators');
  await app.click(/loop 104/, 'option');
  await expect.poll(() => heading(app)).toBe('104 Region');
});
