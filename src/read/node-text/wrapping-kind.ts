// A terminal breaks a full line inside a word, and a mail program between two. This tells which of them wrapped a text.

/** Each is the natural logarithm of how much more likely something is in a terminal's text than in a mail's. */
const WEIGHTS = {
  fullLine: 1.3,
  nearlyFullLine: -1.5,
  shortLine: -8,
  startsWithBlank: 4,
  /** Of a node that only one way of joining leaves well formed. */
  form: 8,
  /** Of a word that only one way of joining makes, and that the text has elsewhere too. */
  knownWord: 3,
};
/** With this much evidence, the other way is about a thousand times less likely. */
const SURE = 7;
/** An editor may have trimmed this many blanks from the end of a full line. */
export const MOST_TRIMMED = 3;

const FRAME = String.raw`[^\s:]+::[^\s:@]+ @ bci:-?\d+(?: \(line -?\d+\))?`;
const EDGES = String.raw`(?:[ ()|]|o?\d+\b|_|NotANode|returns|exception)*`;
/** The parts of a node's line that have a strict form, after each run of blanks has become one. */
const FORMS = [
  new RegExp(String.raw`\d >? ?[A-Za-z]\w* === ${EDGES}\[\[${EDGES}\]\]`),
  new RegExp(String.raw` !jvms:(?: ${FRAME})+$`),
  / !orig=[\d[\],.o]+(?: !jvms:|$)/,
];

/** `lines` are those of one node, and `width` is the length of a full line. */
export function joinLines(lines: readonly string[], width: number, atColumn: boolean): string {
  return lines.reduce((text, line, at) =>
    atColumn
      ? text + ' '.repeat(Math.max(0, Math.min(MOST_TRIMMED, width - lines[at - 1].length))) + line
      : `${text}${text.endsWith(' ') ? '' : ' '}${line.trimStart()}`,
  );
}

/** `nodes` has the lines of each node. */
export function chooseWrapping(
  nodes: readonly (readonly string[])[],
  width: number,
): { readonly atColumn: boolean; readonly isSure: boolean } {
  const wrapped = nodes.filter((lines) => lines.length > 1);
  const words = new Set(wrapped.length > 0 ? nodes.flatMap(wholeWordsOf) : []);
  let evidence = 0;
  for (const lines of wrapped) {
    const [atColumn, atWords] = [true, false].map((way) => countForms(joinLines(lines, width, way)));
    evidence += WEIGHTS.form * Math.sign(atColumn - atWords);
    for (let at = 1; at < lines.length; at++) evidence += weighSeam(lines[at - 1], lines[at], width, words);
  }
  return { atColumn: evidence > 0, isSure: Math.abs(evidence) >= SURE };
}

function countForms(text: string): number {
  const plain = text.replace(/\s+/g, ' ').trim();
  return FORMS.filter((form) => form.test(plain)).length;
}

/** The words of a node that stand at no seam, and so are not cut. */
function wholeWordsOf(lines: readonly string[]): string[] {
  return lines.flatMap((line, at) => line.split(/\s+/).slice(at > 0 ? 1 : 0, at < lines.length - 1 ? -1 : undefined));
}

function weighSeam(line: string, next: string, width: number, words: ReadonlySet<string>): number {
  const missing = width - line.length;
  if (missing > MOST_TRIMMED) return WEIGHTS.shortLine;
  if (/^\s/.test(next)) return WEIGHTS.startsWithBlank;
  if (missing > 0) return WEIGHTS.nearlyFullLine;
  const [end, start] = [line.split(/\s/).at(-1) ?? '', next.split(/\s/, 1)[0]];
  if (end === '') return WEIGHTS.fullLine;
  const balance = Number(words.has(end + start)) - Number(words.has(end) && words.has(start));
  return WEIGHTS.fullLine + WEIGHTS.knownWord * balance;
}
