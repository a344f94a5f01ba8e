/** How many of its first bytes are enough to tell what a file is. */
export const HEAD_SIZE = 1 << 16;

/** Anything that can give a range of bytes: a path, a `File`, an HTTP resource, a spool. */
export interface ByteSource {
  /** How messages call it. */
  readonly name: string;
  /** May grow. */
  readonly size: number;
  /** Where another thread of Node can read the same bytes. */
  readonly location?: SourceLocation;
  /** The bytes from `start` up to `end`, or fewer where the source has fewer. It may fill and return `scratch`. */
  read(start: number, end: number, scratch?: Uint8Array): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** A file by its path, or a part of one that stays open. */
export type SourceLocation = { readonly path: string } | { readonly descriptor: number; readonly offset: number };

/** Temporary room for bytes that arrive as a stream. */
export interface Spool extends ByteSource {
  append(chunk: Uint8Array): Promise<void>;
}

export type Chunks = AsyncIterable<Uint8Array>;

/** Thrown by a stream of chunks once it has given all that precedes a cut or a fault. */
export class BrokenStream extends Error {}

export type DeflateFormat = 'gzip' | 'deflate';

/** What Node and browsers each do in their own way. */
export interface Platform {
  /** A native inflater, where there is a fast one. It throws `BrokenStream` at anything unusual, and may then drop output. */
  inflate?(format: DeflateFormat, chunks: Chunks): Chunks;
  /** A spool must be filled before the next one is made. */
  createSpool(name: string): Promise<Spool>;
}

// Chunks are small because one may inflate to a thousand times its size.
const CHUNK = 1 << 16;
const READ = 1 << 20;

export async function* chunksOf(source: ByteSource, start = 0, end = source.size): Chunks {
  for (let at = start; at < end; at += READ) {
    const bytes = await source.read(at, Math.min(end, at + READ));
    for (let from = 0; from < bytes.length; from += CHUNK) yield bytes.subarray(from, from + CHUNK);
  }
}

/** The first bytes of a source, by which it is identified. */
export function headOf(source: ByteSource): Promise<Uint8Array> {
  return source.read(0, Math.min(HEAD_SIZE, source.size));
}

export function concatenate(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
