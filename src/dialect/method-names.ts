// The names of Java methods, as every compiler's inlining tree spells them.
import type { Method } from '../model/dump.ts';

/** Whether a frame's method is this method of the inlining tree. */
export function namesMethod(name: string, { shortName }: Method): boolean {
  return asInFrames(shortName) === asInFrames(name);
}

/** `jvms` keeps only what follows the last slash of a class's name, which for a hidden class is its address. */
function asInFrames(name: string): string {
  return withoutPackage(name.trim().replace(/^[^:]*[/+.](?=(0x[\da-f]+|\d+)::)/i, ''));
}

/** A method's short name has its package, and `jvms` has none. */
export function withoutPackage(name: string): string {
  return name.trim().replace(/^[^:[]*\.(?!0x)/, '');
}

/** The file of a method's outermost class, such as `java/util/TreeMap.java`; null if its name shows no class. */
export function sourceFileOf(method: Pick<Method, 'name'>): string | null {
  const qualified = method.name.split('(')[0].trim().split(' ').at(-1) ?? '';
  // A hidden class, such as a lambda's, has its address after a slash or a plus sign.
  const holder = qualified.slice(0, Math.max(0, qualified.lastIndexOf('.'))).replace(/[/+.]0x[\da-f]+$/i, '');
  const folders = unescaped(holder).split(/[./]/);
  const outer = folders.pop()?.replace(/(?<=[^$])\$.*/, '');
  return outer ? [...folders, `${outer}.java`].join('/') : null;
}

/** HotSpot writes the characters of a name that are not ASCII as `\uXXXX`. */
function unescaped(name: string): string {
  return name.replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
