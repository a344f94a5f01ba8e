import type { Format } from '../format.ts';
import { identify, NotADump, wrappingOf } from '../identify.ts';
import { enforce } from '../limits.ts';
import { BrokenStream, chunksOf, concatenate, HEAD_SIZE } from '../source.ts';
import type { ByteSource, Chunks, Platform } from '../source.ts';
import { unzip, zipEntries } from './zip.ts';

/** The limit on inflation applies only beyond this many unpacked bytes. */
const HARMLESS_SIZE = 64_000_000;

/** A file with no compression left, and in UTF-8 if it is text. Read its chunks before asking for the next file. */
export interface UnpackedFile {
  readonly format: Format;
  readonly chunks: Chunks;
}

/** The readable files in a source, of which there is at least one. Calls `onRead` with how much has been read. */
export async function* unpack(
  source: ByteSource,
  platform: Platform,
  onRead?: (bytes: number) => void,
): AsyncGenerator<UnpackedFile, void> {
  let read = 0;
  let unpacked = 0;
  const counted: ByteSource = {
    name: source.name,
    size: source.size,
    close: () => source.close(),
    read(start, end) {
      onRead?.(Math.min(source.size, (read += end - start)));
      return source.read(start, end);
    },
  };
  async function* limited(chunks: Chunks): Chunks {
    for await (const chunk of chunks) {
      unpacked += chunk.length;
      if (unpacked > HARMLESS_SIZE) enforce('inflation', unpacked / read);
      yield chunk;
    }
  }
  const zipped = wrappingOf(await source.read(0, Math.min(4, source.size))) === 'zip';
  const files = zipped ? filesInZip(counted, platform) : [await unwrap(chunksOf(counted), source.name, platform)];
  for await (const { format, chunks } of files) yield { format, chunks: limited(chunks) };
}

async function* filesInZip(source: ByteSource, platform: Platform): AsyncIterable<UnpackedFile> {
  const entries = await zipEntries(source);
  let found = false;
  for (const entry of entries) {
    try {
      yield await unwrap(unzip(source, entry, platform), source.name, platform);
      found = true;
    } catch (error) {
      if (!(error instanceof NotADump) || entries.length === 1) throw error;
    }
  }
  if (!found) throw new NotADump(source.name, 'it is a zip archive with no dump in it');
}

async function unwrap(chunks: Chunks, file: string, platform: Platform): Promise<UnpackedFile> {
  for (let layers = 0; ; layers++) {
    enforce('wrappings', layers);
    const { head, whole } = await peek(chunks, file);
    const wrapping = wrappingOf(head);
    if (wrapping === 'zip') throw new NotADump(file, 'it holds a zip archive', 'Unpack it first.');
    if (wrapping === undefined) return { format: identify(head, file), chunks: whole };
    chunks = wrapping === 'gzip' ? platform.inflate('gzip', whole) : toUtf8(whole, wrapping);
  }
}

/** The first bytes of a stream, and the stream again with them. */
async function peek(chunks: Chunks, file: string): Promise<{ head: Uint8Array; whole: Chunks }> {
  const iterator = chunks[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  let broken: BrokenStream | undefined;
  try {
    for (let size = 0; size < HEAD_SIZE;) {
      const { done, value } = await iterator.next();
      if (done) break;
      first.push(value);
      size += value.length;
    }
  } catch (error) {
    if (!(error instanceof BrokenStream)) throw error;
    broken = error;
  }
  const head = concatenate(first);
  if (broken && head.length === 0)
    throw new NotADump(file, 'its compressed data is cut or damaged at its start', 'Copy it again.');
  async function* whole(): Chunks {
    yield head;
    if (broken) throw broken;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, whole: whole() };
}

async function* toUtf8(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
}
