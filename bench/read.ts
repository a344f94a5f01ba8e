import { createReadStream } from 'node:fs';
import { open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { againstXmllint, measure, xmllintSeconds } from './measure.ts';
import type { Row, Suite, Targets } from './measure.ts';

const RUNS = 3;

/** The cost of reading any dump. */
export async function* readingRows(dump: string, index?: Targets, count?: Targets): AsyncIterable<Row> {
  // xmllint goes first, and leaves the file in the page cache for both.
  await xmllintSeconds(dump);
  yield* await againstXmllint('list', dump, await measure(['list', dump], RUNS), index);
  const { compilations } = JSON.parse((await measure(['list', dump, '--json'])).stdout) as { compilations: unknown[] };
  if (compilations.length > 0) {
    const show = await measure(['show', dump, '-c', String(compilations.length)], RUNS);
    yield* await againstXmllint('show of the last phase', dump, show, index);
  }
  yield* await againstXmllint('list --phases', dump, await measure(['list', dump, '--phases'], RUNS), count);
}

async function* tenCopiesRows(dump: string, scratch: string): AsyncIterable<Row> {
  const joined = join(scratch, 'ten-copies.xml');
  const file = await open(joined, 'w');
  for (let copy = 0; copy < 10; copy++) await writeFile(file, createReadStream(dump, { highWaterMark: 1 << 22 }));
  // Otherwise the disk is still being written while we read.
  await file.sync();
  await file.close();
  const one = await measure(['list', dump], RUNS);
  const ten = await measure(['list', joined], 2);
  await rm(joined);
  const name = 'list of ten copies joined';
  const note = `${ten.seconds.toFixed(2)} s; one copy ${one.seconds.toFixed(2)} s`;
  yield { name, value: ten.seconds / one.seconds, unit: '× one copy', atMost: 11, note };
  yield { name: `${name}: peak memory`, value: ten.peakMegabytes, unit: 'MB', atMost: 250 };
}

/** The first time is measured with the cache off, so that the cost of filling it does not flatter the ratio. */
async function* reopeningRows(packed: string, scratch: string): AsyncIterable<Row> {
  const cache = join(scratch, 'cache');
  const first = await measure(['list', packed]);
  const filling = await measure(['list', packed], 1, cache);
  const again = await measure(['list', packed], RUNS, cache);
  await rm(cache, { recursive: true, force: true });
  const note = `${again.seconds.toFixed(2)} s; with no cache ${first.seconds.toFixed(2)} s; filling it ${filling.seconds.toFixed(2)} s`;
  yield {
    name: 'list of the compressed dump again',
    value: again.seconds / first.seconds,
    unit: '× first',
    atMost: 0.1,
    note,
  };
}

export const suite: Suite = async function* (corpus) {
  const javac = await corpus.dump('big/javac');
  yield* readingRows(javac, { ratio: 0.25, megabytes: 150 }, { ratio: 0.4, megabytes: 300 });
  yield* reopeningRows(corpus.packed('big/javac'), corpus.scratch);
  yield* tenCopiesRows(javac, corpus.scratch);
};
