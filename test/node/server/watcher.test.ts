import { appendFileSync, renameSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, xmlOf } from '../scratch.ts';
import { serve } from './explorer.ts';

const [thread, otherThread] = [xmlOf('jdk25/threads'), xmlOf('jdk25/threads1')];

async function following(content: Uint8Array) {
  const path = scratch({ 'x.xml': content });
  const served = await serve({ files: [path('x.xml')] });
  return { ...served, path, file: () => served.state().files[0] };
}

test('growth changes only the size', async () => {
  const { path, file, ask } = await following(thread.subarray(0, 1000));
  for (const end of [1001, 70_000, thread.length]) {
    appendFileSync(path('x.xml'), thread.subarray(file().size, end));
    await expect.poll(file).toMatchObject({ size: end, generation: 0 });
  }
  expect((await ask('/api/files/1?generation=0')).bytes.equals(thread)).toBe(true);
});

test.each<[string, (path: string) => void]>([
  ['truncated', (path) => truncateSync(path, 0)],
  ['outgrown by a new run', (path) => writeFileSync(path, otherThread)],
  [
    'outgrown by a run with the same start',
    (path) => writeFileSync(path, Buffer.concat([thread.subarray(0, 200_000), otherThread])),
  ],
  [
    'edited in the middle',
    (path) => {
      writeFileSync(path, Buffer.from(thread).fill(' ', 200_000, 200_001), { flag: 'r+' });
      utimesSync(path, 1, 1);
    },
  ],
  [
    'replaced',
    (path) => {
      writeFileSync(`${path}.new`, thread);
      renameSync(`${path}.new`, path);
    },
  ],
])('a file that is %s has a new generation', async (_, change) => {
  const { path, file, ask } = await following(thread);
  change(path('x.xml'));
  await expect.poll(() => file().generation).toBe(1);
  expect((await ask('/api/files/1?generation=0')).status).toBe(409);
});

test('a deleted file can be read until a new run takes its name', async () => {
  const { path, file, ask } = await following(thread);
  rmSync(path('x.xml'));
  expect((await ask('/api/files/1')).bytes.equals(thread)).toBe(true);
  writeFileSync(path('x.xml'), otherThread);
  await expect.poll(file).toMatchObject({ size: otherThread.length, generation: 1 });
});

test("another thread's file beside a given one is mentioned", async () => {
  const { path, state } = await following(thread);
  writeFileSync(path('x1.xml'), otherThread);
  await expect.poll(() => state().notices).toEqual([expect.stringContaining('x1.xml')]);
  expect(state().files).toHaveLength(1);
});

test("in a given folder another thread's file appears, though it starts empty", async () => {
  const path = scratch({ 'x.xml': thread, 'x1.xml': '', 'hs_err.log': 'text' });
  const { state } = await serve({ files: [path()] });
  const names = () => state().files.map(({ name }) => basename(name));
  writeFileSync(path('x2.xml'), thread);
  await expect.poll(names).toEqual(['x.xml', 'x2.xml']);
  writeFileSync(path('x1.xml'), otherThread);
  await expect.poll(names).toEqual(['x.xml', 'x2.xml', 'x1.xml']);
  expect(state().notices).toEqual([]);
});
