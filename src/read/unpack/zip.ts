import { Reader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core.js';
import CRC32 from 'crc-32';
import { Unzip, UnzipPassThrough } from 'fflate';
import { UnreadableFile } from '../identify.ts';
import { BrokenStream, chunksOf, type ByteSource, type Chunks, type Platform } from '../source.ts';
import { inflate } from './inflate.ts';
import type { PackedFile } from './packed-file.ts';
import { asBrokenStream, chunksOfStream } from './streams.ts';

const STORED = 0;
const DEFLATED = 8;

class SourceReader extends Reader<ByteSource> {
  readonly #source: ByteSource;

  constructor(source: ByteSource) {
    super(source);
    this.#source = source;
    this.size = source.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const end = Math.min(this.size, start + length);
    return (
      start >= 0 && start < end ? await this.#source.read(start, end) : new Uint8Array(0)
    ) as Uint8Array<ArrayBuffer>;
  }
}

/** The files of a zip archive. If there is only one, as in an `.igv` file, it has the archive's name. */
export async function* filesInZip(source: ByteSource, platform: Platform): AsyncIterable<PackedFile> {
  const reader = new ZipReader(new SourceReader(source), { useWebWorkers: false, strictness: 'tolerant' });
  const entries = await reader.getEntries().catch((error: unknown) => {
    if (!(asBrokenStream(error) instanceof BrokenStream)) throw error;
  });
  if (!entries) return yield* filesInCutZip(source, platform);
  const files = entries.filter((entry): entry is FileEntry => !entry.directory);
  for (const entry of files) {
    const name = files.length === 1 ? source.name : `${source.name}/${entry.filename}`;
    const stored = { name, open: () => storedBytes(entry), repeatable: true };
    const open = (): Chunks => verified(decompress(stored, entry.compressionMethod, entry.encrypted, platform), entry);
    yield { name, open, repeatable: true };
  }
}

/** We inflate these bytes ourselves, because the library drops output that precedes a fault. */
function storedBytes(entry: FileEntry): Chunks {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  entry.getData(writable, { passThrough: true }).catch((error: unknown) => writable.abort(error).catch(() => {}));
  return chunksOfStream(readable);
}

async function* decompress(stored: PackedFile, method: number, encrypted: boolean, platform: Platform): Chunks {
  if (encrypted) throw new UnreadableFile(stored.name, 'it is encrypted', 'Unpack it first.');
  if (method === STORED) yield* stored.open();
  else if (method === DEFLATED) yield* inflate('deflate', stored, platform);
  else
    throw new UnreadableFile(stored.name, `it is zipped by method ${method}, which is not deflate`, 'Unpack it first.');
}

async function* verified(chunks: Chunks, entry: FileEntry): Chunks {
  let checksum = 0;
  for await (const chunk of chunks) {
    checksum = CRC32.buf(chunk, checksum);
    yield chunk;
  }
  if (checksum >>> 0 !== entry.crc32) throw new BrokenStream();
}

class StillDeflated extends UnzipPassThrough {
  static override compression = DEFLATED;
}

type LocalHeader = { readonly name: string; readonly compression: number };

/** An archive that is cut has lost its directory. fflate finds its files by the header that precedes each one. */
async function* filesInCutZip(source: ByteSource, platform: Platform): AsyncIterable<PackedFile> {
  const parts = headersAndData(source);
  let next = await parts.next();
  async function* data(): Chunks {
    while (next.value instanceof Uint8Array) {
      const { value } = next;
      next = await parts.next();
      yield value;
    }
  }
  while (!next.done) {
    const header = next.value;
    next = await parts.next();
    if (header instanceof Uint8Array) continue;
    const stored = { name: `${source.name}/${header.name}`, open: data, repeatable: false };
    yield { ...stored, open: () => decompress(stored, header.compression, false, platform) };
  }
  throw new BrokenStream();
}

async function* headersAndData(source: ByteSource): AsyncGenerator<LocalHeader | Uint8Array, void> {
  const found: (LocalHeader | Uint8Array)[] = [];
  const unzip = new Unzip((file) => {
    found.push(file);
    file.ondata = (_, bytes) => void (bytes && found.push(bytes));
    file.start();
  });
  unzip.register(StillDeflated);
  for await (const chunk of chunksOf(source)) {
    try {
      unzip.push(chunk);
    } catch {
      return yield* found;
    }
    yield* found.splice(0);
  }
}
