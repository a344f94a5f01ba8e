import { expect, test } from 'vitest';
import { Driver } from '../../scripts/drive.ts';
import { sample } from '../dumps.ts';
import { xmlOf } from '../node/scratch.ts';
import {
  boxes,
  choose,
  drop,
  expectBoxes,
  explore,
  heading,
  LARGE,
  newWindow,
  note,
  notes,
  phaseTitle,
  status,
} from './explorer.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';
const tabs = ({ page }: Driver) => page.getByRole('navigation').getByRole('listitem').allInnerTexts();
const canUndo = ({ page }: Driver) => page.getByRole('button', { name: 'Undo' }).isEnabled();
const urlHas = ({ page }: Driver, part: string) => expect.poll(() => page.url()).toContain(part);

test('a node is dragged, and colours and notes follow it through phases', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  const { x, y } = await app.placeOf('56 LoadI');
  await app.page.mouse.move(x, y);
  await app.page.mouse.down();
  await app.page.mouse.move(x + 60, y + 10);
  await app.page.mouse.up();
  await app.settle();
  await expect.poll(async () => (await app.placeOf('56 LoadI')).x).toBeCloseTo(x + 60, -0.5);

  await app.clickText('56 LoadI');
  await app.click('Colour green');
  await note(app, 'reads a.value');
  await app.press('End');
  await expect.poll(() => app.texts()).toContain('✎ reads a.value');
  await expect
    .poll(() => app.page.getByRole('button', { name: 'Colour green' }).getAttribute('aria-pressed'))
    .toBe('true');
});

test('the arrow keys walk edges', async () => {
  const app = await explore(LIVE_OOPS, 'p=2&raw=1');
  await app.find('30');
  await app.press('ArrowDown');
  await expect.poll(() => heading(app)).toMatch(/^3[12] CatchProj$/);
  const first = await heading(app);
  await app.press('ArrowRight');
  await expect.poll(() => heading(app)).toBe(first === '31 CatchProj' ? '32 CatchProj' : '31 CatchProj');
  await app.press('ArrowUp');
  await expect.poll(() => heading(app)).toBe('30 Catch');
});

test('undo has one step for each action, and none for what does nothing', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.clickText('56 LoadI');
  await app.press('a', '1', 'l', 'f');
  await app.click(/^2 After Parsing/, 'option');
  await expect.poll(() => canUndo(app)).toBe(false);

  await note(app, 'several letters');
  await app.press('x', ']');
  await app.press('Control+z');
  await expect.poll(() => phaseTitle(app)).toBe('After Parsing');
  await app.press('Control+z');
  await expect.poll(() => boxes(app)).toContain('3 Start');
  await app.press('Control+z');
  await expect.poll(() => notes(app)).toEqual([]);
  await expect.poll(() => canUndo(app)).toBe(false);
  await app.press('Control+y');
  await expect.poll(() => app.texts()).toContain('✎ several letters');
});

test('in a split view each action lands in the pane that was used last', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', { viewport: { width: 3600, height: 1800 } });
  await app.press('\\', 'End');
  await expect
    .poll(async () => [await phaseTitle(app, 0), await phaseTitle(app, 1)])
    .toEqual(['After Parsing', 'Final Code']);
  const right = await boxes(app, 1);
  await app.clickText('56 LoadI', { canvas: 0 });
  await app.press('x');
  await expectBoxes(app, ['56 LoadI'], ['3 Start'], 0);
  await expect.poll(() => boxes(app, 1)).toEqual(right);
  await app.page.getByRole('button', { name: 'Previous phase' }).nth(1).click();
  await app.settle();
  await expect
    .poll(async () => [await phaseTitle(app, 0), await phaseTitle(app, 1)])
    .toEqual(['After Parsing', 'After mach analysis']);
});

test('a graph can be closed while it is on view and being drawn', async () => {
  const app = await explore('jdk25/saxpy.xml.gz');
  await app.page.keyboard.press('End');
  await app.press('Shift+W');
  await app.page.getByText('Choose a compilation on the left.').waitFor();
  await app.press('x', ']', 'd', 'Control+z');
  await expect.poll(() => phaseTitle(app)).toBe('Final Code');
  await app.page.keyboard.press('Home');
  await drop(app, 'fold.xml', xmlOf('jdk25/fold'));
  await expect.poll(() => tabs(app)).toEqual(['Demo.fold · 18']);
  await expect.poll(() => boxes(app)).toContain('3 Start');
});

