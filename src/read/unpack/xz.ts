import xz from 'xz-decompress';
import type { Chunks } from '../source.ts';
import { chunksOfStream, withSlowEnd } from './streams.ts';

/** The first two bytes of an xz stream. */
const MAGIC = [0xfd, 0x37];

/** Decodes each of the streams that `cat` or a parallel compressor joined. The library stops after one. */
export async function* unxz(chunks: Chunks): Chunks {
  const pieces = cutBeforeStreams(withSlowEnd(chunks));
  for await (const first of pieces) {
    // Zeros may pad a stream.
    if (first.every((byte) => byte === 0)) continue;
    const source: UnderlyingDefaultSource<Uint8Array> = {
      start: (controller) => controller.enqueue(first),
      async pull(controller) {
        const { done, value } = await pieces.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    };
    // With no queue, the decoder takes no piece beyond the end of its stream.
    yield* chunksOfStream(new xz.XzReadableStream(new ReadableStream(source, { highWaterMark: 0 })));
  }
}

/** Starts a new piece wherever a stream may start. A cut at another place does no harm. */
async function* cutBeforeStreams(chunks: Chunks): AsyncGenerator<Uint8Array, void> {
  for await (const chunk of chunks) {
    let start = 0;
    for (let at = chunk.indexOf(MAGIC[0], 1); at >= 0; at = chunk.indexOf(MAGIC[0], at + 1)) {
      if ((chunk[at + 1] ?? MAGIC[1]) !== MAGIC[1]) continue;
      yield chunk.subarray(start, at);
      start = at;
    }
    yield chunk.subarray(start);
  }
}
