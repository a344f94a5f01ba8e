import { ZSTDDecoder } from 'zstddec/stream';
import { BrokenStream, type Chunks } from '../source.ts';
import { asBrokenStream, withSlowEnd } from './streams.ts';

/** Decodes every frame with the reference decoder, which also verifies checksums. */
export async function* unzstd(chunks: Chunks): Chunks {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  // The library takes its input synchronously, so it is run only while a chunk waits here or the input has ended.
  const waiting: Uint8Array[] = [];
  let emptyStepsLeft = 0;
  function* input(): Iterable<Uint8Array> {
    for (let chunk; (chunk = waiting.shift());) {
      emptyStepsLeft = chunk.length;
      yield chunk;
    }
  }
  const steps = decoder.decodeStreaming(input());
  function* decodeWhile(goOn: () => boolean): Iterable<Uint8Array> {
    while (goOn()) {
      const { done, value } = steps.next();
      if (done) return;
      if (value.length > 0) yield value;
      // The library does not report a fault. It repeats the failed step, which takes no input and gives no output.
      else if (emptyStepsLeft-- === 0) throw new BrokenStream();
    }
  }
  try {
    for await (const chunk of withSlowEnd(chunks)) {
      waiting.push(chunk);
      yield* decodeWhile(() => waiting.length > 0);
    }
    yield* decodeWhile(() => true);
  } catch (error) {
    throw asBrokenStream(error);
  } finally {
    waiting.length = 0;
    finish(decodeWhile(() => emptyStepsLeft >= 0));
  }
}

/** The library frees its memory only at the end of its input, so a decoder that is given up is run to there. */
function finish(rest: Iterable<Uint8Array>): void {
  try {
    for (const chunk of rest) void chunk;
  } catch {
    // It complains that its input was cut, which we did on purpose.
  }
}
