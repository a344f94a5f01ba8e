import { createReadStream, fstatSync, openSync } from 'node:fs';
import { IdealscopeError } from '../model/errors.ts';
import type { ByteSource, Chunks } from '../read/source.ts';
import { PooledFile } from './descriptors.ts';
import { shownPath, systemPath } from './file-names.ts';
import { SpoolFile } from './spool.ts';
import { systemError } from './system-error.ts';

function fileSource(name: string, file: PooledFile): ByteSource {
  return {
    name,
    size: Number(file.stats.size),
    async read(start, end, scratch = new Uint8Array(end - start)) {
      try {
        return file.read(start, scratch.subarray(0, end - start));
      } catch (error) {
        throw systemError(`read ${name}`, error);
      }
    },
    close: async () => file.close(),
  };
}

async function spoolStream(name: string, stream: Chunks): Promise<ByteSource> {
  const spool = new SpoolFile().createSpool(name);
  try {
    for await (const chunk of stream) await spool.append(chunk);
    return spool;
  } catch (error) {
    await spool.close();
    throw error;
  }
}

/** Opens a file. A pipe, and standard input as `-`, are read to their end into a spool. */
export async function openSource(path: string): Promise<ByteSource> {
  if (path === '-' && process.stdin.isTTY)
    throw new IdealscopeError('"-" reads standard input, but nothing is piped in.');
  const name = shownPath(path);
  try {
    if (path === '-') return await spoolStream('standard input', process.stdin);
    const descriptor = openSync(systemPath(path), 'r');
    const stats = fstatSync(descriptor);
    if (stats.isFIFO() || stats.isSocket()) return await spoolStream(name, createReadStream('', { fd: descriptor }));
    return fileSource(name, new PooledFile(path, descriptor));
  } catch (error) {
    throw systemError(`read ${name}`, error);
  }
}
