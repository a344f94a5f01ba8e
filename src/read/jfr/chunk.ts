import { IdealscopeError } from '../../model/errors.ts';
import { grouped, oneLine } from '../../model/text.ts';
import type { ByteSource } from '../source.ts';
import { Cursor, Malformed } from './cursor.ts';
import { enforceLimit } from './limits.ts';

export const HEADER_SIZE = 68;

/** The type ids of the two records that are no events. */
export const METADATA = 0;
export const CHECKPOINT = 1;

/** A chunk up to this size is read once, and a larger one in pieces of this size. */
const WINDOW = 1 << 24;

/** The most bytes that a record's size can take. */
const SIZE_BYTES = 9;

/** Whether a chunk starts at this offset. */
export function startsChunk(bytes: Uint8Array, at = 0): boolean {
  return bytes[at] === 0x46 && bytes[at + 1] === 0x4c && bytes[at + 2] === 0x52 && bytes[at + 3] === 0;
}

/** Holds the bytes that were read last, so that two passes over an ordinary chunk read it once. */
export class ReadWindow {
  #scratch = new Uint8Array(0);
  #held?: { readonly source: ByteSource; readonly start: number; readonly bytes: Uint8Array };

  async read(source: ByteSource, start: number, end: number): Promise<Uint8Array> {
    const held = this.#held;
    if (held?.source === source && held.start === start && held.bytes.length === end - start) return held.bytes;
    if (this.#scratch.length < end - start) this.#scratch = new Uint8Array(Math.ceil(1.25 * (end - start)));
    const bytes = await source.read(start, end, this.#scratch.subarray(0, end - start));
    this.#held = { source, start, bytes };
    return bytes;
  }
}

/** Is called with the cursor after the record's type id, and with the record's offset in the chunk. */
type RecordVisitor = (typeId: number, cursor: Cursor, offset: number) => void;

/** One chunk of a JFR file: its header, and a walk over its records. Offsets count from the chunk's start. */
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
  readonly #openEnded: boolean;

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
    this.#openEnded = statedSize > source.size - start || (unfinished && statedSize <= HEADER_SIZE);
    this.size = this.#openEnded ? source.size - start : statedSize;
    this.state = unfinished ? 'unfinished' : this.#openEnded ? 'cut' : 'finished';

    if (this.size < HEADER_SIZE) throw this.error(`a chunk has the impossible size ${statedSize}`, 8);
    if (this.ticksPerSecond <= 0) throw this.error('the clock of a chunk does not tick', 56);
    if ((header[67] & 1) === 0) throw this.error('a chunk has uncompressed integers, which no known JVM writes', 67);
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

  /** Visits every whole record. */
  async visit(window: ReadWindow, visit: RecordVisitor): Promise<void> {
    const walk = this.walk(window, visit);
    while (!(await walk.next()).done);
  }

  /** Visits every whole record, and yields after each window of bytes. */
  async *walk(window: ReadWindow, visit: RecordVisitor): AsyncGenerator<void> {
    let offset = HEADER_SIZE;
    let wanted = WINDOW;
    while (offset < this.size) {
      const end = Math.min(this.size, offset + wanted);
      const bytes = await window.read(this.source, this.start + offset, this.start + end);
      if (bytes.length < end - offset) throw this.error('the file has become shorter while it was read', offset);
      const { consumed, needed } = this.#walkWindow(bytes, offset, visit);
      offset += consumed;
      wanted = Math.max(WINDOW, needed);
      yield;
    }
  }

  #walkWindow(bytes: Uint8Array, base: number, visit: RecordVisitor): { consumed: number; needed: number } {
    const cursor = new Cursor(bytes);
    const isLast = base + bytes.length === this.size;
    let at = 0;
    try {
      while (at < bytes.length && (isLast || at + SIZE_BYTES <= bytes.length)) {
        if (this.#openEnded && this.#endsAt(bytes, at, base)) {
          this.size = base + at;
          break;
        }
        cursor.end = bytes.length;
        const size = cursor.seek(at).varint();
        if (size <= cursor.at - at) throw new Malformed(`a record has the impossible size ${size}`);
        if (base + at + size > this.size) throw new Malformed('a record runs past the end of its chunk');
        if (at + size > bytes.length) {
          enforceLimit('record', size);
          return { consumed: at, needed: size };
        }
        cursor.end = at + size;
        visit(cursor.varint(), cursor, base + at);
        at += size;
      }
    } catch (error) {
      throw error instanceof Malformed ? this.error(error.message, base + at) : error;
    }
    return { consumed: at, needed: 0 };
  }

  /** Whether the records of a chunk with no known end stop here: at a cut record, unwritten space or another chunk. */
  #endsAt(bytes: Uint8Array, at: number, base: number): boolean {
    if (startsChunk(bytes, at)) return true;
    let size = 0;
    for (let i = 0; i < SIZE_BYTES; i++) {
      if (at + i === bytes.length) return true;
      size += (bytes[at + i] & 0x7f) * 128 ** i;
      if (bytes[at + i] < 0x80) break;
    }
    return base + at + size > this.size || (size === 0 && this.state === 'unfinished');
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
