import { BrokenStream, type Chunks, type DeflateFormat, type Platform } from '../source.ts';
import type { PackedFile } from './packed-file.ts';

/**
 * Yields all that can be inflated. Node's zlib is several times as fast as pako, but drops output that precedes a
 * fault. So when it meets one, pako starts again and supplies the rest.
 */
export async function* inflate(format: DeflateFormat, file: PackedFile, platform: Platform): Chunks {
  let given = 0;
  if (platform.inflate && file.repeatable) {
    try {
      for await (const chunk of platform.inflate(format, file.open())) {
        given += chunk.length;
        yield chunk;
      }
      return;
    } catch (error) {
      if (!(error instanceof BrokenStream)) throw error;
    }
  }
  const { inflateWithPako } = await import('./pako.ts');
  for await (const chunk of inflateWithPako(format, file.open())) {
    if (chunk.length > given) yield chunk.subarray(given);
    given = Math.max(0, given - chunk.length);
  }
}
