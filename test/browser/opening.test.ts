import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { IS_FIREFOX } from '../../scripts/browser.ts';
import { startBuilt } from '../cli/built.ts';
import { sample } from '../dumps.ts';
import { scratch, xmlOf } from '../node/scratch.ts';
import {
  boxes,
  choose,
  chosenRow,
  drop,
  expectBoxes,
  explore,
  flat,
  heading,
  LARGE,
  phaseTitle,
  rows,
  section,
  status,
} from './explorer.ts';

test('opens a dump, steps through phases, sets the template and compares two phases', async () => {
  const app = await explore('jdk25/live-oops.xml.gz', 'p=1', LARGE);
  await expect.poll(() => rows(app, 'Compilations')).toEqual(['id:3 Demo.liveOops 1.4 MB']);
  await expect.poll(() => boxes(app)).toContain('20 SafePoint');

  await app.press(']');
  await expect.poll(() => phaseTitle(app)).toBe('After Parsing');
  await expectBoxes(app, ['56 LoadI'], ['20 SafePoint']);
  await expect.poll(() => chosenRow(app, 'Phases')).toBe('2 After Parsing −35 71');

  await app.press('d');
  await expect.poll(() => boxes(app)).toContain('20 SafePoint');
  await expect.poll(() => app.texts()).toContain('−');
  await expect
    .poll(async () => flat(await app.page.getByRole('list', { name: 'Legend' }).innerText()))
    .toBe('+ 0 added − 35 removed ⇄ 0 rewired ~ 0 changed');

  await app.press('d', 'End', 'l');
  await app.page.getByLabel('Node text', { exact: true }).fill('[idx] [name] [oopmap]');
  await app.settle();
  await app.find('13');
  await expect
    .poll(() => app.texts())
    .toContain('13 CallStaticJavaDirect OopMap {rbp=Oop [0]=Oop [8]=Oop off=44/0x2c}');
  await expect.poll(() => status(app)).toContain('100 nodes');
});

test('a click shows a node, its links lead on, and the selection stays from phase to phase', async () => {
  const app = await explore('jdk25/live-oops.xml.gz', 'p=2', LARGE);
  await app.clickText('56 LoadI');
  await expect.poll(() => heading(app)).toBe('56 LoadI');
  await expect.poll(async () => flat(await section(app, 'Properties').innerText())).toContain('category data');
  await section(app, 'Inputs').getByRole('button', { name: '55 AddP' }).click();
  await expect.poll(() => heading(app)).toBe('55 AddP');
  await section(app, /Users/).getByRole('button', { name: '56 LoadI' }).click();
  await app.press('End');
  await expect.poll(() => heading(app)).toBe('41 loadI');
});

test('the template completes names, takes lines, has presets and is remembered', async () => {
  const app = await explore('jdk25/live-oops.xml.gz', 'p=33', LARGE);
  const field = app.page.getByLabel('Node text', { exact: true });
  await field.click();
  await app.press('End', 'Enter');
  await app.page.keyboard.type('[oop');
  await expect.poll(() => rows(app, 'Properties of this phase')).toContain('oopmap');
  await app.press('Enter');
  await expect.poll(() => field.inputValue()).toBe('[idx] [name]\n[oopmap]');
  await expect.poll(() => app.texts()).toContain('OopMap {rbp=Oop [0]=Oop [8]=Oop off=44/0x2c}');

  await app.click('Presets for the node text');
  await app.click(/^Opcode only/, 'menuitem');
  await expect.poll(() => app.texts()).toContain('Start');
  await drop(app, 'fold.xml', xmlOf('jdk25/fold'));
  await expect.poll(() => rows(app, 'Compilations')).toEqual([expect.stringContaining('Demo.fold')]);
  await expect.poll(() => field.inputValue()).toBe('[name]');
});

test('with no file it opens a sample and says how to make a dump', async () => {
  const app = await explore([]);
  await expect.poll(() => status(app)).toContain('live-oops.xml.gz');
  await app.page.getByText('How to make a dump').click();
  await expect.poll(() => app.page.getByRole('dialog').innerText()).toMatch(/debug JVM[^]*PrintIdealGraphFile/);
});

