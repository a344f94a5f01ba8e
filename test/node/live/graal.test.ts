import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openDump } from '../../../src/node/open-dump.ts';
import { javaDump } from '../../read/bgv/graphs.ts';
import { scratch } from '../scratch.ts';
import { serve } from '../server/explorer.ts';

test('Graal sends to a port of its own with no handshake, and its stream can be read while it is open', async () => {
  const folder = scratch()('saved');
  const { listening, state } = await serve({ listen: { host: '127.0.0.1', port: 0, folder } });
  const [{ senders, port }] = listening!.otherPorts!;
  expect(senders).toBe('Graal');
  const socket = connect(port, '127.0.0.1');
  onTestFinished(() => void socket.destroy());

  const sent = javaDump().subarray(0, -500);
  socket.write(sent.subarray(0, 2), () => socket.write(sent.subarray(2)));
  await expect
    .poll(() => state().files)
    .toMatchObject([{ name: 'jvm-001.bgv', size: sent.length, live: true, open: true }]);
  const dump = await openDump(`${folder}/jvm-001.bgv`);
  expect(dump.compilations[0].phases.map(({ incomplete }) => incomplete)).toEqual([false, false, true]);
  await dump.close();
});

/** A port that this test holds, and after which the next one is free. */
async function takePort(): Promise<number> {
  const taken = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void taken.close());
  await once(taken, 'listening');
  const { port } = taken.address() as AddressInfo;
  const next = createServer().listen(port + 1, '127.0.0.1');
  const isFree = await once(next, 'listening').then(Boolean, () => false);
  if (!isFree) return takePort();
  await once(next.close(), 'close');
  return port;
}

test("Graal's port is opened although C2's is taken", async () => {
  const port = await takePort();
  const { state } = await serve({ listen: { host: '127.0.0.1', port, folder: scratch()('saved') } });
  expect(state().notices).toContainEqual(expect.stringContaining(`Still listening for Graal on port ${port + 1}`));
  const sent = javaDump();
  connect(port + 1, '127.0.0.1').end(sent);
  await expect.poll(() => state().files).toMatchObject([{ name: 'jvm-001.bgv', size: sent.length }]);
});
