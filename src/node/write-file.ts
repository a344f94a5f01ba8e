import { randomUUID } from 'node:crypto';
import { accessSync, constants, fstatSync, rmSync } from 'node:fs';
import type { BigIntStats } from 'node:fs';
import { open, readlink, realpath, rename, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { IdealscopeError } from '../model/errors.ts';
import { dumpsIn } from './dump-paths.ts';
import { pathsOfArgument } from './file-names.ts';
import { isSameFile, statsOf } from './same-file.ts';
import { systemError } from './system-error.ts';

type Chunks = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Writes a file whole or not at all. It refuses to replace any of `inputs`, under whatever name or link.
 * An input may be `-` for standard input, or a folder that was read for its dumps.
 */
export async function writeAtomically(path: string, chunks: Chunks, inputs: readonly string[]): Promise<void> {
  const existing = statsOf(path);
  if (existing) await refuseToReplace(path, existing, inputs);
  try {
    if (existing) accessSync(path, constants.W_OK);
    const target = await targetOf(path);
    const draft = join(dirname(target), `.idealscope-${randomUUID()}.tmp`);
    const file = await open(draft, 'wx', existing ? Number(existing.mode) : undefined);
    await removingAfterwards(draft, async () => {
      await writeFile(file, chunks).finally(() => file.close());
      await rename(draft, target);
    });
  } catch (error) {
    throw systemError(`write ${path}`, error);
  }
}

/** A link is written through, as the shell would do, also if the file that it names does not exist yet. */
async function targetOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    const link = await readlink(path).catch(() => null);
    return link === null ? path : targetOf(resolve(await realpath(dirname(path)), link));
  }
}

async function refuseToReplace(path: string, existing: BigIntStats, inputs: readonly string[]): Promise<void> {
  if (!existing.isFile()) throw new IdealscopeError(`Cannot write ${path}: it is not an ordinary file.`);
  if ((existing.mode & 0o222n) === 0n) {
    throw new IdealscopeError(`${path} is read-only, and is not replaced. Choose another name for the output.`);
  }
  for (const input of inputs.flatMap(pathsOfArgument)) {
    const stats = input === '-' ? fstatSync(0, { bigint: true }) : statsOf(input);
    const files = stats?.isDirectory() ? (await dumpsIn(input)).paths.map(statsOf) : [stats];
    if (files.some((file) => isSameFile(existing, file))) {
      throw new IdealscopeError(`${path} is an input, and is not replaced. Choose another name for the output.`);
    }
  }
}

/** Removes the draft when the work ends, also if a signal ends it. */
async function removingAfterwards(draft: string, work: () => Promise<void>): Promise<void> {
  function finish(signal?: NodeJS.Signals): void {
    for (const name of SIGNALS) process.off(name, finish);
    rmSync(draft, { force: true });
    if (signal) process.kill(process.pid, signal);
  }
  for (const name of SIGNALS) process.on(name, finish);
  await work().finally(finish);
}
