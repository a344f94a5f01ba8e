// Adapters between our chunks and the streams of the libraries that unpack them.
import { IdealscopeError } from '../../model/errors.ts';
import { LimitExceeded } from '../limits.ts';
import { BrokenStream, concatenate, HEAD_SIZE, type Chunks } from '../source.ts';

/** Turns a library's complaint about its input into `BrokenStream`. Our own errors pass through libraries unchanged. */
export function asBrokenStream(error: unknown): Error {
  return error instanceof IdealscopeError || error instanceof LimitExceeded ? error : new BrokenStream();
}

/** Safari cannot iterate over a stream with `for await`. */
export async function* chunksOfStream(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    throw asBrokenStream(error);
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** More than the checksum, index and footer at the end of an xz or zstd file usually take. */
const TAIL_SIZE = 256;

/**
 * Passes the chunks on, with the last bytes one at a time. A decoder drops the output of the step in which it finds a
 * wrong checksum, so that step should have no output.
 */
export async function* withSlowEnd(chunks: Chunks): Chunks {
  let tail: Uint8Array = new Uint8Array(0);
  for await (const chunk of chunks) {
    const bytes = concatenate([tail, chunk]);
    if (bytes.length > TAIL_SIZE) yield bytes.subarray(0, -TAIL_SIZE);
    tail = bytes.subarray(-TAIL_SIZE);
  }
  for (let at = 0; at < tail.length; at++) yield tail.subarray(at, at + 1);
}

export interface PeekedStream {
  readonly head: Uint8Array;
  /** Whether the stream breaks within the head. */
  readonly broken: boolean;
  /** The whole stream, with the head. */
  readonly chunks: Chunks;
  /** Releases the decoders of a stream that was not read to its end. */
  close(): Promise<unknown>;
}

/** Reads the first bytes of a stream, by which it is identified. */
export async function peek(stream: Chunks): Promise<PeekedStream> {
  const iterator = stream[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  let broken = false;
  try {
    for (let size = 0; size < HEAD_SIZE;) {
      const { done, value } = await iterator.next();
      if (done) break;
      first.push(value);
      size += value.length;
    }
  } catch (error) {
    if (!(error instanceof BrokenStream)) throw error;
    broken = true;
  }
  const head = concatenate(first);
  async function* chunks(): Chunks {
    // The chunks keep their sizes, which bound what one step of a decoder can make.
    yield* first;
    if (broken) throw new BrokenStream();
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, broken, chunks: chunks(), close: async () => iterator.return?.() };
}
