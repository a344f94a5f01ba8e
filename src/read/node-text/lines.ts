// The kinds of line in node text. Each is recognized anywhere in its line, so a comment's or a quote's mark may precede it.

/**
 * The start of a node's line, with its `idx` and its opcode. `o12` is a node of the graph before matching. An opcode
 * may have hyphens, as `Unvalidated-Entry-Point` has.
 */
export const NODE_HEAD =
  /(?<![\w.$])(o?\d{1,9})[ \t]+>? ?([A-Za-z][\w-]*)[ \t]+===(?=[ \t]*(?:[_\d(|[\r\n]|o[\d\r\n]|o?$))/;

/** A terminal's colour code. In a paste, its escape character may be lost or spelled out. */
// eslint-disable-next-line no-control-regex
const COLOR_CODE = /(?:\x1b|\^\[|␛|\\e|\\033)\[[\d;]*[mK]|\[(?:\d;)?\d{1,2}m/g;

/** A backslash before a sign, or a backtick that is not part of a fence. */
const MARKDOWN_MARK = /\\(?=[[\]_*#<>|])|(?<!`)`(?!`)/g;

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', apos: "'", '#39': "'", quot: '"', nbsp: ' ' }));

/** Undoes what terminals, compilation logs, Markdown and web pages do to text. */
export function cleanText(text: string): string {
  if (!/[[&\t\u00a0]/.test(text)) return text;
  return text
    .replace(COLOR_CODE, '')
    .replace(MARKDOWN_MARK, '')
    .replace(/&(\w{2,4}|#39);/g, (entity, name: string) => ENTITIES.get(name) ?? entity)
    .replace(/[\t\u00a0]/g, ' ');
}

/** A line that says where the next nodes belong. */
export type Heading =
  | { readonly kind: 'compilation'; readonly compileId: number; readonly name: string; readonly osr: boolean }
  | { readonly kind: 'phase'; readonly title: string; readonly compileId?: number }
  /** A list of nodes starts that has no title of the JVM's. `title` is the debugger's command, if it is known. */
  | { readonly kind: 'list'; readonly title?: string }
  | { readonly kind: 'block'; readonly block: number }
  | { readonly kind: 'end' };

/** As -XX:+PrintCompilation and hs_err write it: time, id, attributes, tier, method and the bci of an OSR entry. */
const COMPILE_LINE =
  /(?<!\d[ \t]{0,20})\d+[ \t]+(\d{1,9})[ \t]([ \t%s!b]{0,12})(?:4[ \t]+)?([^\s\d]\S*::\S+)( @ \d+)? \(\d+ bytes\)\s*$/;

export function headingOf(line: string): Heading | undefined {
  const title = /\bAFTER: (\w+(?: \d+)?)\s*$/.exec(line)?.[1];
  if (title) return { kind: 'phase', title };
  const block = /\bBB#(\d+):\s*$/.exec(line)?.[1];
  if (block) return { kind: 'block', block: Number(block) };
  const logged = /<ideal compile_id='(\d+)'(?:[^>]*? compile_phase='([^']*)')?/.exec(line);
  if (logged) return { kind: 'phase', title: logged[2] ?? 'print_ideal', compileId: Number(logged[1]) };
  if (line.includes('</ideal>')) return { kind: 'end' };
  if (/\bdist\b.{0,50}\bdump\s*$/.test(line)) return { kind: 'list' };
  // `dump()` prints one node, and several such calls make one graph.
  const command = /\((?:gdb|lldb|rr)\) (?:(?:p|print|call|expr) )?(.{0,200}dump\w*\([^)].{0,200})/.exec(line)?.[1];
  if (command) return { kind: 'list', title: command.trim() };
  const compile = line.includes(' bytes)') ? COMPILE_LINE.exec(line) : null;
  return compile
    ? { kind: 'compilation', compileId: Number(compile[1]), name: compile[3], osr: !!compile[4] }
    : undefined;
}
