/** The node that a phase's title names. `start` and `end` bound its `idx Opcode` in the title. */
export interface TitleNode {
  readonly idx: string;
  readonly opcode: string;
  readonly start: number;
  readonly end: number;
}

// A title is `Description[ n][: idx Opcode][ - callee]`.
const NODE = /: (\d+) ([A-Za-z]\w*)(?= - |\s*$)/;

/** Such as `600 CountedLoop` in `After Loop Unrolling: 600 CountedLoop`. */
export function nodeInTitle(title: string): TitleNode | undefined {
  const match = NODE.exec(title);
  if (!match) return undefined;
  return { idx: match[1], opcode: match[2], start: match.index + ': '.length, end: match.index + match[0].length };
}
