import { IdealscopeError } from '../../model/errors.ts';

/** An escape, a character class, a group's opening, a quantifier, or any other one character. */
const TOKEN = /\\[pP]\{\w+\}|\\x\w\w|\\u\w{4}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\??|(?:[*+?]|\{\d+(?:,\d*)?\})[+?]?|./gs;
const QUANTIFIER = /^([*+?]|\{\d.*\})([+?]?)$/;

/**
 * Rewrites Java's possessive quantifiers, such as `\d++`, which JavaScript lacks. A lookahead never gives back what it
 * matched, so `(?=(?<name>\d+))\k<name>` means the same.
 */
export function withoutPossessiveQuantifiers(pattern: string): string {
  const openGroups: number[] = [];
  let result = '';
  let atomStart = 0;
  let rewritten = 0;
  for (const [token] of pattern.matchAll(TOKEN)) {
    const [, quantifier, mode] = QUANTIFIER.exec(token) ?? [];
    if (mode === '+') {
      const name = `possessive${rewritten++}`;
      result = `${result.slice(0, atomStart)}(?=(?<${name}>${result.slice(atomStart)}${quantifier}))\\k<${name}>`;
      continue;
    }
    if (token.startsWith('(')) openGroups.push(result.length);
    else atomStart = token === ')' ? (openGroups.pop() ?? 0) : result.length;
    result += token;
  }
  if (rewritten > 0 && /\\[1-9]/.test(pattern.replaceAll('\\\\', ''))) {
    throw new IdealscopeError('bad regular expression: beside a possessive quantifier, refer to a group by its name');
  }
  return result;
}
