import { createReadStream, fstatSync, openSync } from 'node:fs';
import { IdealscopeError } from '../model/errors.ts';
import type { ByteSource, Chunks, SourceLocation } from '../read/source.ts';
import { PooledFile, readFully } from './descriptors.ts';
import { shownPath, systemPath } from './file-names.ts';
import { SpoolFile } from './spool.ts';
import { systemError } from './system-error.ts';

function fileSource(name: string, path: string, file: PooledFile): ByteSource {
  return {
    name,
    size: Number(file.stats.size),
    location: { path },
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
export async function openSource(path: string, name = shownPath(path)): Promise<ByteSource> {
  if (path === '-' && process.stdin.isTTY)
    throw new IdealscopeError('"-" reads standard input, but nothing is piped in.');
  try {
    if (path === '-') return await spoolStream('standard input', process.stdin);
    const descriptor = openSync(systemPath(path), 'r');
    const stats = fstatSync(descriptor);
    if (stats.isFIFO() || stats.isSocket()) return await spoolStream(name, createReadStream('', { fd: descriptor }));
    return fileSource(name, path, new PooledFile(path, descriptor));
  } catch (error) {
    throw systemError(`read ${name}`, error);
  }
}

/** The bytes of a source that another thread has open. */
export async function reopenSource(name: string, size: number, location: SourceLocation): Promise<ByteSource> {
  if ('path' in location) return openSource(location.path, name);
  const { descriptor, offset } = location;
  return {
    name,
    size,
    read: async (start, end, scratch = new Uint8Array(end - start)) =>
      readFully(descriptor, offset + start, scratch.subarray(0, Math.max(0, Math.min(end, size) - start))),
    close: async () => {},
  };
}
