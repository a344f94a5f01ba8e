import { nodePlatform } from '../../../src/node/platform.ts';
import { DumpFile } from '../../../src/read/dump-file.ts';
import { graph } from '../../read/bgv/graphs.ts';
import { BgvWriter, type Graph } from '../../read/bgv/writer.ts';
import { sourceOf } from '../../read/reading.ts';

export async function compilationsOf(bytes: Uint8Array) {
  const file = new DumpFile(sourceOf(bytes), nodePlatform);
  await file.load();
  return file.compilations;
}

/** A graph or its text picture, after it has been written and read. */
export async function graalPhase(content: Graph | string) {
  const { bytes } = new BgvWriter().graph('Test', typeof content === 'string' ? graph(content) : content);
  return (await compilationsOf(bytes))[0].readPhase(1);
}
