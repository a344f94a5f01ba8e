import { createReadStream } from 'node:fs';
import { open, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { againstXmllint, measure, type Suite } from './measure.ts';

const COPIES = 100;

/** BGV has no peer among the usual tools, so xmllint reads as many bytes of XML. */
export const suite: Suite = async function* (corpus) {
  const one = await readFile(await corpus.dump('public/graal/string-switch-oracle-24.0'));
  const joined = join(corpus.scratch, 'copies.bgv');
  const xml = join(corpus.scratch, 'as-many-bytes.xml');
  const contents = [
    { path: joined, content: new Array<Buffer>(COPIES).fill(one) },
    { path: xml, content: createReadStream(await corpus.dump('big/javac'), { end: COPIES * one.length - 1 }) },
  ];
  for (const { path, content } of contents) {
    const file = await open(path, 'w');
    await writeFile(file, content);
    // Otherwise the disk is still being written while we read.
    await file.sync();
    await file.close();
  }
  const listing = await measure(['list', joined, '--phases'], 3);
  yield* await againstXmllint(`list --phases of ${COPIES} BGV files joined`, xml, listing, {
    ratio: 1,
    megabytes: 300,
  });
  await Promise.all([rm(joined), rm(xml)]);
};
