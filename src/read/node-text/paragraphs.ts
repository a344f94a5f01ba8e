// Divides text into the lines that start a node, each with the lines that may be the rest of it.
import { headingOf, NODE_HEAD } from './lines.ts';

/** A node's line and the lines after it, up to the next node or heading. All lack the mark that quotes them. */
export interface Paragraph {
  readonly lines: readonly string[];
  /** The block under whose heading the node is listed. */
  readonly block: number | undefined;
}

/** These stand only in a node's line, so a line that has them and starts no node is the rest of one. */
export const PART_OF_A_NODE = /!jvms:|!orig=|bci:-?\d|\(line \d|\]\]|\bidx=\w+;|:(exact|NotNull)\b|\bC=-?\d/;

const QUOTE_MARK = /^[\s>*/#+|-]*/;
const END_OF_A_LIST = /^[\s>*/]*(```.*|~~~.*|-{9,}|\{(code|noformat)\}|\((gdb|lldb|rr)\).*)$|^\s*\*\/$/;
const NODE_HEADS = new RegExp(NODE_HEAD, 'g');

export function paragraphsOf(text: string): Paragraph[] {
  const lines = text.split(/\r\n?|\n/).flatMap(splitAtNodes);
  const paragraphs: { lines: string[]; block: number | undefined }[] = [];
  let open: string[] | undefined;
  let mark = '';
  let block: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (NODE_HEAD.test(line) || isWrappedHead(line, lines[at + 1] ?? '')) {
      mark = QUOTE_MARK.exec(line)?.[0].trimEnd() ?? '';
      paragraphs.push({ lines: (open = [line.slice(mark.length)]), block });
      continue;
    }
    const heading = headingOf(line);
    if (heading?.kind === 'block') block = heading.block;
    const content = line.startsWith(mark) ? line.slice(mark.length) : line;
    if (heading || END_OF_A_LIST.test(line) || content.trim() === '') open = undefined;
    open?.push(content);
  }
  return paragraphs;
}

/** A web page shows lines that are not marked as code as one, so a node may start behind the end of another. */
function splitAtNodes(line: string): string[] {
  const first = line.indexOf('===');
  if (first < 0 || (first === line.lastIndexOf('===') && !PART_OF_A_NODE.test(line.slice(0, first)))) return [line];
  const pieces: string[] = [];
  let start = 0;
  let searched = 0;
  for (const { index } of line.matchAll(NODE_HEADS)) {
    if (PART_OF_A_NODE.test(line.slice(searched, index))) pieces.push(line.slice(start, (start = index)));
    searched = index;
  }
  return [...pieces, line.slice(start)];
}

/** Behind wide columns, a line may be wrapped even before its `===`. */
function isWrappedHead(line: string, next: string): boolean {
  if (!next.includes('=') || NODE_HEAD.test(next)) return false;
  const rest = next.replace(/^[\s>*/]*/, '');
  return NODE_HEAD.test(`${line} ${rest}`) || NODE_HEAD.test(line + rest) || NODE_HEAD.test(line + next);
}