test('the URL holds the view, for Back and for another browser', async () => {
  const app = await explore(LIVE_OOPS, 'p=25&text=[idx] [name]!', LARGE);
  await app.find('56');
  await app.press('x', 'd', '2');
  await urlHas(app, 'view=blocks');
  const other = await newWindow(LARGE);
  await other.visit(app.page.url());
  await other.openPanel('Changes');
  await expect.poll(async () => (await other.texts()).sort()).toEqual((await app.texts()).sort());
  await expect.poll(() => other.texts()).toContain('56 LoadI!');

  await app.press(']');
  await urlHas(app, 'p=26');
  await app.page.goBack();
  await expect.poll(() => phaseTitle(app)).toBe('Optimize finished');
});

test('a dropped dump comes back after a reload, with its tabs, colours and notes', async () => {
  const app = await explore([], '', LARGE);
  await drop(app, 'mine.xml', xmlOf('jdk25/fold'));
  await expect.poll(() => tabs(app)).toEqual(['Demo.fold · 18']);
  await app.find('3');
  await note(app, 'kept');
  await app.press('Shift+T', ']');
  await urlHas(app, 'p=19');
  await app.page.reload();
  await expect.poll(() => tabs(app)).toEqual(['Demo.fold · 18', 'Demo.fold · 19']);
  await expect.poll(() => app.texts()).toContain('✎ kept');
  await expect.poll(() => status(app)).toContain('mine.xml');
});

test('tabs saved by IGV open as saved', async () => {
  const app = await explore('igv/live-oops.xml.gz');
  await app.page.getByText('4 extracted').waitFor();
  await expect.poll(() => tabs(app)).toHaveLength(1);
});

test('damaged storage is reported and copied aside, and the work goes on', async () => {
  const app = await explore(LIVE_OOPS);
  await app.press(']');
  await urlHas(app, 'p=3');
  await app.page.evaluate(() => {
    for (const key of [...Object.keys(localStorage), 'idealscope.settings'])
      localStorage.setItem(key, '{"version":1,"theme":7');
  });
  await app.page.reload();
  await expect
    .poll(() => app.page.getByRole('alert').allInnerTexts())
    .toEqual([
      expect.stringContaining('settings and filter scripts are damaged'),
      expect.stringContaining('tabs of this dump are damaged'),
    ]);
  const copies = await app.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('unreadable')));
  expect(copies).toHaveLength(2);
  await expect.poll(() => phaseTitle(app)).toBe('Before Iter GVN');
});

test("two windows on one dump keep each other's notes", async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.press(']');
  const other = new Driver(await app.page.context().newPage());
  await other.visit(app.page.url());
  await other.find('56');
  await note(other, 'from the second');
  await app.page.bringToFront();
  await expect.poll(() => app.texts()).toContain('✎ from the second');
  await app.press('Control+z');
  await expect.poll(() => phaseTitle(app)).toBe('After Parsing');
  await expect.poll(() => app.texts()).toContain('✎ from the second');
});

test('the sizes of the panels are remembered', async () => {
  const app = await explore(LIVE_OOPS);
  const width = async () => (await app.canvases.boundingBox())!.width;
  const before = await width();
  await app.page.getByRole('separator').nth(1).focus();
  await app.press('ArrowRight');
  await app.page.reload();
  await expect.poll(width).toBeCloseTo(before - 122, -1);
});

test('Back leads out of a link that was typed', async () => {
  const app = await explore(LIVE_OOPS, 'p=2');
  await urlHas(app, 'v=1');
  await app.visit(`${app.server.url}#p=5`);
  await urlHas(app, 'v=1&c=1&p=5');
  await app.page.goBack();
  await expect.poll(() => phaseTitle(app)).toBe('After Parsing');
});

test('a note made while comparing with another run is there after a reload, and so is that run', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await choose(app, () => app.command('another run'), sample('jdk25/socket.xml.gz'));
  await urlHas(app, 'other=2.1');
  await app.find('56');
  await note(app, 'kept');
  await urlHas(app, 'select=');
  await app.page.reload();
  await app.page.getByRole('list', { name: 'Legend' }).waitFor();
  await expect.poll(() => status(app)).toContain('and 1 more');
  await expect.poll(() => app.texts()).toContain('✎ kept');
});

test('Back after adding a run keeps the files that were opened in the page, and so does a reload', async () => {
  const app = await explore([]);
  await drop(app, 'mine.xml', xmlOf('jdk25/fold'));
  await urlHas(app, 'dump=mine.xml');
  await choose(app, () => app.command('another run'), sample('jdk25/fold.xml.gz'));
  await urlHas(app, 'other=2.1');
  await app.page.reload();
  await app.page.getByText('The runs do not diverge.').waitFor();
  await app.page.goBack();
  await expect.poll(() => app.page.getByRole('group', { name: 'Comparison' }).count()).toBe(0);
  await expect.poll(() => status(app)).toContain('mine.xml and 1 more');
});
