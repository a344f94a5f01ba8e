import { copyFileSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openFiles } from '../../src/node/open-dump.ts';
import { UnpackCache, userCache } from '../../src/node/unpack-cache.ts';
import { sample } from '../dumps.ts';
import { scratch } from './scratch.ts';

function setUp(most = 1e9) {
  const inScratch = scratch();
  const folder = inScratch('cache');
  const cache = new UnpackCache(folder, { most, least: 0 });
  const put = (name: string, from: string) => (copyFileSync(sample(from), inScratch(name)), inScratch(name));
  async function open(path: string) {
    let indexed = false;
    const dump = await openFiles(path, { onProgress: () => (indexed = true) }, cache);
    onTestFinished(() => dump.close());
    const [compilation] = dump.compilations;
    const { size } = await compilation.readPhase(1);
    const method = (await compilation.readMethod())?.shortName;
    return {
      indexed,
      facts: { file: compilation.file, phases: compilation.phases, size, method, warnings: dump.warnings },
    };
  }
  return { folder, put, open };
}

test.each(['jdk25/live-oops.xml.gz', 'jdk25/killed.xml.gz', 'igv/spills.igv'])(
  '%s is the same from the cache, and is not indexed again',
  async (name) => {
    const { put, open } = setUp();
    const path = put('dump', name);
    const first = await open(path);
    expect(first.indexed).toBe(true);
    expect(await open(path)).toEqual({ indexed: false, facts: first.facts });
  },
);

test('a file that was overwritten is read afresh', async () => {
  const { put, open } = setUp();
  await open(put('dump', 'jdk25/live-oops.xml.gz'));
  expect((await open(put('dump', 'jdk25/fold.xml.gz'))).facts.method).toContain('fold');
});

test.each(['0', 'index.json'])('an entry whose file %s is damaged is replaced', async (name) => {
  const { folder, put, open } = setUp();
  const path = put('dump', 'jdk25/live-oops.xml.gz');
  const first = await open(path);
  truncateSync(join(folder, readdirSync(folder)[0], name), 100);
  expect(await open(path)).toEqual(first);
  expect((await open(path)).indexed).toBe(false);
});

test("the entry that was used longest ago makes room, and other people's files stay", async () => {
  const { folder, put, open } = setUp(4e6);
  const paths = ['a', 'b', 'c'].map((name) => put(name, 'jdk25/live-oops.xml.gz'));
  await open(paths[0]);
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  await open(paths[1]);
  await open(paths[2]);
  expect(readdirSync(folder)).toContain('notes.txt');
  expect((await open(paths[2])).indexed).toBe(false);
  expect((await open(paths[0])).indexed).toBe(true);
});

test('the cache can be turned off', () => {
  expect(userCache({})).toBeInstanceOf(UnpackCache);
  expect(userCache({ IDEALSCOPE_CACHE: 'off' })).toBeUndefined();
});
