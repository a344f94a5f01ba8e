import { IdealscopeError } from '../../model/errors.ts';
import { grouped, oneLine } from '../../model/text.ts';
import type { ByteSource } from '../source.ts';
import { Malformed } from './cursor.ts';
import { HEADER_SIZE } from './magic.ts';

/** The header of one chunk of a JFR file. Offsets count from the chunk's start. */
export class Chunk {
  readonly source: ByteSource;
  /** Its offset in the source. */
  readonly start: number;
  readonly checkpointOffset: number;
  readonly metadataOffset: number;
  /** In nanoseconds since 1970. */
  readonly startTime: bigint;
  readonly duration: number;
  readonly startTicks: number;
  readonly ticksPerSecond: number;
  /** `unfinished` if its writer never closed it, and `cut` if the file has lost its end. */
  readonly state: 'finished' | 'unfinished' | 'cut';
  /** How many of its bytes the source holds. */
  size: number;
  /** Whether the header's size says nothing about where the records end. */
  readonly isOpenEnded: boolean;

  constructor(source: ByteSource, start: number, header: Uint8Array) {
    this.source = source;
    this.start = start;
    const view = new DataView(header.buffer, header.byteOffset, HEADER_SIZE);
    const long = (at: number): number => Number(view.getBigInt64(at));
    const statedSize = long(8);
    this.checkpointOffset = long(16);
    this.metadataOffset = long(24);
    this.startTime = view.getBigInt64(32);
    this.duration = Math.max(0, long(40));
    this.startTicks = long(48);
    this.ticksPerSecond = long(56);
    // async-profiler does not mark an open chunk, but has no checkpoint before it closes one.
    const unfinished = header[64] !== 0 || this.checkpointOffset === 0;
    this.isOpenEnded = statedSize > source.size - start || (unfinished && statedSize <= HEADER_SIZE);
    this.size = this.isOpenEnded ? source.size - start : statedSize;
    this.state = unfinished ? 'unfinished' : this.isOpenEnded ? 'cut' : 'finished';

    if (this.size < HEADER_SIZE) throw this.error(`a chunk has the impossible size ${statedSize}`, 8);
    if (this.ticksPerSecond <= 0) throw this.error('the clock of a chunk does not tick', 56);
    if ((header[67] & 1) === 0) throw this.error('a chunk has uncompressed integers, which no known JVM writes', 67);
  }

  /** Since 1970. */
  get startInMilliseconds(): number {
    return Number(this.startTime / 1_000_000n);
  }

  /** The error for a fault at an offset in this chunk. */
  error(cause: string, offset = 0): IdealscopeError {
    return new IdealscopeError(
      oneLine(`Cannot read ${this.source.name} at byte ${grouped(this.start + offset)}: ${cause}.`),
    );
  }

  /** Does some decoding, and turns a fault that it finds into an error that names the place. */
  decoding<T>(offset: number, decode: () => T): T {
    try {
      return decode();
    } catch (error) {
      throw error instanceof Malformed ? this.error(error.message, offset) : error;
    }
  }
}

/** The chunk that starts at an offset; null if the source ends within its header. */
export async function readChunk(source: ByteSource, start: number): Promise<Chunk | null> {
  const header = await source.read(start, Math.min(source.size, start + HEADER_SIZE));
  const major = 256 * header[4] + header[5];
  const version = `${major}.${256 * header[6] + header[7]}`;
  const name = oneLine(source.name);
  if (header.length >= 8 && major === 0) {
    throw new IdealscopeError(
      `${name} is a recording in the old format ${version}, which Oracle's JDK 7 and 8 write.\n` +
        'Record with OpenJDK 8u272 or later, with JDK 11 or later, or with async-profiler.',
    );
  }
  if (header.length >= 8 && major > 2) {
    throw new IdealscopeError(`${name} is a recording in format ${version}. Only formats 1 and 2 can be read.`);
  }
  return header.length < HEADER_SIZE ? null : new Chunk(source, start, header);
}
