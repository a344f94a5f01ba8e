import { NotADump } from '../identify.ts';
import { chunksOf, type ByteSource, type Chunks, type Platform } from '../source.ts';
import { viewOf } from '../bytes.ts';
import { verified } from './checksum.ts';

// fflate and zlib both inflate an entry, but only a reader of the central directory can stream one from a large
// archive: IGV writes an entry's sizes nowhere else.
const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const LOCAL_HEADER_SIZE = 30;
const [STORED, DEFLATED] = [0, 8];

interface ZipEntry {
  readonly headerAt: number;
  readonly compressedSize: number;
  readonly checksum?: number;
}

async function readView(source: ByteSource, start: number, end: number): Promise<DataView> {
  const bytes = await source.read(start, Math.min(end, source.size));
  return viewOf(bytes);
}

/** The archive's files. One that is cut has no directory, and then its first file is all that can be found. */
export async function zipEntries(source: ByteSource): Promise<ZipEntry[]> {
  const tail = await readView(source, Math.max(0, source.size - 66_000), source.size);
  let at = tail.byteLength - 22;
  while (at >= 0 && tail.getUint32(at, true) !== END_OF_DIRECTORY) at--;
  const entries: ZipEntry[] = [];
  const start = at < 0 ? source.size : tail.getUint32(at + 16, true);
  if (start < source.size) {
    const directory = await readView(source, start, start + tail.getUint32(at + 12, true));
    const short = (offset: number): number => directory.getUint16(at + offset, true);
    const long = (offset: number): number => directory.getUint32(at + offset, true);
    for (
      at = 0;
      at + 46 <= directory.byteLength && long(0) === DIRECTORY_ENTRY;
      at += 46 + short(28) + short(30) + short(32)
    ) {
      entries.push({ headerAt: long(42), compressedSize: long(20), checksum: long(16) });
    }
  }
  return entries.length > 0 ? entries : [{ headerAt: 0, compressedSize: source.size }];
}

export async function* unzip(source: ByteSource, entry: ZipEntry, platform: Platform): Chunks {
  const header = await readView(source, Math.min(entry.headerAt, source.size), entry.headerAt + LOCAL_HEADER_SIZE);
  if (header.byteLength < LOCAL_HEADER_SIZE) throw new NotADump(source.name, 'it is a zip archive that is cut short');
  const method = header.getUint16(8, true);
  if ((header.getUint16(6, true) & 1) !== 0 || (method !== STORED && method !== DEFLATED)) {
    throw new NotADump(source.name, 'it is a zip archive that is encrypted or not deflated', 'Unpack it first.');
  }
  const start = entry.headerAt + LOCAL_HEADER_SIZE + header.getUint16(26, true) + header.getUint16(28, true);
  const stored = chunksOf(source, start, Math.min(source.size, start + entry.compressedSize));
  yield* verified(method === STORED ? stored : platform.inflate('deflate', stored), () => entry.checksum);
}
