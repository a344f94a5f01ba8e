import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { drop, explore, flat, heading, rows } from './explorer.ts';

test('a recording lights the hot loop, and leads from its frames and events to the code', async () => {
  const app = await explore(['recordings/hot.xml.gz', 'recordings/hot.jfr.gz']);
  await expect.poll(() => app.texts().then((texts) => texts.map(flat))).toContain('position: 443 samples');
  expect((await rows(app, 'Compilations'))[0]).toMatch(/Hot\.checksum 50%/);
  const flames = app.page.getByRole('listbox', { name: 'Flame graph' });
  await flames.getByRole('option', { name: /^Hot\.mix \(Inlined\)/, selected: true }).waitFor();

  await flames.getByRole('option', { name: /^Hot\.scramble/ }).click();
  await app.inspector.getByText(/^Hot\.scramble @/).waitFor();

  await app.page.getByRole('listbox', { name: 'Compilations' }).getByText('Hot.digest').click();
  await expect.poll(async () => (await rows(app, 'Phases'))[0]).toMatch(/After Parsing.* 2\.02 ms/);
  await app.openPanel('Code');
  await expect.poll(() => rows(app, 'Inlining tree')).toContain('@14 Hot.scramble not inlined: hot method too big');

  await app.page.getByRole('listbox', { name: 'Compilations' }).getByText('id:55').click();
  await app.page.getByRole('tabpanel', { name: 'Code' }).getByRole('button', { name: 'Sort by samples' }).click();
  await expect.poll(async () => (await rows(app, 'Bytecodes'))[0]).toMatch(/^11 ixor.* 25%$/);
  await app.page.getByRole('listbox', { name: 'Inlining tree' }).getByText('Hot::checksum').click();
  await expect.poll(async () => (await rows(app, 'Bytecodes'))[0]).toMatch(/^27 invokestatic.* 25%$/);

  await app.openPanel('Profile');
  await app.click('Sites');
  await app.click(/unstable_if/, 'option');
  await expect.poll(() => heading(app)).toBe('180 CallStaticJavaDirect');
  await app.click('Events');
  await app.page.getByRole('img', { name: 'jdk.Value goes from 115 to 292, and is at most 317' }).waitFor();
});

test('a recording alone fills the window, and names every type of frame', async () => {
  const app = await explore([]);
  await drop(app, 'async.jfr.gz', readFileSync(sample('recordings/async.jfr.gz')));
  const legend = app.page.getByRole('list', { name: 'Types of frames' });
  await expect
    .poll(() => legend.innerText().then(flat))
    .toMatch(/JIT compiled.*Inlined.*C\+\+.*C1 compiled.*Native.*Kernel.*Interpreted/);
  await app.click(/^itable stub \(Native\)/, 'option');
  const zoomed = app.page.getByRole('option', { name: /^itable stub \(Native\)/ }).first();
  await expect.poll(() => zoomed.getAttribute('style')).toContain('width: 100%');
});
