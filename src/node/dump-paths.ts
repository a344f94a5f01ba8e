import { lstatSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { IdealscopeError, type Warning } from '../model/errors.ts';
import { count } from '../model/text.ts';
import { checkSource } from '../read/dump-file.ts';
import { NotADump, skippedWarning, UnreadableFile } from '../read/identify.ts';
import { namesIn, pathsOfArgument, shownPath, systemPath } from './file-names.ts';
import { openSource } from './file-source.ts';
import { nodePlatform } from './platform.ts';
import { fileKey, statsOf } from './same-file.ts';
import { systemError } from './system-error.ts';

export interface FoundPaths {
  readonly paths: string[];
  readonly warnings: Warning[];
}

/** Throws the reader's own error unless the file is a dump. Without `search`, only its start is looked at. */
export async function checkDump(path: string, { search = true } = {}): Promise<void> {
  const source = await openSource(path);
  try {
    await checkSource(source, nodePlatform, { search });
  } finally {
    await source.close();
  }
}

/** The ordinary files directly in a folder, and links to such files. */
export function filesIn(folder: string): string[] {
  try {
    return namesIn(folder)
      .map((name) => join(folder, name))
      .filter((path) => statsOf(path)?.isFile());
  } catch (error) {
    throw systemError(`read ${shownPath(folder)}`, error);
  }
}

/** The files directly in a folder that are dumps by their content. A file that cannot be read gives a warning. */
export async function dumpsIn(folder: string): Promise<FoundPaths> {
  const found: FoundPaths = { paths: [], warnings: [] };
  for (const path of filesIn(folder)) {
    try {
      await checkDump(path, { search: false });
      found.paths.push(path);
    } catch (error) {
      if (!(error instanceof IdealscopeError)) throw error;
      if (error instanceof UnreadableFile || !(error instanceof NotADump)) found.warnings.push(skippedWarning(error));
    }
  }
  return found;
}

/**
 * Replaces each folder by the dumps in it, lists a file once under whatever names it has, and warns of other threads'
 * files that were not given. A folder with no dump is an error, unless `mayBeEmpty` is set.
 */
export async function expandPaths(given: readonly string[], { mayBeEmpty = false } = {}): Promise<FoundPaths> {
  const byFile = new Map<string, string>();
  const warnings: Warning[] = [];
  for (const path of given.flatMap(pathsOfArgument)) {
    const found = isFolder(path) ? await dumpsIn(path) : { paths: [path], warnings: [] };
    if (found.paths.length === 0 && !mayBeEmpty) {
      const reasons = found.warnings.map(({ message }) => `\n${message}`).join('');
      throw new IdealscopeError(`The folder ${shownPath(path)} has no graph dump in it.${reasons}`);
    }
    warnings.push(...found.warnings);
    for (const file of found.paths) {
      const key = keyOf(file);
      const known = byFile.get(key);
      if (known === undefined || (isLink(known) && !isLink(file))) byFile.set(key, file);
    }
  }
  // The other files in a folder that was given have been looked at already.
  for (const path of given.flatMap(pathsOfArgument).filter((path) => byFile.get(keyOf(path)) === path)) {
    const more = otherThreads(path).filter((other) => !byFile.has(keyOf(other)));
    if (more.length === 0) continue;
    const list = more.map((other) => basename(other)).join(', ');
    const message = `${path} has ${count(more.length, 'more file')} beside it, as a run with several compiler threads writes them: ${list}. Give them together, or give their folder.`;
    warnings.push({ message: shownPath(message) });
  }
  return { paths: [...byFile.values()], warnings };
}

export function isFolder(path: string): boolean {
  return path !== '-' && statsOf(path)?.isDirectory() === true;
}

function isLink(path: string): boolean {
  return lstatSync(systemPath(path), { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

function keyOf(path: string): string {
  const stats = path === '-' ? null : statsOf(path);
  return stats ? fileKey(stats) : resolve(path);
}

/** `x1.xml`, `x2.xml`... for `x.xml`. */
function otherThreads(path: string): string[] {
  const [, stem, extension = ''] = /^(.*?)(\.[^.]*(?:\.(?:gz|xz|zst))?)?$/s.exec(basename(path)) ?? [];
  const others: string[] = [];
  for (let thread = 1; ; thread++) {
    const other = join(dirname(path), `${stem}${thread}${extension}`);
    if (!statsOf(other)?.isFile()) return others;
    others.push(other);
  }
}
