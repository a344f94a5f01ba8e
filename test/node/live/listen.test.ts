import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { openDump } from '../../../src/node/open-dump.ts';
import { scratch, xmlOf } from '../scratch.ts';
import { serve } from '../server/explorer.ts';
import { connectJvm } from './jvm.ts';

const recorded = xmlOf('jdk25/socket');
const host = '127.0.0.1';

async function listening(folder = scratch()('saved'), files: string[] = []) {
  const served = await serve({ files, listen: { host, port: 0, folder } });
  const sizes = () => served.state().files.map(({ size }) => size);
  return { ...served, folder, sizes, jvm: () => connectJvm(served.listening!.port) };
}

test('each phase is on disk and offered as soon as its last byte has come', async () => {
  const { jvm, state, sizes, ask, folder } = await listening();
  expect(existsSync(folder)).toBe(false);
  const socket = await jvm();
  let sent = 0;
  for (const { index } of recorded.toString('latin1').matchAll(/(?<=<\/graph>)/g)) {
    socket.write(recorded.subarray(sent, (sent = index)));
    await expect.poll(sizes).toEqual([sent]);
  }
  expect(state().files).toMatchObject([{ name: 'jvm-001.xml', live: true, open: true }]);
  expect(readFileSync(`${folder}/jvm-001.xml`)).toHaveLength(sent);
  socket.end(recorded.subarray(sent));
  await expect.poll(() => state().files[0].open).toBe(false);
  expect((await ask('/api/files/1')).bytes.equals(recorded)).toBe(true);
  expect(state().notices).toEqual([]);
});

test('two compiler threads are unharmed by peers that idle, die or send rubbish', async () => {
  const { jvm, state, sizes, folder } = await listening();
  const threads = [xmlOf('jdk25/threads'), xmlOf('jdk25/threads1')];
  const [first, second, dying, binary, web] = await Promise.all(Array.from({ length: 6 }, jvm));
  first.write(threads[0].subarray(0, 5000));
  await expect.poll(sizes).toEqual([5000]);
  second.write(threads[1].subarray(0, 3));
  second.write(threads[1].subarray(3, 6000));
  await expect.poll(sizes).toEqual([5000, 6000]);
  dying.write('<graphDocument>\n<group>\n<prope');
  await expect.poll(sizes).toHaveLength(3);
  dying.resetAndDestroy();
  binary.write(Buffer.alloc(1 << 20, 0xfe));
  web.write(`POST / HTTP/1.1\r\n\r\n${recorded}`);
  first.end(threads[0].subarray(5000));
  second.end(threads[1].subarray(6000));

  await expect.poll(() => state().files.map(({ open }) => open)).toEqual([false, false, false]);
  await expect.poll(() => state().notices).toEqual([expect.stringContaining('not a graph dump')]);
  const saved = [`${folder}/jvm-001.xml`, `${folder}/jvm-002.xml`];
  expect(saved.map((path, at) => readFileSync(path).equals(threads[at]))).toEqual([true, true]);
  const dump = await openDump(saved);
  expect([dump.compilations.length > 2, dump.warnings]).toEqual([true, []]);
  await dump.close();
});

test('many connections at once each get a file', async () => {
  const { jvm, sizes } = await listening();
  for (const socket of await Promise.all(Array.from({ length: 50 }, jvm))) socket.end(recorded.subarray(0, 99_999));
  await expect.poll(sizes).toEqual(Array(50).fill(99_999));
});

test('XML that is no dump is not kept', async () => {
  const { jvm, state, folder } = await listening();
  (await jvm()).end('<html></html>');
  await expect.poll(() => state().notices).toHaveLength(1);
  expect(existsSync(folder)).toBe(false);
});

test('earlier files stay, and a saved one is offered once though its folder is watched', async () => {
  const path = scratch({ 'jvm-007.xml': recorded });
  const { jvm, state, sizes } = await listening(path(), [path()]);
  (await jvm()).end(recorded);
  await expect.poll(sizes).toHaveLength(2);
  writeFileSync(path('later.xml'), recorded);
  const names = () => state().files.map(({ name }) => basename(name));
  await expect.poll(names).toEqual(['jvm-007.xml', 'jvm-008.xml', 'later.xml']);
  expect(readdirSync(path())).toHaveLength(3);
});

test('if nothing can be saved, that is said and the JVM is not held up', async () => {
  const { jvm, state } = await listening(scratch({ file: '' })('file/saved'));
  await once((await jvm()).end(Buffer.concat(Array(20).fill(recorded))), 'close');
  await expect.poll(() => state().notices).toEqual([expect.stringMatching(/^Cannot save.*--save/s)]);
});

test('a port that is taken is said, and the explorer goes on', async () => {
  const { port } = (await listening()).listening!;
  const { state } = await serve({ listen: { host, port } });
  expect([state().listening, state().notices[0]]).toEqual([
    null,
    expect.stringContaining(`${port} on ${host} is taken`),
  ]);
});

test('a port above 32767 is warned of', async () => {
  const probe = createServer().listen(0, host);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const { state } = await serve({ listen: { host, port } });
  expect(state().notices).toEqual([expect.stringContaining(`A JVM cannot use port ${port}`)]);
});
