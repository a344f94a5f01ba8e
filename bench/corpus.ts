import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { IdealscopeError } from '../src/model/errors.ts';
import type { Corpus } from './measure.ts';

const ENDINGS = ['.xml', '.xml.gz', '.xml.xz', '.bgv', '.bgv.gz'];

export function openCorpus(folder: string, scratch: string): Corpus {
  const unpacked = new Map<string, Promise<string>>();
  function packed(name: string): string {
    const path = ENDINGS.map((ending) => join(folder, name + ending)).find(existsSync);
    if (!path) throw new IdealscopeError(`${folder} has no ${name}.xml or .bgv, plain or as .gz or .xz.`);
    return path;
  }
  function dump(name: string): Promise<string> {
    const path = unpacked.get(name) ?? unpack(packed(name), scratch);
    unpacked.set(name, path);
    return path;
  }
  return { dump, packed, scratch };
}

/** The path of a dump's plain bytes, so that unpacking is timed neither for us nor for xmllint. */
export async function unpack(path: string, scratch: string): Promise<string> {
  if (!existsSync(path)) throw new IdealscopeError(`${path} does not exist.`);
  if (!/\.(gz|xz)$/.test(path)) return path;
  const plain = join(await mkdtemp(join(scratch, 'dump-')), basename(path).slice(0, -3));
  if (path.endsWith('.gz')) {
    await pipeline(createReadStream(path), createGunzip(), createWriteStream(plain));
    return plain;
  }
  const xz = spawn('xz', ['-dc', '--', path], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [[status]] = await Promise.all([once(xz, 'exit'), pipeline(xz.stdout, createWriteStream(plain))]);
  if (status !== 0) throw new IdealscopeError(`xz could not unpack ${path}.`);
  return plain;
}
