import { appendFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connectJvm } from '../node/live/jvm.ts';
import { endOfPhase, scratch, xmlOf } from '../node/scratch.ts';
import { boxes, explore, heading, LARGE, note, notes, phaseTitle, rows, status } from './explorer.ts';

test('each phase that a JVM sends appears at its last byte, and is followed until the user goes elsewhere', async () => {
  const app = await explore([], '', { args: ['--save', scratch()('saved')] });
  const xml = xmlOf('jdk25/socket');
  const jvm = await connectJvm(app.server.port);
  const cut = endOfPhase(xml, 2) + 500;
  jvm.write(xml.subarray(0, endOfPhase(xml, 1)));
  await expect.poll(() => status(app)).toContain('1 connected');
  await expect.poll(() => rows(app, 'Phases')).toHaveLength(1);
  jvm.write(xml.subarray(endOfPhase(xml, 1), cut));
  await expect.poll(() => app.page.getByRole('navigation').innerText()).toContain('· 2');
  await expect.poll(() => rows(app, 'Phases')).toHaveLength(2);
  await expect.poll(() => status(app)).toMatch(/ boxes\s+Follow the newest/);

  await app.press('[');
  await expect.poll(() => app.page.getByLabel('Follow the newest').isChecked()).toBe(false);
  jvm.end(xml.subarray(cut));
  await expect.poll(() => rows(app, 'Phases')).toHaveLength(16);
  await expect.poll(() => app.page.getByRole('navigation').innerText()).toContain('· 1');
  await app.click('Follow the newest', 'checkbox');
  await expect.poll(() => phaseTitle(app)).toBe('Final Code');
});

test('a connection that idles, one that dies and rubbish leave the others unharmed', async () => {
  const app = await explore([], '', { args: ['--save', scratch()('saved')], viewport: { width: 1280, height: 1800 } });
  (await connectJvm(app.server.port)).write('<graphDocument>\n');
  (await connectJvm(app.server.port)).end('GET / HTTP/1.1\r\n\r\n'.repeat(20));
  (await connectJvm(app.server.port)).end(xmlOf('jdk25/fold').subarray(0, 20_000));
  for (const name of ['threads', 'threads1']) (await connectJvm(app.server.port)).end(xmlOf(`jdk25/${name}`));
  await expect.poll(() => rows(app, 'Compilations')).toHaveLength(11);
  await expect.poll(() => status(app)).toMatch(/warning/);
  await expect.poll(async () => (await boxes(app)).length).toBeGreaterThan(0);
});

test('a growing file is followed, and an overwritten one is reloaded at the same place', async () => {
  const xml = xmlOf('jdk25/live-oops');
  const path = scratch({ 'run.xml': xml.subarray(0, endOfPhase(xml, 2) + 3000) })('run.xml');
  const app = await explore(path, 'p=2&select=2:56');
  appendFileSync(path, xml.subarray(endOfPhase(xml, 2) + 3000));
  await app.page.getByText('2/33').waitFor();
  await expect.poll(() => status(app)).toMatch(/1 selected\s+Follow the newest/);

  writeFileSync(path, Buffer.concat([xmlOf('jdk25/fold'), xml]));
  await expect.poll(() => rows(app, 'Compilations')).toHaveLength(2);
  await expect.poll(() => app.page.getByRole('navigation').innerText()).toContain('Demo.liveOops · 2');
  await expect.poll(() => heading(app)).toBe('56 LoadI');
});

test('notes stay with their methods when a new run lists them in another order', async () => {
  const fold = xmlOf('jdk25/fold');
  const liveOops = xmlOf('jdk25/live-oops');
  const path = scratch({ 'run.xml': Buffer.concat([fold, liveOops]) })('run.xml');
  const app = await explore(path, '', LARGE);
  await app.find('3');
  await note(app, 'on fold');
  await app.press('>');
  await expect.poll(() => app.page.url()).toContain('c=2');
  writeFileSync(path, Buffer.concat([liveOops, fold]));
  await expect.poll(() => app.page.url()).toContain('c=1');
  await app.settle();
  await expect.poll(() => boxes(app)).toContain('56 LoadI');
  await expect.poll(() => notes(app)).toEqual([]);
  await expect.poll(() => rows(app, 'Compilations')).toHaveLength(2);
  await app.press('>');
  await expect.poll(() => app.texts()).toContain('✎ on fold');
});
