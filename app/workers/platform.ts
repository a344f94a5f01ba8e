import { IdealscopeError } from '../../src/model/errors.ts';
import { concatenate, type ByteSource, type Platform, type Spool } from '../../src/read/source.ts';

const BLOB_SIZE = 1 << 22;

async function readBlob(blob: Blob, start: number, end: number, failure: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.slice(start, end).arrayBuffer());
  } catch {
    throw new IdealscopeError(failure);
  }
}

export function blobSource(name: string, blob: Blob): ByteSource {
  const failure = `Cannot read ${name}: it is a folder, or it has changed or moved since it was opened. Open it again.`;
  return { name, size: blob.size, read: (start, end) => readBlob(blob, start, end, failure), close: async () => {} };
}

/** Keeps its bytes in blobs, which the browser moves to disk when they are many and deletes with the page. */
class BlobSpool implements Spool {
  readonly name: string;
  size = 0;
  #blob = new Blob();
  #pending: Uint8Array[] = [];

  constructor(name: string) {
    this.name = name;
  }

  async append(chunk: Uint8Array): Promise<void> {
    this.#pending.push(chunk);
    this.size += chunk.length;
    if (this.size - this.#blob.size >= BLOB_SIZE) this.#flush();
  }

  read(start: number, end: number): Promise<Uint8Array> {
    this.#flush();
    const failure = `Cannot unpack ${this.name}: the browser's temporary storage is full. Unpack the file and open that.`;
    return readBlob(this.#blob, start, end, failure);
  }

  async close(): Promise<void> {
    this.#blob = new Blob();
    this.#pending = [];
  }

  #flush(): void {
    if (this.#pending.length > 0) this.#blob = new Blob([this.#blob, concatenate(this.#pending.splice(0))]);
  }
}

export const browserPlatform: Platform = { createSpool: async (name) => new BlobSpool(name) };
