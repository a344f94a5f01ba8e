import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openDump } from '../../src/node/open-dump.ts';
import { startExplorer } from '../../src/node/server/explorer.ts';
import { writeAtomically } from '../../src/node/write-file.ts';
import { CLI } from '../cli/built.ts';
import { dumpOf } from '../read/reading.ts';
import { scratch } from './scratch.ts';

const DUMP = dumpOf('');

async function listing(given: string) {
  const { compilations, warnings, close } = await openDump(given);
  await close();
  return { files: compilations.map(({ file }) => file), warnings: warnings.map(({ message }) => message) };
}

/** The names of the files that a server offers now. */
async function offeredAt(url: string) {
  const reader = (await fetch(`${url}api/events`)).body!.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  while (!/^data:.*\n/m.test(text)) text += (await reader.read()).value;
  await reader.cancel();
  return JSON.parse(/^data:(.*)/m.exec(text)![1]).files.map(({ name }: { name: string }) => name);
}

const withDescriptors = (most: number, ...args: string[]) => [
  '-c',
  `ulimit -n ${most}; exec "$@"`,
  'sh',
  process.execPath,
  CLI,
  ...args,
];

test('a file that cannot be unpacked does not block its folder', async () => {
  const nested = [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), Buffer.from('Hello'));
  const path = scratch({ 'a.xml': DUMP, 'nested.gz': nested });
  const warnings = [expect.stringMatching(/^Cannot read .*nested\.gz.*It is left out\.$/)];
  expect(await listing(path())).toEqual({ files: [path('a.xml')], warnings });
});

test('an empty folder is watched until a dump appears in it', async () => {
  const path = scratch();
  const explorer = await startExplorer({ files: [path()], site: path(), port: 0, onNotice: () => {} });
  onTestFinished(() => explorer.close());
  writeFileSync(path('a.xml'), DUMP);
  await expect.poll(() => offeredAt(explorer.url), { timeout: 5000 }).toEqual([path('a.xml')]);
});

test('a read-only file is not replaced', async () => {
  const path = scratch({ 'out.xml': 'old' });
  chmodSync(path('out.xml'), 0o444);
  await expect(writeAtomically(path('out.xml'), 'new', [])).rejects.toThrow('is read-only, and is not replaced');
  expect(readFileSync(path('out.xml'), 'utf8')).toBe('old');
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test.skipIf(process.getuid?.() === 0)('a file that may not be read does not block its folder', async () => {
    const path = scratch({ 'a.xml': DUMP, secret: 'Hello' });
    chmodSync(path('secret'), 0);
    const warnings = [`Cannot read ${path('secret')}: permission is denied. It is left out.`];
    expect(await listing(path())).toEqual({ files: [path('a.xml')], warnings });
  });

  test('a dump with a Latin-1 name is read, in its folder and as an argument', async () => {
    const path = scratch();
    const name = Buffer.from(path('größe.xml'), 'latin1');
    writeFileSync(name, DUMP);
    for (const given of [path(), name.toString()]) expect((await listing(given)).files).toEqual([path('größe.xml')]);
  });

  test('a dump and a link to it are listed once, under the name of the file', async () => {
    const path = scratch({ 'dump.xml': DUMP });
    symlinkSync('dump.xml', path('a.xml'));
    expect((await listing(path())).files).toEqual([path('dump.xml')]);
  });

  test('a dangling link is written through, and stays a link', async () => {
    const path = scratch();
    symlinkSync('real.xml', path('link.xml'));
    await writeAtomically(path('link.xml'), 'new', []);
    expect([lstatSync(path('link.xml')).isSymbolicLink(), readFileSync(path('real.xml'), 'utf8')]).toEqual([
      true,
      'new',
    ]);
  });

  test.runIf(existsSync('/dev/full'))('a full disk behind standard output is named as such', () => {
    const args = ['-c', 'exec "$@" > /dev/full', 'sh', process.execPath, CLI, 'list', scratch({ 'a.xml': DUMP })()];
    const { status, stderr } = spawnSync('sh', args, { encoding: 'utf8' });
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('Cannot write to standard output: the disk is full.'),
    ]);
  });

  test('more files than descriptors are listed, plain and compressed', () => {
    const files = Array.from({ length: 400 }, (_, i) => [`${i}.dump`, i % 2 ? DUMP : gzipSync(DUMP)]);
    const args = withDescriptors(128, 'list', scratch(Object.fromEntries(files))(), '--phases', '--json');
    expect(JSON.parse(spawnSync('sh', args, { encoding: 'utf8' }).stdout).compilations).toHaveLength(400);
  });

  test('more connections than descriptors are saved', async () => {
    const folder = scratch()();
    const child = spawn('sh', withDescriptors(128, '--no-open', '--port', '0', '--listen-port', '0', '--save', folder));
    onTestFinished(() => void child.kill());
    let port = 0;
    for await (const line of createInterface(child.stdout)) {
      port = Number(/^Listening for JVMs on .*:(\d+)$/.exec(line)?.[1] ?? 0);
      if (port) break;
    }
    expect(port).toBeGreaterThan(0);
    for (let i = 0; i < 150; i++) await once(connect(port, '127.0.0.1').end(DUMP).resume(), 'close');
    await expect.poll(() => readdirSync(folder).length).toBe(150);
  });
});