test('a file that is no dump gets the message, and what was open stays open', async () => {
  const app = await explore('jdk25/fold.xml.gz');
  const path = scratch({ 'empty.xml': '', 'pom.xml': '<project></project>' });
  await choose(app, () => app.click('Open'), path('empty.xml'));
  await app.page
    .getByRole('alert')
    .getByText(/empty\.xml is not a graph dump: it is empty/)
    .waitFor();
  await drop(app, 'pom.xml', readFileSync(path('pom.xml')));
  await app.page
    .getByRole('alert')
    .getByText(/pom\.xml is not a graph dump/)
    .waitFor();
  await expect.poll(() => boxes(app)).toContain('3 Start');
});

test('per-thread files are one list, which filters and sorts by size', async () => {
  const app = await explore([], '', { viewport: { width: 1280, height: 1800 } });
  await choose(app, () => app.click('Open'), sample('jdk25/threads.xml.gz'), sample('jdk25/threads1.xml.gz'));
  const ids = async () => (await rows(app, 'Compilations')).map((row) => parseInt(row.slice('id:'.length)));
  await expect.poll(ids).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  await expect.poll(async () => (await rows(app, 'Compilations'))[0]).toContain('OSR');
  await app.click('Sort by size');
  await expect.poll(async () => (await ids()).slice(0, 3)).toEqual([3, 6, 4]);
  await app.page.getByLabel('Filter the compilations').fill('point::dot');
  await app.press('Enter');
  await expect.poll(ids).toEqual([12]);
  await expect.poll(() => app.page.getByRole('navigation').innerText()).toContain('Demo$Point.dot');
});

test('a cut file shows its warning and its incomplete phase', async () => {
  const app = await explore('derived/cut-mid-tag.xml');
  await app.press('End');
  await expect.poll(() => chosenRow(app, 'Phases')).toContain('incomplete');
  await app.page.getByText('The file has only a part of this phase.').waitFor();
  await app.click(/The file is cut short/);
  await expect.poll(() => app.page.getByRole('dialog').innerText()).toContain('cut-mid-tag.xml');
});

test('indexing can be cancelled, and what was found can be opened meanwhile', async () => {
  const copies = Buffer.concat(Array(4).fill(xmlOf('jdk25/saxpy')));
  const app = await explore('jdk25/fold.xml.gz');
  const { url } = await startBuilt(['--no-open', scratch({ 'many.xml': copies })('many.xml')]);
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await app.page.context().route('**/api/files/**', async (route) => {
    if (Number(/\d+/.exec(route.request().headers().range ?? '0')![0]) > copies.length / 2) await held;
    else await new Promise((resolve) => setTimeout(resolve, 100));
    await route.continue();
  });
  await app.visit(url);
  await expect.poll(() => boxes(app)).toContain('3 Start');
  await app.click('Cancel indexing');
  release();
  await app.click(/1 warning/);
  await expect.poll(() => app.page.getByRole('dialog').innerText()).toContain('was cancelled');
  await expect.poll(async () => (await rows(app, 'Compilations')).length).toBeLessThan(4);
  // While any route exists, Playwright turns off the cache of the whole Firefox.
  await app.page.context().unrouteAll({ behavior: 'ignoreErrors' });
});

// Only Chromium's own protocol can drag a folder in.
test.skipIf(IS_FIREFOX)('a dropped folder opens its dumps and passes over the rest', async () => {
  const app = await explore([], '', { viewport: { width: 1280, height: 1800 } });
  const folder = scratch({ 'a.xml': xmlOf('jdk25/fold'), 'a1.xml': xmlOf('jdk25/osr'), 'notes.txt': 'no dump' })();
  const session = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  await expect.poll(() => rows(app, 'Compilations')).toHaveLength(3);
});

test("a thread's empty file is passed over, and an opened dump can be explored after the command has stopped", async () => {
  const app = await explore([]);
  const path = scratch({ 'a.xml': xmlOf('jdk25/fold'), 'a1.xml': '' });
  await choose(app, () => app.click('Open'), path('a.xml'), path('a1.xml'));
  await expect.poll(() => boxes(app)).toContain('28 LShiftI');
  app.server.child.kill();
  await app.page.getByText('The idealscope command has stopped').waitFor();
  await app.press('Shift+T', ']');
  await expect.poll(() => phaseTitle(app)).toBe('Before Iter GVN');
});
