import { pipeline } from 'node:stream';
import { createGunzip, createInflateRaw } from 'node:zlib';
import { BrokenStream, type Chunks, type DeflateFormat, type Platform } from '../read/source.ts';
import { asBrokenStream } from '../read/unpack/streams.ts';
import { SpoolFile } from './spool.ts';

async function* inflate(format: DeflateFormat, chunks: Chunks): Chunks {
  const inflater = (format === 'gzip' ? createGunzip : createInflateRaw)({ chunkSize: 1 << 18 });
  let size = 0;
  async function* counted(): Chunks {
    for await (const chunk of chunks) {
      size += chunk.length;
      yield chunk;
    }
  }
  try {
    yield* pipeline(counted(), inflater, () => {});
  } catch (error) {
    throw asBrokenStream(error);
  }
  // zlib stops at zero padding, although more members may follow it.
  if (inflater.bytesWritten < size) throw new BrokenStream();
}

/** Each spool has a temporary file of its own. */
export const nodePlatform: Platform = { inflate, createSpool: async (name) => new SpoolFile().createSpool(name) };

/** For files that are loaded one after another. Their spools share one temporary file, and so one descriptor. */
export function platformWithSharedSpool(): Platform {
  const file = new SpoolFile();
  return { inflate, createSpool: async (name) => file.createSpool(name) };
}
