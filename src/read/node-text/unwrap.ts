// Mail programs wrap long lines between words, and terminals at a fixed column. This puts each node on one line again.
import { headingOf, NODE_HEAD } from './lines.ts';

/** A node's line and the lines after it, up to the next node or heading. */
interface Paragraph {
  readonly first: string;
  readonly rest: string[];
  readonly block: number | undefined;
}

interface Wrapping {
  /** The length of the longest line. */
  readonly width: number;
  /** Whether lines were broken at that column, also inside a word. */
  readonly atColumn: boolean;
  /** How far the whole text is indented. */
  readonly indent: number;
}

export interface NodeLine {
  readonly text: string;
  /** The block under whose heading the node is listed. */
  readonly block: number | undefined;
}

const USUAL_TERMINAL_WIDTHS = [80, 100, 120, 132];
/** These stand only in a node's line, so a line that has them and starts no node is the rest of one. */
const PART_OF_A_NODE =
  /!jvms:|!orig=|bci:-?\d|\(line\b|^\W*(l?i?n?e )?\d*\)\s*$|\]\]|\bidx=\w+;|:(exact|NotNull)\b|\bC=-?\d/;

export function nodeLinesOf(text: string): NodeLine[] {
  const paragraphs = paragraphsOf(text.split(/\r\n?|\n/));
  const wrapped = paragraphs.flatMap(linesKnownToBeWrapped);
  if (wrapped.length === 0) return paragraphs.map(({ first, block }) => ({ text: first, block }));
  const lengths = [...paragraphs.map(({ first }) => first), ...wrapped].map(({ length }) => length);
  const width = lengths.reduce((a, b) => Math.max(a, b));
  const indents = paragraphs.flatMap(({ first, rest }) => [first, ...rest].map((line) => line.search(/\S/)));
  const indent = indents.reduce((a, b) => Math.min(a, b));
  const joinAll = (atColumn: boolean): NodeLine[] =>
    paragraphs.map((paragraph) => ({ text: join(paragraph, { width, atColumn, indent }), block: paragraph.block }));

  // A terminal fills each line, although an editor may then have trimmed the blanks at its end.
  const fullLines = wrapped.filter(({ length }) => length === width).length;
  if (fullLines < 0.3 * wrapped.length) return joinAll(false);
  const atWords = joinAll(false);
  const atColumn = joinAll(true);
  const advantage = countWellFormed(atColumn) - countWellFormed(atWords);
  const markLength = /^[\s>*/]*/.exec(paragraphs.find(({ rest }) => rest.length > 0)?.rest[0] ?? '')?.[0].length ?? 0;
  const hasUsualWidth = USUAL_TERMINAL_WIDTHS.some((usual) => width >= usual && width - markLength <= usual);
  const isTerminal = fullLines >= 0.6 * wrapped.length && (fullLines >= 3 || hasUsualWidth);
  return advantage > 0 || (advantage === 0 && isTerminal) ? atColumn : atWords;
}

/** A line that is joined in the wrong way mostly shows it in its Java position, which has a strict form. */
function countWellFormed(lines: readonly NodeLine[]): number {
  const position = / !jvms: +[\w$/.]+::[\w$<>]+ +@ +bci:-?\d+ +\(line +-?\d+\)(?: |$)/;
  return lines.filter(({ text }) => position.test(text)).length;
}

function paragraphsOf(lines: readonly string[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let open: Paragraph | undefined;
  let block: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (NODE_HEAD.test(line) || isWrappedHead(line, lines[at + 1] ?? '')) {
      paragraphs.push((open = { first: line, rest: [], block }));
      continue;
    }
    const heading = headingOf(line);
    if (heading?.kind === 'block') block = heading.block;
    if (heading || /^[\s>*/]*(```.*|~~~.*|-{9,}|\((gdb|lldb|rr)\).*)$|^\s*(\*\/)?$/.test(line)) open = undefined;
    open?.rest.push(line);
  }
  return paragraphs;
}

/** Behind wide columns, a line may be wrapped even before its `===`. */
function isWrappedHead(line: string, next: string): boolean {
  if (!next.includes('=') || NODE_HEAD.test(next)) return false;
  const rest = next.replace(/^[\s>*/]*/, '');
  return NODE_HEAD.test(`${line} ${rest}`) || NODE_HEAD.test(line + rest) || NODE_HEAD.test(line + next);
}

/** The lines of a paragraph that a later line with a part of a node shows to be wrapped. */
function linesKnownToBeWrapped({ first, rest }: Paragraph): string[] {
  const unknown = rest.findIndex((line) => line.length > first.length + 100);
  const last = (unknown < 0 ? rest : rest.slice(0, unknown)).findLastIndex((line) => PART_OF_A_NODE.test(line));
  const isOpen = rest.length > 0 && !first.includes(']]');
  const lines = [first, ...rest].slice(0, Math.max(last + 1, Number(isOpen)));
  // A wrapped line is about as long as the others, which other output between two nodes seldom is.
  return lines.every(({ length }) => length >= 20) && (last < 1 || !isFinished(first, rest[0])) ? lines : [];
}

/** Whether a node's text ends with a Java frame, and the next line starts no further frame. */
function isFinished(text: string, next: string): boolean {
  return /!jvms:.*\(line -?\d+\)\s*$/.test(text.slice(-2000)) && !/^\W*\S+::\S+( @.*)?\s*$/.test(next);
}

function join({ first, rest }: Paragraph, { width, atColumn, indent }: Wrapping): string {
  const mark = /^[\s>*/#+|-]*/.exec(first)?.[0].trimEnd() ?? '';
  let text = first;
  let previous = first;
  let isClosed = first.includes(']]');
  for (const line of rest) {
    const content =
      mark !== '' && line.startsWith(mark) ? line.slice(mark.length).replace(/^ /, '') : line.slice(indent);
    const nextWord = /\S*/.exec(content.trimStart())?.[0] ?? '';
    const wasFull = atColumn ? previous.length >= width - 3 : previous.length + 2 + nextWord.length >= width;
    const goesOn = PART_OF_A_NODE.test(content) || (wasFull && (atColumn || !isFinished(text, content)));
    if (isClosed && !goesOn) break;
    text += atColumn ? ' '.repeat(Math.max(0, width - previous.length)) + content : ` ${content.trimStart()}`;
    isClosed ||= (previous.slice(-1) + content).includes(']]');
    previous = line;
  }
  return text;
}
