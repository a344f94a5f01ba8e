// Installs the package as its users do, from `npm pack` and from a git URL, and tries what each gets.
// It needs the registry, so it is no part of `npm test`. The git URL has what is committed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launchBrowser } from './browser.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SAMPLE = join(ROOT, 'samples/jdk25/live-oops.xml.gz');
const COMMAND = 'node_modules/.bin/idealscope';

const LIBRARY_USER = `
import { openDump } from 'idealscope';
const dump = await openDump(${JSON.stringify(SAMPLE)});
const name: string | null = dump.compilations[0].name;
// @ts-expect-error With no real types this would pass.
dump.nothing;
console.log(name);
`;

function run(folder: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function tryCommand(folder: string): void {
  assert.match(run(folder, COMMAND, 'list', SAMPLE), /Demo\.liveOops/);
  // Each of these needs a file or a package of its own.
  for (const [output, ...options] of [['a.png'], ['a.pdf'], ['a.svg', '--engine', 'elk']]) {
    run(folder, COMMAND, 'render', SAMPLE, '-o', output, ...options);
    assert.ok(statSync(join(folder, output)).size > 1000, output);
  }
  run(folder, COMMAND, 'extract', SAMPLE, '-o', 'page.html');
}

function tryLibrary(folder: string): void {
  writeFileSync(join(folder, 'user.ts'), LIBRARY_USER);
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  run(folder, process.execPath, tsc, '--strict', '--module', 'nodenext', '--target', 'es2023', 'user.ts');
  assert.match(run(folder, process.execPath, 'user.js'), /Demo\.liveOops/);
}

async function tryExplorer(folder: string): Promise<void> {
  const args = [SAMPLE, '--no-open', '--no-listen', '--port', '0'];
  const browser = await launchBrowser();
  const server = spawn(COMMAND, args, { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(createInterface(server.stdout), 'line', { signal: AbortSignal.timeout(30_000) });
    for (const url of [/http:\S+/.exec(line)?.[0] ?? line, pathToFileURL(join(folder, 'page.html')).href]) {
      const page = await browser.newPage();
      await page.goto(url);
      await page.getByRole('application', { name: 'The graph of After Parsing' }).waitFor();
    }
  } finally {
    server.kill();
    await browser.close();
  }
}

async function tryInstalled(folder: string, origin: string): Promise<void> {
  console.log(`Installing ${origin}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run(folder, 'npm', 'install', '--engine-strict', '--no-audit', '--no-fund', origin);
  tryCommand(folder);
  tryLibrary(folder);
  await tryExplorer(folder);
}

const scratch = mkdtempSync(join(tmpdir(), 'idealscope-package-'));
try {
  run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', scratch);
  await tryInstalled(join(scratch, 'from-pack'), join(scratch, readdirSync(scratch)[0]));
  await tryInstalled(join(scratch, 'from-git'), `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`);
  console.log('The command, the library and the explorer work from both.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
