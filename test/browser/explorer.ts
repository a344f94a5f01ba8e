import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { IS_FIREFOX, launchBrowser } from '../../scripts/browser.ts';
import { Driver } from '../../scripts/drive.ts';
import { startBuilt } from '../cli/built.ts';
import { SLOWDOWN } from '../timeouts.ts';
import { sample } from '../dumps.ts';

let browser: Browser;
let downloads: string;
beforeAll(async () => {
  downloads = mkdtempSync(join(tmpdir(), 'idealscope-downloads-'));
  browser = await launchBrowser(downloads);
});
afterAll(async () => {
  await browser.close();
  rmSync(downloads, { recursive: true, force: true });
});

/** A window of its own, in which any error fails the test. */
export async function newWindow(options?: BrowserContextOptions) {
  const driver = await Driver.open(browser, options);
  driver.page.setDefaultTimeout(20_000 * SLOWDOWN);
  onTestFinished(async () => {
    const errors = driver.errors.filter((error) => !error.startsWith('Failed to load resource'));
    await driver.page.context().close();
    expect(errors).toEqual([]);
  });
  return driver;
}

/** The built explorer on some samples, at the view that a link's parameters describe. */
export async function explore(
  names: string | string[],
  link = '',
  options: BrowserContextOptions & { args?: string[] } = {},
) {
  const { args = [], ...rest } = options;
  const [server, driver] = await Promise.all([
    startBuilt(['--no-open', ...[names].flat().map((name) => (name.startsWith('/') ? name : sample(name))), ...args]),
    newWindow(rest),
  ]);
  await driver.visit(server.url + (link && `#${link}`));
  return Object.assign(driver, { server });
}

/** A window in which any small graph fits, so that all of its text is painted. */
export const LARGE = { viewport: { width: 2600, height: 1800 } };

export const heading = ({ inspector }: Driver) => inspector.getByRole('heading').first().innerText();
export const status = ({ page }: Driver) => page.getByRole('contentinfo').innerText();
export const phaseTitle = ({ page }: Driver, pane = 0) =>
  page
    .getByRole('region', { name: /^Graph of tab/ })
    .nth(pane)
    .getByRole('heading')
    .innerText();
export const section = ({ inspector }: Driver, title: string | RegExp) => inspector.getByRole('group', { name: title });
export const rows = async ({ page }: Driver, list: string) =>
  (await page.getByRole('listbox', { name: list, exact: true }).getByRole('option').allInnerTexts()).map(flat);
export const chosenRow = async ({ page }: Driver, list: string) =>
  flat(
    await page.getByRole('listbox', { name: list, exact: true }).getByRole('option', { selected: true }).innerText(),
  );
export const flat = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The labels of the boxes on view, such as `13 AddI`. */
export const boxes = async (driver: Driver, canvas = 0) =>
  (await driver.texts(canvas)).filter((text) => /^\d+ \w+$/.test(text)).sort();

/** Waits for a picture that has all the boxes of `shown` and none of `hidden`. A blank canvas does not pass. */
export async function expectBoxes(driver: Driver, shown: [string, ...string[]], hidden: string[], canvas = 0) {
  const named = [...shown, ...hidden];
  await expect
    .poll(async () => (await boxes(driver, canvas)).filter((label) => named.includes(label)))
    .toEqual(shown.toSorted());
}

/** The notes on view, without their pencils, once a picture has been painted. */
export async function notes(driver: Driver) {
  const texts = await driver.texts();
  return texts.length === 0 ? undefined : texts.filter((text) => text.startsWith('✎ ')).map((text) => text.slice(2));
}

export async function choose({ page }: Driver, open: () => Promise<unknown>, ...files: string[]) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
  await chooser.setFiles(files);
}

/** Moves the file that `start` makes the browser download to `path`, and gives the name under which it was offered. */
export async function downloadTo({ page }: Driver, start: () => Promise<unknown>, path: string) {
  if (!IS_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent('download'), start()]);
    await file.saveAs(path);
    return file.suggestedFilename();
  }
  // Playwright hears of no download in Firefox. There a file is empty until its `.part` takes its place.
  await start();
  const finished = () =>
    readdirSync(downloads).filter((name) => !name.endsWith('.part') && statSync(join(downloads, name)).size > 0);
  await expect.poll(finished).toHaveLength(1);
  const [name] = finished();
  renameSync(join(downloads, name), path);
  return name;
}

export async function download(driver: Driver, start: () => Promise<unknown>, path: string) {
  await downloadTo(driver, start, path);
  return readFileSync(path);
}

/** Replaces the text in the script editor. Playwright's `fill` leaves blank lines there in Firefox. */
export async function writeScript({ page }: Driver, source: string) {
  const editor = page.getByRole('textbox', { name: 'Script' });
  await editor.press('ControlOrMeta+a');
  await editor.press('Delete');
  await page.keyboard.insertText(source);
}

export async function drop({ page }: Driver, name: string, bytes: Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (unit) => unit.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString('base64')],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

export async function note(app: Driver, text: string) {
  await app.press('n');
  await app.page.keyboard.type(text);
  await app.press('Enter');
}
