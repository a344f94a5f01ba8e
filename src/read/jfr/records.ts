import { doubled } from '../../model/typed-columns.ts';
import type { ByteSource } from '../source.ts';
import type { Chunk } from './chunk.ts';
import { Cursor, Malformed } from './cursor.ts';
import { enforceLimit } from './limits.ts';
import { HEADER_SIZE, startsChunk } from './magic.ts';

/** The type ids of the two records that are no events. */
export const METADATA = 0;
export const CHECKPOINT = 1;

/** A chunk up to this size is read once, and a larger one in pieces of this size. */
const WINDOW = 1 << 24;

/** The most bytes that a record's size can take. */
const SIZE_BYTES = 9;

/**
 * The whole records in one piece of a chunk. It keeps the piece that was read last, so that all passes over an ordinary
 * chunk read it and find its records once.
 */
export class RecordWindow {
  count = 0;
  typeIds: Int32Array = new Int32Array(1 << 12);
  /** Where each record starts in the piece, and after them where the last one ends. */
  #starts: Int32Array = new Int32Array(1 << 12);
  #scratch = new Uint8Array(0);
  #cursor = new Cursor(this.#scratch);
  #chunk?: Chunk;
  /** The offset of the piece in its chunk. */
  #base = 0;

  /** Moves over a chunk, and yields whenever it holds the next piece. */
  async *over(chunk: Chunk): AsyncGenerator<void> {
    for (let offset = HEADER_SIZE; offset < chunk.size; offset += this.#starts[this.count]) {
      if (this.#chunk !== chunk || this.#base !== offset) {
        const needed = await this.#load(chunk, offset, WINDOW);
        if (this.count === 0 && needed > 0) await this.#load(chunk, offset, needed);
      }
      yield;
    }
  }

  /** The offset of a record in its chunk. */
  offsetOf(index: number): number {
    return this.#base + this.#starts[index];
  }

  /** A cursor after the type id of a record, which is good until the next call. */
  cursorAt(index: number): Cursor {
    const cursor = this.#cursor.seek(this.#starts[index]);
    cursor.end = this.#starts[index + 1];
    cursor.skipVarints(2);
    return cursor;
  }

  /** Visits the records of one type. A fault in one of them becomes an error that names its place. */
  forEachOf(typeId: number, visit: (cursor: Cursor) => void): void {
    const { typeIds, count } = this;
    let index = 0;
    try {
      for (; index < count; index++) if (typeIds[index] === typeId) visit(this.cursorAt(index));
    } catch (error) {
      throw this.#placed(error, this.offsetOf(index));
    }
  }

  /** Reads a piece and finds its records. It returns the size of the record that did not fit, or 0. */
  async #load(chunk: Chunk, offset: number, size: number): Promise<number> {
    const length = Math.min(chunk.size - offset, size);
    const bytes = await this.#read(chunk.source, chunk.start + offset, length);
    if (bytes.length < length) throw chunk.error('the file has become shorter while it was read', offset);
    this.#chunk = chunk;
    this.#base = offset;
    this.#cursor = new Cursor(bytes);
    try {
      return this.#findRecords(chunk, bytes);
    } catch (error) {
      throw this.#placed(error, this.offsetOf(this.count));
    }
  }

  #read(source: ByteSource, start: number, length: number): Promise<Uint8Array> {
    if (this.#scratch.length < length) this.#scratch = new Uint8Array(Math.ceil(1.25 * length));
    return source.read(start, start + length, this.#scratch.subarray(0, length));
  }

  #findRecords(chunk: Chunk, bytes: Uint8Array): number {
    const cursor = this.#cursor;
    const left = chunk.size - this.#base;
    const limit = bytes.length === left ? left : bytes.length - SIZE_BYTES;
    this.count = 0;
    for (let at = 0; at < limit;) {
      if (chunk.isOpenEnded && endsAt(chunk, bytes, at, left)) {
        chunk.size = this.#base + at;
        break;
      }
      cursor.end = bytes.length;
      const size = cursor.seek(at).varint();
      if (size <= cursor.at - at) throw new Malformed(`a record has the impossible size ${size}`);
      if (at + size > left) throw new Malformed('a record runs past the end of its chunk');
      if (at + size > bytes.length) {
        enforceLimit('record', size);
        return size + SIZE_BYTES;
      }
      cursor.end = at += size;
      if (this.count + 1 === this.#starts.length) this.#grow();
      this.typeIds[this.count] = Math.min(cursor.varint(), 2 ** 31 - 1);
      this.#starts[++this.count] = at;
    }
    return 0;
  }

  #grow(): void {
    this.typeIds = doubled(this.typeIds);
    this.#starts = doubled(this.#starts);
  }

  #placed(error: unknown, offset: number): unknown {
    return error instanceof Malformed ? this.#chunk?.error(error.message, offset) : error;
  }
}

/** Whether the records of a chunk with no known end stop here: at a cut record, unwritten space or another chunk. */
function endsAt(chunk: Chunk, bytes: Uint8Array, at: number, left: number): boolean {
  if (startsChunk(bytes, at)) return true;
  let size = 0;
  for (let i = 0; i < SIZE_BYTES; i++) {
    if (at + i === bytes.length) return true;
    size += (bytes[at + i] & 0x7f) * 128 ** i;
    if (bytes[at + i] < 0x80) break;
  }
  return at + size > left || (size === 0 && chunk.state === 'unfinished');
}
