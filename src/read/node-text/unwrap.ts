// Mail programs wrap long lines between words, and terminals at a fixed column. This puts each node on one line again.
import { paragraphsOf, PART_OF_A_NODE } from './paragraphs.ts';
import { chooseWrapping, joinLines, MOST_TRIMMED } from './wrapping-kind.ts';

export interface NodeLine {
  readonly text: string;
  /** The block under whose heading the node is listed. */
  readonly block: number | undefined;
  /** The other way to join its lines, where the text does not tell which is right. */
  readonly alternative?: string;
}

/** No program wraps lines that are shorter or longer than these. */
const NARROWEST = 20;
const WIDEST = 250;
/** A node's text never goes on for more lines, or more characters, without a sign that it is a node's. */
const MOST_PLAIN_LINES = 12;
const LONGEST_END = 1000;

export function nodeLinesOf(text: string): NodeLine[] {
  const paragraphs = paragraphsOf(text);
  const candidates = paragraphs.map(({ lines }) => lines);
  const proven = candidates.map(countProvenLines);
  const width = widthOf(candidates.flatMap((lines, at) => lines.slice(0, proven[at])));
  const indent = indentOf(candidates);
  const isWrapped = proven.some((amount) => amount > 1);
  const possible = candidates.map((lines, at) => {
    const amount = isWrapped || width <= WIDEST ? countFullLines(lines, proven[at], width) : 1;
    return lines.slice(0, amount).map((line) => line.slice(indent));
  });
  // Where no line is known to be wrapped, what follows the longest one is more likely other text.
  const nodes = isWrapped ? possible : possible.map((lines) => lines.slice(0, 1));
  const { atColumn, isSure } = chooseWrapping(nodes, width - indent);
  return nodes.map((lines, at) => {
    const line = { text: joinLines(lines, width - indent, atColumn), block: paragraphs[at].block };
    if (possible[at].length === 1 || (isWrapped && isSure)) return line;
    return { ...line, alternative: joinLines(possible[at], width - indent, !atColumn) };
  });
}

/** The length of the longest line. A single word may be longer than a mail program's lines. */
function widthOf(lines: readonly string[]): number {
  return lines.reduce((most, line) => (line.length > most && /\S\s+\S/.test(line) ? line.length : most), 0);
}

function indentOf(paragraphs: readonly (readonly string[])[]): number {
  return paragraphs.flat().reduce((least, line) => Math.min(least, line.search(/\S|$/)), Infinity);
}

/** How many lines surely belong to the node, because it cannot end earlier or because they can only be a node's. */
function countProvenLines(lines: readonly string[]): number {
  let proven = 1;
  let text = lines[0];
  let isClosed = false;
  for (let at = 1; at < Math.min(lines.length, proven + MOST_PLAIN_LINES); at++) {
    const [previous, line] = [lines[at - 1], lines[at]];
    // A wrapped line is about as long as the others, which other output between two nodes seldom is.
    if (previous.length + firstWordOf(line).length < NARROWEST || line.length > lines[0].length + 100) break;
    if (isFinished(text, line)) break;
    const seam = previous.slice(-8) + line.trimStart();
    const isPart = PART_OF_A_NODE.test(line) || (PART_OF_A_NODE.test(seam) && !PART_OF_A_NODE.test(previous.slice(-8)));
    isClosed ||= /\]\s*\]/.test(text);
    if (isPart || (proven === at && (!isClosed || isUnfinished(text)))) proven = at + 1;
    text = text.slice(-LONGEST_END) + line.trimStart();
  }
  return proven;
}

/** How many lines belong to the node if each line that is full goes on in the next. */
function countFullLines(lines: readonly string[], proven: number, width: number): number {
  let amount = proven;
  for (; amount < lines.length; amount++) {
    const [previous, line] = [lines[amount - 1], lines[amount]];
    const isFull = previous.length + Math.max(MOST_TRIMMED, 2 + firstWordOf(line).length) >= width;
    if (!isFull || isFinished(previous, line)) break;
  }
  return amount;
}

function firstWordOf(line: string): string {
  return /\S+/.exec(line)?.[0] ?? '';
}

/** Whether a node's text ends with a Java frame, and the next line starts no further frame or ancestor. */
function isFinished(text: string, next: string): boolean {
  return /\(line *-?\d+\)\s*$/.test(text.slice(-30)) && !/^\s*(\S+::|!|reexecute\b)/.test(next);
}

/** Whether a node's text ends inside a bracket or its Java position. Blanks at its seams may be missing. */
function isUnfinished(text: string): boolean {
  const end = text.slice(-LONGEST_END).trimEnd();
  return /[({[][^)}\]]*$|![a-z]*=?$/.test(end) || (end.includes('!jvms:') && !/(bci:-?\d+|\))$/.test(end));
}
