/** The class that one of C2's pointer types names, with dots in its package. */
export function classInType(type: string): string | null {
  const name = /^(?:(?:narrowoop:|stable:)\s*)*([^\s:*+[(]+)/.exec(type.trim())?.[1];
  if (name === undefined) return null;
  const dimensions = [...type.matchAll(/\[int(?::(\d+)\])?/g)].map(([, length = '']) => `[${length}]`);
  return name.replaceAll('/', '.') + dimensions.reverse().join('');
}
