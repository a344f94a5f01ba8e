import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { chosenRow, drop, explore, flat, heading, LARGE, phaseTitle, rows, section, status } from './explorer.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

test('a phase with no maps offers the one that has them, whose slots link to their values and back', async () => {
  const app = await explore(LIVE_OOPS, '', LARGE);
  await app.openPanel('Maps');
  await app.click('Go to Final Code');
  await expect
    .poll(async () => (await rows(app, 'Safepoints'))[0])
    .toMatch(/^0x2c 13 CallStaticJavaDirect Demo::liveOops .* rbp, \[0\], \[8\]$/);
  await app.click(/^0x2c/, 'option');
  const map = section(app, 'OOP map');
  await expect
    .poll(async () => flat(await map.getByRole('row').nth(1).innerText()))
    .toBe('rbp oop 98 DefinitionSpillCopy copy of 20 MachProj');
  await expect.poll(() => app.texts()).toEqual(expect.arrayContaining(['rbp', '[0]', '[8]']));
  await map.getByRole('button', { name: '98 DefinitionSpillCopy' }).click();
  await app.inspector.getByText('id:217').waitFor();
  await expect
    .poll(async () => flat(await section(app, 'In the OOP maps of').innerText()))
    .toContain('13 CallStaticJavaDirect rbp');
});

test('live ranges and blocks are selectable, with their properties and pressure', async () => {
  const app = await explore('jdk25/spills.xml.gz', 'p=57&view=cfg&fold=', LARGE);
  await app.find('B5');
  await app.press('0');
  const { x, y, text } = (await app.painted()).find((one) => one.text === 'B5')!;
  await app.clickText(text);
  await expect.poll(() => app.inspector.innerText()).toMatch(/Block B5[^]*pressure/);
  const range = (await app.painted()).find((one) => /^L\d+$/.test(one.text) && one.x > x && Math.abs(one.y - y) < 8)!;
  await app.page.mouse.click(range.x, range.y + 12);
  await expect.poll(() => heading(app)).toBe(`Live range ${range.text}`);
  await expect.poll(() => section(app, 'Properties').innerText()).toContain('mask');
});

test('spills are listed with the hottest first', async () => {
  const app = await explore('jdk25/spills.xml.gz', 'view=cfg');
  await app.openPanel('Spills');
  await app.click('Go to Final Code');
  await expect.poll(async () => (await rows(app, 'Spill copies'))[0]).toBe('0.25 B5 store RAX → rsp + #40 L93 239');
  await app.click(/239$/, 'option');
  await expect.poll(async () => (await app.texts()).join()).toContain('239 = DefinitionSpillCopy');
});

test('bytecodes and source lines select their nodes, and a node its instruction', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', { ...LARGE, args: ['--source', sample('java')] });
  await app.openPanel('Code');
  await app.clickText('56 LoadI');
  await expect.poll(() => chosenRow(app, 'Bytecodes')).toMatch(/^4 \w*getfield/);
  await app.click(/^8 invokestatic/, 'option');
  await expect.poll(() => app.inspector.innerText()).toContain('bci:8');
  await app.click('Source');
  await app.clickText('56 LoadI');
  await expect.poll(() => chosenRow(app, 'Source')).toContain('20 int sum = a.value;');
  await app.click(/^22 return sum/, 'option');
  await expect.poll(() => app.inspector.innerText()).toContain('line 22');
});

test('an inlined call selects its nodes, and a dropped file gives the source', async () => {
  const app = await explore('jdk25/escape.xml.gz', 'p=41', LARGE);
  await app.openPanel('Code');
  await app.click(/Point::dot/, 'option');
  await expect.poll(() => status(app)).toMatch(/\d+ selected/);
  await app.click('Source');
  await app.page.getByText('Drop Demo.java here').waitFor();
  await drop(app, 'Demo.java', readFileSync(sample('java/Demo.java')));
  await expect.poll(() => chosenRow(app, 'Source')).toMatch(/x \* \w+\.x/);
});

test('text from a dump stays text', async () => {
  const app = await explore('jdk25/text.xml', 'text=[dump_spec]', LARGE);
  await app.openPanel('Code');
  await expect.poll(async () => (await rows(app, 'Inlining tree')).join()).toContain('größe');
  await expect
    .poll(async () => (await rows(app, 'Bytecodes')).join())
    .toContain('<img src=x onerror=alert(1)></script>');
  await expect.poll(() => app.page.locator('img').count()).toBe(0);
});

test('problems are listed at their first phase, and marked on their nodes', async () => {
  const app = await explore('derived/broken-graphs.xml', '', LARGE);
  await app.openPanel('Check');
  await app.click(/Phi has no region/, 'option');
  await expect.poll(() => phaseTitle(app)).toBe('Phi without region');
  await app.inspector.getByText('Phi has no region').waitFor();
  await expect.poll(() => app.texts()).toContain('!');
});
