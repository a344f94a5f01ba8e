import { expect, test } from 'vitest';
import type { Driver } from '../../scripts/drive.ts';
import { sample } from '../dumps.ts';
import {
  boxes,
  choose,
  chosenRow,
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

const SAXPY = 'jdk25/saxpy.xml.gz';
const legend = async ({ page }: Driver) => flat(await page.getByRole('list', { name: 'Legend' }).innerText());

test('the list of phases counts changes, hides and skips those with none, and links titles', async () => {
  const app = await explore(SAXPY, 'p=4');
  await expect.poll(() => chosenRow(app, 'Phases')).toBe('4 After Iter GVN +3 −20 ⇄14 126');
  await expect.poll(async () => (await rows(app, 'Phases')).find((row) => row.startsWith('15 '))).toMatch(/131$/);
  await app.openPanel('Phase');
  await expect.poll(() => app.page.getByRole('tabpanel').innerText()).toContain('PhaseIterGVN::optimize');
  await app.page.locator('[data-focus=graph]').focus();
  await app.press('}');
  await expect.poll(() => chosenRow(app, 'Phases')).toMatch(/^10 /);
  await app.click('Hide or show the phases that change nothing');
  await expect
    .poll(async () => (await rows(app, 'Phases')).slice(0, 4).map((row) => parseInt(row)))
    .toEqual([1, 2, 4, 10]);
  await app.page.getByRole('listbox', { name: 'Phases' }).getByTitle('Go to 600 CountedLoop').first().click();
  await expect.poll(() => heading(app)).toBe('600 CountedLoop');
  await expect.poll(() => phaseTitle(app)).toBe('After Loop Unrolling: 600 CountedLoop');
});

test('any two phases are compared, and the keyboard walks the changes', async () => {
  const app = await explore(SAXPY, 'p=2');
  await app.page.getByRole('option', { name: /^4 After Iter GVN/ }).click({ modifiers: ['Shift'] });
  await app.settle();
  await expect.poll(() => legend(app)).toBe('+ 3 added − 20 removed ⇄ 14 rewired ~ 0 changed');
  await expect.poll(async () => (await rows(app, 'Changes'))[0]).toMatch(/^Phi /);
  await app.page.getByRole('listbox', { name: 'Changes' }).focus();
  await app.press('ArrowDown');
  await expect.poll(() => heading(app)).toBe('107 Phi');
  await expect.poll(async () => flat(await section(app, 'Inputs').innerText())).toContain('2 103 Phi → 23 ConI');
  await app.press('ArrowDown');
  await expect.poll(() => heading(app)).toBe('215 Phi');
});

test('old and new values have their words marked, and bookkeeping comes on request', async () => {
  const app = await explore('jdk25/live-oops.xml.gz', 'p=27&from=auto&select=27:24');
  const changed = section(app, 'Changed properties');
  await expect.poll(() => changed.locator('ins mark').allInnerTexts()).toContain('CallStaticJavaDirect');
  await expect.poll(() => changed.locator('del mark').allInnerTexts()).toContain('CallStaticJava');
  const names = () => changed.locator('dt').allInnerTexts();
  await expect.poll(async () => (await names()).filter((name) => ['name', 'idx'].includes(name))).toEqual(['name']);
  await app.click('Bookkeeping');
  await expect.poll(names).toContain('idx');
});

test('side by side, pan and selection are linked, in every view', async () => {
  const app = await explore('jdk25/live-oops.xml.gz', 'p=2&from=auto&side=1', {
    viewport: { width: 4600, height: 1800 },
  });
  await app.press('f');
  await expect.poll(() => boxes(app, 0)).toContain('20 SafePoint');
  await expectBoxes(app, ['56 LoadI'], ['20 SafePoint'], 1);
  await app.clickText('56 LoadI', { canvas: 0 });
  await expect.poll(() => heading(app)).toBe('56 LoadI');
  const heights = async () => [(await app.placeOf('56 LoadI', 0)).y, (await app.placeOf('56 LoadI', 1)).y];
  const before = await heights();
  await app.press('Shift+ArrowDown');
  await expect.poll(heights).toEqual(before.map((y) => expect.closeTo(y - 120, 0)));
  for (const [key, text] of [
    ['2', '56 LoadI'],
    ['3', '56 = LoadI'],
  ]) {
    await app.press(key);
    for (const side of [0, 1]) await expect.poll(async () => (await app.texts(side)).join()).toContain(text);
  }
});

test('only the changes and their neighbours', async () => {
  const app = await explore(SAXPY, 'p=10&from=auto&changes=1');
  const shown = Number(/(\d+) box/.exec(await status(app))![1]);
  expect(shown).toBeLessThan(15);
  await app.press(']');
  await app.page.getByText('Nothing changed.').waitFor();
});

test('the selection follows a replaced node, and the history leads back', async () => {
  const app = await explore(SAXPY, 'p=58&select=58:193&fold=');
  await app.press(']');
  await expect.poll(() => heading(app)).toMatch(/StoreVector$/);
  await expect
    .poll(async () => flat(await app.inspector.innerText()))
    .toContain('190 StoreF was replaced by this node');

  await app.press('End');
  await app.find('id:1223');
  await expect.poll(() => heading(app)).toMatch(/vmulF_mem$/);
  await section(app, 'History')
    .getByRole('button', { name: /^59 AutoVectorization/ })
    .click();
  await expect.poll(() => heading(app)).toMatch(/MulVF$/);
});

test('in JDK 11 the selection does not pass to another node with the same id', async () => {
  const app = await explore('jdk11/saxpy.xml.gz', 'p=29&select=29:8');
  await expect.poll(() => heading(app)).toBe('8 Parm');
  await app.press(']');
  await expect.poll(() => heading(app)).toMatch(/^\d+ MachProj$/);
});

test('another run is paired, and its first divergence opens in one click', async () => {
  const app = await explore(SAXPY);
  await choose(app, () => app.command('another run'), sample('jdk25/saxpy-again.xml.gz'));
  await app.page.getByText('The runs do not diverge.').waitFor();
  await choose(app, () => app.command('another run'), sample('jdk25/saxpy-scalar.xml.gz'));
  await app.click('First divergence: phase 55');
  await expect.poll(() => phaseTitle(app)).toContain('AutoVectorization 1');
  await expect.poll(() => chosenRow(app, 'Phases')).toContain('only here');
  await app.page.getByText('other run: -XX:-UseSuperWord').waitFor();
  await app.press('End');
  await expect.poll(() => legend(app)).toContain('+ 121 added − 38 removed');
});

test('different methods get a plain answer', async () => {
  const app = await explore(['jdk25/fold.xml.gz', 'jdk25/live-oops.xml.gz'], 'c=1&p=2&from=auto&other=2.1', LARGE);
  await app.page.getByText('These are different methods.').waitFor();
  await expect.poll(() => boxes(app)).toContain('56 LoadI');
});

test('side by side, a node that is gone to lines up in both halves', async () => {
  const app = await explore('jdk25/escape.xml.gz', 'p=42&from=auto&side=1');
  await app.find('name=Return');
  const label = await heading(app);
  const [before, after] = [await app.placeOf(label, 0), await app.placeOf(label, 1)];
  expect([after.x - before.x, after.y - before.y]).toEqual([
    expect.closeTo((await app.canvases.first().boundingBox())!.width, 0),
    expect.closeTo(0, 0),
  ]);
});

test('the first phase has no previous one to differ from', async () => {
  const app = await explore(SAXPY, 'from=auto');
  await app.page.getByText('No phase precedes the first.').waitFor();
  await app.page.getByLabel('Phase to compare with').focus();
  await app.press(']');
  await expect.poll(() => legend(app)).toContain('− 59 removed');
});
