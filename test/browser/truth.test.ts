import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Driver } from '../../scripts/drive.ts';
import { startBuilt } from '../cli/built.ts';
import { sample } from '../dumps.ts';
import { connectJvm } from '../node/live/jvm.ts';
import { endOfPhase, scratch, xmlOf } from '../node/scratch.ts';
import {
  choose,
  chosenRow,
  downloadTo,
  drop,
  explore,
  heading,
  phaseTitle,
  rows,
  section,
  status,
} from './explorer.ts';

// What only a browser can show of the faults that test/app holds on the explorer's state.

const tabs = ({ page }: Driver) => page.getByRole('navigation', { name: 'Tabs' }).getByRole('listitem').allInnerTexts();

test('two browser tabs each keep their own dump.xml through a reload and Back, and Esc dismisses an error', async () => {
  const app = await explore([]);
  await drop(app, 'dump.xml', xmlOf('jdk25/fold'));
  await expect.poll(() => app.page.url()).toContain('dump=dump.xml');
  const other = new Driver(await app.page.context().newPage());
  await other.visit(app.server.url);
  await drop(other, 'dump.xml', xmlOf('jdk25/osr'));
  await expect.poll(() => other.page.url()).toContain('dump=dump.xml');
  await app.page.bringToFront();
  await app.page.reload();
  await expect.poll(() => tabs(app)).toEqual([expect.stringContaining('Demo.fold')]);

  const url = app.page.url();
  await drop(app, 'dump.xml', xmlOf('jdk25/live-oops'));
  await app.page.waitForURL((now) => now.href !== url);
  await app.page.goBack();
  await expect.poll(() => tabs(app)).toEqual([expect.stringContaining('Demo.fold')]);

  await app.find('3');
  await choose(app, () => app.click('Open'), sample('jdk25/no-compilations.xml'));
  const alert = app.page.getByRole('alert').getByText('no-compilations.xml has no graph in it.');
  await alert.waitFor();
  await app.press('Escape');
  await alert.waitFor({ state: 'detached' });
  await expect.poll(() => status(app)).toContain('1 selected');
});

test('the bars and the search say what is on view, and a click on a phase keeps the selection', async () => {
  const app = await explore(
    ['jdk25/saxpy.xml.gz', 'jdk25/saxpy-scalar.xml.gz'],
    'c=1&p=999&only=2:3,7777&from=auto&other=2.1',
  );
  await expect.poll(() => tabs(app)).toEqual(['Demo.saxpy · 105']);
  await app.page.getByText('1 of 2 extracted').waitFor();
  await app.page.getByText(/Compared with\s+\d+\s+Final Code\s+of/).waitFor();

  await app.visit(`${app.server.url}#c=1&p=2&from=auto&select=2:3`);
  await app.page.getByRole('textbox', { name: 'Search' }).fill('name=SafePoint');
  await app.page.getByText(/\d match(es)? in this phase, and \d among the removed nodes/).waitFor();
  await app.page
    .getByRole('listbox', { name: 'Phases' })
    .getByText(/Loop.*: \d+ \w*Loop/)
    .first()
    .click();
  await expect.poll(() => phaseTitle(app)).toMatch(/: \d+ \w*Loop/);
  await expect.poll(() => heading(app)).toBe('3 Start');
});

test('after each Shift+click the list still marks the phase on view', async () => {
  const app = await explore('jdk25/live-oops.xml.gz', 'p=10');
  for (const name of [/^2 After Parsing/, /^4 After Iter GVN/]) {
    await app.page
      .getByRole('listbox', { name: 'Phases' })
      .getByRole('option', { name })
      .click({ modifiers: ['Shift'] });
    await app.settle();
  }
  expect(await app.page.getByLabel('Phase to compare with').inputValue()).toBe('4');
  expect(await chosenRow(app, 'Phases')).toMatch(/^10 /);
});

