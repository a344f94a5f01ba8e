import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';
import type { Browser } from 'playwright-core';

const COMMANDS = ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser', 'chrome'];

const APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe',
];

// The browser's own traffic is switched off, so that a test sees only what the page asks for.
const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** With `IDEALSCOPE_BROWSER=firefox`, the browser tests run in Firefox. */
export const IS_FIREFOX = process.env.IDEALSCOPE_BROWSER === 'firefox';

function onPath(commands: readonly string[]): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return commands.flatMap((command) => folders.map((folder) => join(folder, command)));
}

/** The Firefox that `FIREFOX_BIN` names, else one that is installed. */
export function findFirefox(): string | undefined {
  const application = '/Applications/Firefox.app/Contents/MacOS/firefox';
  return [process.env.FIREFOX_BIN ?? '', ...onPath(['firefox-esr', 'firefox']), application].find(existsSync);
}

/** The Chrome or Chromium that `CHROME_BIN` names, else one that is installed, else Playwright's. */
export function findBrowser(): string | undefined {
  return [process.env.CHROME_BIN ?? '', ...onPath(COMMANDS), ...APPLICATIONS, chromium.executablePath()].find(
    existsSync,
  );
}

/** A headless browser for tests, the bench and screenshots. Firefox saves its downloads in `downloadsPath`. */
export function launchBrowser(downloadsPath?: string): Promise<Browser> {
  if (IS_FIREFOX) {
    // This channel drives an ordinary Firefox through WebDriver BiDi, which cannot emulate a media query. Playwright
    // is held at 1.64, since later versions need a command for that, and Firefox ESR lacks it.
    const firefoxUserPrefs = { 'ui.prefersReducedMotion': 1, 'dom.events.testing.asyncClipboard': true };
    return firefox.launch({ channel: 'moz-firefox', executablePath: findFirefox(), firefoxUserPrefs, downloadsPath });
  }
  const executablePath = findBrowser();
  if (!executablePath) throw new Error('No Chrome or Chromium was found. Get one with: npx tsx scripts/get-browser.ts');
  return chromium.launch({ executablePath, args: FLAGS });
}
