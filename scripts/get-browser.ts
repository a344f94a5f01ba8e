// Makes sure that the browser tests have a browser. They are never skipped.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findBrowser, findFirefox, IS_FIREFOX } from './browser.ts';

function run(command: string): void {
  spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

/** Ubuntu does not count: its package only points to a snap. */
function isRootOnDebian(): boolean {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return process.getuid?.() === 0 && /^ID="?debian"?$/m.test(release);
}

const { name, debianPackage, variable, find } = IS_FIREFOX
  ? { name: 'Firefox', debianPackage: 'firefox-esr', variable: 'FIREFOX_BIN', find: findFirefox }
  : { name: 'Chrome or Chromium', debianPackage: 'chromium', variable: 'CHROME_BIN', find: findBrowser };

if (!find() && isRootOnDebian()) {
  console.log(`No ${name} was found. Installing Debian's ${debianPackage} package for the browser tests.`);
  run(`apt-get update -qq; apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 ${debianPackage}`);
}
if (!find() && !IS_FIREFOX) {
  console.log(`No ${name} was found. Downloading Playwright's Chromium for the browser tests.`);
  run('npx playwright-core install chromium --no-shell');
}

const browser = find();
if (browser) {
  console.log(`The browser tests use ${browser}`);
} else {
  console.error(`The browser tests need ${name}. Install it, or set ${variable} to its path.`);
  process.exitCode = 1;
}
