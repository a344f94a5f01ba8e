import type { TitleNode } from '../dialect.ts';
import { withoutRunDependence } from './compare/significance.ts';

// A title is `Description[ n][: idx Opcode][ - callee]`.
const NODE = /: (\d+) ([A-Za-z]\w*)(?= - |\s*$)/;

/** Such as `600 CountedLoop` in `After Loop Unrolling: 600 CountedLoop`. */
export function nodeInTitle(title: string): TitleNode | undefined {
  const match = NODE.exec(title);
  if (!match) return undefined;
  return { idx: match[1], opcode: match[2], start: match.index + ': '.length, end: match.index + match[0].length };
}

/** In these a number is part of the name. In others it counts repeats. */
const NUMBERED_TITLE = /^(iter gvn|phaseidealloop|phaseccp) \d+$/;

/** A title without its capitals, its count of repeats and its node's `idx`. */
export function titleKey(name: string): string {
  // JDK 11 misspells CCP.
  const title = withoutRunDependence(name).toLowerCase().replace('phasecpp', 'phaseccp');
  return NUMBERED_TITLE.test(title) ? title : title.replace(/( \d+)?(?:: \d+ (\w+))?( - .*)?$/, ':$2$3');
}
