// A file's name may be any bytes, but Node decodes it as UTF-8 and then cannot find the file again. In our paths, each
// byte above 127 of a name that is not UTF-8 is a lone surrogate from U+DC80 to U+DCFF, which no real name contains.
import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/gu;

const byteOf = (escaped: string): number => escaped.charCodeAt(0) - ESCAPE_BASE;

/** The names in a folder, shorter first, so that x.xml, x2.xml and x10.xml are in their threads' order. */
export function namesIn(folder: string): string[] {
  const names = readdirSync(systemPath(folder), { encoding: 'buffer' }).map((name) => {
    return isUtf8(name)
      ? name.toString()
      : String.fromCharCode(...[...name].map((byte) => (byte < 128 ? byte : ESCAPE_BASE + byte)));
  });
  return names.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
}

/** The path as Node's file functions need it. */
export function systemPath(path: string): string | Buffer {
  const parts = path.split(ESCAPED_BYTE);
  if (parts.length === 1) return path;
  return Buffer.concat(parts.map((part, i) => (i % 2 === 0 ? Buffer.from(part) : Buffer.of(byteOf(part)))));
}

/** The path for people to read, with a name that is not UTF-8 taken as Latin-1. */
export function shownPath(path: string): string {
  return path.replace(ESCAPED_BYTE, (escaped) => String.fromCharCode(byteOf(escaped)));
}

/** In a command's argument Node has replaced such bytes by U+FFFD. Gives the paths that it may have been. */
export function pathsOfArgument(path: string): string[] {
  if (!path.includes('\ufffd')) return [path];
  const paths = pathsOfArgument(dirname(path)).flatMap((folder) => {
    try {
      return namesIn(folder)
        .filter((name) => systemPath(name).toString() === basename(path))
        .map((name) => join(folder, name));
    } catch {
      return [];
    }
  });
  return paths.length > 0 ? paths : [path];
}
