// A recording and a dump spell one method differently. These functions say when they mean the same.
import type { RecordedMethod } from '../../model/recording.ts';

/** A method as a dump names it. */
export interface DumpedName {
  /** With dots, and with its package where the dump gives that. */
  readonly className: string;
  readonly name: string;
  /** A letter for each parameter, as in a descriptor, and `L` for any reference. Null where the dump has none. */
  readonly parameters: string | null;
}

const PRIMITIVES = new Map(
  Object.entries({ boolean: 'Z', byte: 'B', char: 'C', short: 'S', int: 'I', long: 'J', float: 'F', double: 'D' }),
);

/** A hidden class ends in an address or a hash, and a lambda's before JDK 21 has a counter too. All differ between runs. */
const HIDDEN_SUFFIX = /(?:(?<=\$\$Lambda)\$\d+)?(?:[.+]0x[\da-f]+(?:\.\d+)?|\.\d+)$/i;

/** Parses `static jint Demo.fold(jint, jobject)` or `Demo::fold`. */
export function parseDumpedName(text: string): DumpedName {
  const [before, after] = text.split('(') as [string, string?];
  const qualified = (before.trim().split(' ').at(-1) ?? '')
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/::|\//g, '.');
  const dot = qualified.lastIndexOf('.');
  const types = after?.split(')')[0].match(/[^\s,]+/g) ?? [];
  const parameters = types.map((type) => PRIMITIVES.get(type.replace(/^j/, '')) ?? 'L').join('');
  return {
    className: qualified.slice(0, Math.max(0, dot)),
    name: qualified.slice(dot + 1),
    parameters: after === undefined ? null : parameters,
  };
}

function parametersOf(descriptor: string): string {
  return descriptor.slice(1, descriptor.indexOf(')')).replace(/\[*L[^;]*;|\[+./g, 'L');
}

/** Whether a dump's name can mean this method. The dump may leave out the package and the parameters. */
export function namesRecordedMethod(dumped: DumpedName, { className, name, descriptor }: RecordedMethod): boolean {
  if (dumped.name !== name) return false;
  if (dumped.parameters !== null && descriptor !== null && dumped.parameters !== parametersOf(descriptor)) return false;
  if (dumped.className === className) return true;
  // A node's position gives a hidden class by its address alone.
  if (/^(0x[\da-f]+|\d+)$/i.test(dumped.className)) return HIDDEN_SUFFIX.test(className);
  const recorded = className.replace(HIDDEN_SUFFIX, '');
  const wanted = dumped.className.replace(HIDDEN_SUFFIX, '');
  // Only a position, which has no parameters, leaves out the package.
  const mayLackPackage = dumped.parameters === null && !wanted.includes('.');
  return recorded === wanted || (mayLackPackage && recorded.endsWith(`.${wanted}`));
}

/** A class as Java source spells it: `float[]` for `[F`. */
export function javaClassName(className: string): string {
  const [, brackets, letter, element] = /^(\[+)(?:(\w)|L(.*);)$/.exec(className) ?? [];
  const name = element ?? [...PRIMITIVES].find(([, code]) => code === letter)?.[0];
  return name === undefined ? className : name + '[]'.repeat(brackets.length);
}