test('a reload starts afresh after a restart on another dump, and keeps a dump whose last tab was closed', async () => {
  const app = await explore('jdk25/escape.xml.gz', 'p=5&only=5:3');
  await expect.poll(() => app.page.url()).toContain('of=');
  app.server.child.kill();
  await once(app.server.child, 'exit');
  await startBuilt(['--no-open', '--port', new URL(app.server.url).port, sample('jdk25/branches.xml.gz')]);
  await app.page.reload();
  await app.page
    .getByRole('alert')
    .getByText(/another dump|replaced by one without/)
    .waitFor();
  await expect.poll(() => tabs(app)).toEqual(['Demo.branches · 2']);

  await drop(app, 'dump.xml', xmlOf('jdk25/fold'));
  await expect.poll(() => app.page.url()).toMatch(/(?=.*dump=dump.xml).*&p=/);
  await app.click(/^Close Demo.fold/);
  await expect.poll(() => app.page.url()).not.toContain('&p=');
  await app.page.reload();
  await expect.poll(() => rows(app, 'Compilations')).toEqual([expect.stringContaining('Demo.fold')]);
});

test('while graphs arrive, Save keeps its choices, typing stops the following, and Maps says what it waits for', async () => {
  const app = await explore([], '', { args: ['--save', scratch()('saved')] });
  const xml = xmlOf('jdk25/socket');
  const jvm = await connectJvm(app.server.port);
  jvm.write(xml.subarray(0, endOfPhase(xml, 3)));
  await expect.poll(() => tabs(app)).toEqual(['Demo.liveOops · 3']);
  await app.command('open the maps panel');
  await app.page.getByText('This compilation is still arriving.').waitFor();

  await app.press('Control+s');
  const phases = app.page.getByLabel('Phases of the one on view');
  await phases.selectOption(['2']);
  (await connectJvm(app.server.port)).end(xmlOf('jdk25/fold'));
  await app.page.getByPlaceholder('Filter 2 compilations').waitFor();
  expect(await phases.getByRole('option').count()).toBe(3);

  await app.page.route('**/standalone.html', (route) => route.abort());
  await app.page.getByLabel('Name').fill('bug.html');
  await app.click('Save');
  await app.page.getByRole('dialog').getByText('A page can only be saved while').waitFor();
  await app.page.getByLabel('Format').selectOption('xml');
  const saved = scratch()('saved');
  const name = await downloadTo(app, () => app.click('Save'), saved);
  const text = readFileSync(saved, 'utf8');
  expect([name, text.match(/<graph name='[^']*'/g)]).toEqual(['bug.xml', ["<graph name='Iter GVN 1'"]]);

  const follow = app.page.getByLabel('Follow the newest');
  await expect.poll(() => tabs(app)).toEqual([expect.stringContaining('Demo.fold')]);
  expect(await follow.isChecked()).toBe(true);
  await app.page.getByRole('textbox', { name: 'Search' }).fill('Start');
  await expect.poll(() => follow.isChecked()).toBe(false);
});

test('each frame of a position opens its own method, and a spill leads to its live range', async () => {
  const app = await explore(['jdk25/escape.xml.gz', 'jdk25/spills.xml.gz'], 'c=1&p=2');
  await app.find('name=MulI');
  const frames = section(app, 'Java position').getByRole('button');
  await frames.last().click();
  await expect.poll(() => chosenRow(app, 'Inlining tree')).toBe('Demo::escape');
  await expect.poll(() => chosenRow(app, 'Bytecodes')).toContain('invokevirtual');
  await frames.first().click();
  await expect.poll(() => chosenRow(app, 'Inlining tree')).toContain('Point::dot');

  await app.visit(`${app.server.url}#c=2.1&p=69&select=69:869`);
  await app.click(/^lrg 93/);
  await expect.poll(() => heading(app)).toBe('Live range L93');
  await expect.poll(() => phaseTitle(app)).toBe('Fix up spills');
});
