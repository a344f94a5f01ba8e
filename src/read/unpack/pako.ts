import { Z_BUF_ERROR, Z_NO_FLUSH, Z_OK, Z_STREAM_END } from 'pako';
import { zlibInflate, zlibInflateInit2, zlibInflateReset, ZStream } from 'pako';
import { BrokenStream, type Chunks, type DeflateFormat } from '../source.ts';

/** This is how zlib is told the format. */
const WINDOW_BITS = { gzip: 16 + 15, deflate: -15 };
const OUTPUT_SIZE = 1 << 18;

/** A gzip member ends with a checksum and a length. These faults leave this many of their bytes unread. */
const UNREAD_TRAILER = new Map([
  ['incorrect data check', 4],
  ['incorrect length check', 0],
]);

/** Inflates every member of a gzip file, also those after zero padding or a wrong checksum, or one deflate stream. */
export async function* inflateWithPako(format: DeflateFormat, chunks: Chunks): Chunks {
  const stream = new ZStream();
  zlibInflateInit2(stream, WINDOW_BITS[format]);
  let betweenMembers = false;
  let unreadTrailer = 0;
  let damaged = false;
  for await (const chunk of chunks) {
    let at = 0;
    for (let outputIsFull = false; at < chunk.length || outputIsFull;) {
      if (betweenMembers) {
        for (; at < chunk.length && (unreadTrailer > 0 || chunk[at] === 0); at++) unreadTrailer--;
        if (at === chunk.length) break;
        zlibInflateReset(stream);
      }
      if (stream.avail_out === 0) {
        Object.assign(stream, { output: new Uint8Array(OUTPUT_SIZE), next_out: 0, avail_out: OUTPUT_SIZE });
      }
      Object.assign(stream, { input: chunk, next_in: at, avail_in: chunk.length - at });
      const outputStart = stream.next_out;
      const status = zlibInflate(stream, Z_NO_FLUSH);
      at = stream.next_in;
      outputIsFull = stream.avail_out === 0;
      yield stream.output.subarray(outputStart, stream.next_out);

      betweenMembers = status !== Z_OK && status !== Z_BUF_ERROR;
      if (status === Z_STREAM_END && format === 'deflate') return;
      if (status === Z_STREAM_END || !betweenMembers) continue;
      const unread = UNREAD_TRAILER.get(stream.msg);
      if (unread === undefined) throw new BrokenStream();
      unreadTrailer = unread;
      damaged = true;
    }
  }
  if (damaged || !betweenMembers) throw new BrokenStream();
}
