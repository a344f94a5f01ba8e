import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { IS_FIREFOX } from '../../scripts/browser.ts';
import type { Driver } from '../../scripts/drive.ts';
import { runBuilt } from '../cli/built.ts';
import { sample } from '../dumps.ts';
import { scratch } from '../node/scratch.ts';
import { download, expectBoxes, explore, LARGE, newWindow, note, notes, phaseTitle, rows } from './explorer.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

test('exports the picture on view, and copies it or the selected nodes', async () => {
  const link = 'p=25&from=auto&only=25:56&select=25:56&text=[name]/[idx]';
  const app = await explore(LIVE_OOPS, link, { permissions: ['clipboard-read', 'clipboard-write'] });
  const path = scratch();
  const exported = async (format: string) => {
    await app.click('Export');
    return (await download(app, () => app.click(`Export as ${format}`, 'menuitem'), path(format))).toString('latin1');
  };
  const svg = await exported('SVG');
  expect(svg).toMatch(/>LoadI\/56<[^]*>rewired</);
  expect(svg).not.toContain('Start/3');
  expect(await exported('DOT')).toMatch(/^digraph[^]*LoadI\/56/);
  expect(await exported('PDF')).toMatch(/^%PDF[^]*DejaVuSansMono/);
  expect(await exported('PNG')).toMatch(/^.PNG/);
  await app.press('v');
  expect((await exported('SVG')).match(/>LoadI\/56</g)).toHaveLength(2);

  await app.press('Control+c');
  await expect
    .poll(() => app.page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^ +56 +LoadI +=== 44 27 55/);
  // The clipboard of a headless Firefox holds no pictures.
  if (IS_FIREFOX) return;
  await app.command('copy the picture');
  await expect
    .poll(() => app.page.evaluate(async () => (await navigator.clipboard.read())[0].types))
    .toEqual(['image/png']);
});

async function save(app: Driver, format: string, path: string, phases?: string[]) {
  await app.press('Control+s');
  if (phases) await app.page.getByLabel('Phases of the one on view').selectOption(phases);
  await app.page.getByLabel('Format').selectOption(format);
  await download(app, () => app.click('Save'), path);
}

async function annotated() {
  const app = await explore(LIVE_OOPS, 'p=3', LARGE);
  await app.find('56');
  await note(app, '<b>&"why"');
  await app.press('c', 'Shift+T', 'x', 'End');
  return app;
}

async function expectAnnotations(app: Driver, tabs: string[]) {
  await expect.poll(() => app.page.getByRole('navigation').getByRole('listitem').allInnerTexts()).toEqual(tabs);
  await expect.poll(() => app.texts()).toContain('✎ <b>&"why"');
  await expect.poll(() => phaseTitle(app)).toBe('Final Code');
  await expectBoxes(app, ['41 loadI'], ['16 Start']);
}

test.each(['xml', 'xml.gz', 'igv'])(
  'Save as %s keeps tabs, colours and notes, though their phase is left out',
  async (format) => {
    const path = scratch()(`saved.${format}`);
    await save(await annotated(), format, path, ['2', '27', '33']);
    await expectAnnotations(await explore(path, '', LARGE), ['Demo.liveOops · 1', 'Demo.liveOops · 3']);

    const fewer = `${path}.xml`;
    expect(runBuilt('extract', path, '-p', '2', '-p', '3', '-o', fewer).status).toBe(0);
    await expectAnnotations(await explore(fewer, '', LARGE), ['Demo.liveOops · 1', 'Demo.liveOops · 2']);
  },
);

async function openFromDisk(path: string) {
  const app = await newWindow({ ...LARGE, offline: true });
  const requests: string[] = [];
  app.page.context().on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await app.visit(pathToFileURL(path).href);
  return Object.assign(app, { requests });
}

test('a saved page opens from disk at the saved view, asks for nothing, and can save again', async () => {
  const path = scratch();
  await save(await annotated(), 'html', path('bug.html'));
  expect(statSync(path('bug.html')).size).toBeLessThan(3e6);
  const app = await openFromDisk(path('bug.html'));
  await expectAnnotations(app, ['Demo.liveOops · 3', 'Demo.liveOops · 33']);
  await app.press('a', '3');
  await expect.poll(async () => (await app.texts()).join()).toContain('13 CallStaticJavaDirect');
  await app.command('write a filter script');
  await app.click('Save and run');
  await app.press('Escape');
  expect((await download(app, () => app.command('export as pdf'), path('x.pdf'))).toString()).toMatch(/^%PDF/);
  await expect.poll(() => app.page.getByRole('alert').count()).toBe(0);
  // Firefox reports no request for a file on disk.
  expect(app.requests).toEqual(IS_FIREFOX ? [] : [pathToFileURL(path('bug.html')).href]);

  await save(app, 'html', path('again.html'), ['33']);
  expect(await phaseTitle(await openFromDisk(path('again.html')))).toBe('Final Code');
});

test("the command's page opens at the given view, and its text stays text", async () => {
  const page = scratch()('text.html');
  runBuilt('extract', sample('jdk25/text.xml'), '-o', page, '--open-at', 'p=3');
  const app = await openFromDisk(page);
  await expect.poll(() => phaseTitle(app)).toBe('Final Code');
  await app.openPanel('Code');
  await expect.poll(async () => (await rows(app, 'Bytecodes')).join()).toContain('onerror=alert(1)></script>');
});

test('two saved files that are joined keep their own tabs and notes', async () => {
  const path = scratch();
  for (const name of ['fold', 'live-oops']) {
    const app = await explore(`jdk25/${name}.xml.gz`);
    await app.find('3');
    await note(app, name);
    await save(app, 'xml', path(`${name}.xml`));
  }
  runBuilt('extract', path('fold.xml'), path('live-oops.xml'), '-o', path('both.xml'));
  const app = await explore(path('both.xml'), '', LARGE);
  await expect.poll(() => notes(app)).toEqual(['fold']);
  await app.press('.');
  await expect.poll(() => notes(app)).toEqual(['live-oops']);
});
