import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { measure, type Suite } from './measure.ts';

const SIZE = 100_000_000;
const RUNS = 5;

function readSample(name: string): Promise<Buffer> {
  return readFile(new URL(`../samples/${name}`, import.meta.url));
}

/** The seconds that `list` takes for `SIZE` bytes of joined copies. */
async function secondsToList(copy: Buffer, path: string): Promise<number> {
  await writeFile(path, Buffer.alloc(SIZE, copy));
  const { seconds } = await measure(['list', path], RUNS);
  await rm(path);
  return seconds;
}

export const suite: Suite = async function* ({ scratch }) {
  const xml = await secondsToList(gunzipSync(await readSample('jdk25/saxpy.xml.gz')), join(scratch, 'copies.xml'));
  const text = await secondsToList(await readSample('text/phases.txt'), join(scratch, 'copies.txt'));
  const note = `${text.toFixed(2)} s; XML ${xml.toFixed(2)} s`;
  yield { name: 'list of 100 MB of node text', value: text / xml, unit: '× XML', atMost: 2, note };
};
