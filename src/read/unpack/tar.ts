import { extract } from 'it-tar';
import { BrokenStream, concatenate, type Chunks } from '../source.ts';
import type { PackedFile } from './packed-file.ts';
import { asBrokenStream } from './streams.ts';

/** A whole archive ends with blocks of this many zeros. */
const BLOCK_SIZE = 512;

/** The ordinary files of a tar archive. Each can be read only until the next one is asked for. */
export async function* filesInTar(archive: string, chunks: Chunks): AsyncIterable<PackedFile> {
  let lastBlock = new Uint8Array(0);
  async function* input(): Chunks {
    for await (const chunk of chunks) {
      lastBlock = concatenate([lastBlock, chunk.subarray(-BLOCK_SIZE)]).subarray(-BLOCK_SIZE);
      if (chunk.length > 0) yield chunk;
    }
  }
  try {
    for await (const { header, body } of extract()(input())) {
      const iterator = (body as Chunks)[Symbol.asyncIterator]();
      let missing = header.type === 'directory' ? 0 : (header.size ?? 0);
      // A reader that stops early must not end the library's iterator, which has to pass the rest of the file.
      async function* open(): Chunks {
        for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
          missing -= next.value.length;
          yield next.value;
        }
        if (missing > 0) throw new BrokenStream();
      }
      const name = `${archive}/${header.name.replace(/^\.\//, '')}`;
      if (header.type === 'file') yield { name, open, repeatable: false };
      for await (const skipped of open()) void skipped;
    }
  } catch (error) {
    throw asBrokenStream(error);
  }
  if (lastBlock.some((byte) => byte !== 0)) throw new BrokenStream();
}
