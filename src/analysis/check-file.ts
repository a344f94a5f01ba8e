import CRC32 from 'crc-32';
import { IdealscopeError } from '../model/errors.ts';
import { oneLine } from '../model/text.ts';
import { DumpFile } from '../read/dump-file.ts';
import type { ByteSource, Platform } from '../read/source.ts';

/** A file's id covers this many pieces of this size, spread evenly. That is all of a file of up to 16 MB. */
const PIECES = 64;
const PIECE_BYTES = 1 << 18;

/** A short name for a file's content. */
async function contentIdOf(source: ByteSource): Promise<string> {
  const step = Math.max(PIECE_BYTES, Math.ceil(source.size / PIECES));
  let checksum = 0;
  for (let start = 0; start < source.size; start += step) {
    checksum = CRC32.buf(await source.read(start, Math.min(source.size, start + PIECE_BYTES)), checksum);
  }
  return `${(checksum >>> 0).toString(36)}${source.size.toString(36)}`;
}

/** Throws unless the file has a graph or a recording in it, and gives the id of its content. It reads only up to the first graph. */
export async function checkFile(source: ByteSource, platform: Platform): Promise<string> {
  const file = new DumpFile(source, platform);
  const stop = new AbortController();
  const hasContent = (): boolean =>
    file.recordings.length > 0 || file.compilations.some(({ phases }) => phases.length > 0);
  try {
    await file.load({ signal: stop.signal, onProgress: () => hasContent() && stop.abort() });
    if (hasContent()) return await contentIdOf(source);
    const reasons = [...file.faults, ...file.ending].slice(0, 2).map(({ message }) => message);
    throw new IdealscopeError(oneLine([`${source.name} has no graph in it.`, ...reasons].join(' ')));
  } finally {
    await file.close();
  }
}
