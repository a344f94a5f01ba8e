import { idxOf } from '../dialect/c2/label.ts';
import { liveRangeOf } from '../dialect/c2/liveness.ts';
import { blocksOf } from '../dialect/c2/schedule.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeRow, Phase } from '../model/phase.ts';
import { printable } from '../model/text.ts';
import type { Query } from './parse.ts';
import { DEFAULT_TEMPLATE, nodeText } from './template.ts';

export { parseQuery, type Query } from './parse.ts';
export { QueryError } from './query-error.ts';

interface SearchOptions {
  /** The template of the labels that plain text is looked for in. */
  readonly template?: string;
}

interface PhaseMatches {
  /** The phase's position, from 1. */
  readonly position: number;
  readonly phase: Phase;
  readonly rows: readonly NodeRow[];
}

type NodeTest = (row: NodeRow) => boolean;

/** The nodes that a query matches, in the file's order. */
export function findNodes(phase: Phase, query: Query, { template = DEFAULT_TEMPLATE }: SearchOptions = {}): NodeRow[] {
  return phase.rows.filter(testFor(phase, query, template));
}

/** Yields for every phase, matches or none, so that the caller can show progress and stop at any phase. */
export async function* searchCompilation(
  compilation: Compilation,
  query: Query,
  options: SearchOptions = {},
): AsyncGenerator<PhaseMatches, void> {
  for (const { position } of compilation.phases) {
    const phase = await compilation.readPhase(position);
    yield { position, phase, rows: findNodes(phase, query, options) };
  }
}

function testFor(phase: Phase, query: Query, template: string): NodeTest {
  switch (query.kind) {
    case 'and':
    case 'or': {
      const tests = query.terms.map((term) => testFor(phase, term, template));
      return query.kind === 'and'
        ? (row) => tests.every((test) => test(row))
        : (row) => tests.some((test) => test(row));
    }
    case 'not': {
      const test = testFor(phase, query.term, template);
      return (row) => !test(row);
    }
    // Without remembered verdicts, nested neighbours would take exponential time.
    case 'input': {
      const test = remembered(testFor(phase, query.term, template));
      return (row) => phase.inputs(row).some((input) => input !== null && test(input));
    }
    case 'user': {
      const test = remembered(testFor(phase, query.term, template));
      return (row) => phase.uses(row).some(({ user }) => test(user));
    }
    case 'text':
      return textTest(phase, query.value, template);
    case 'idx':
      return (row) => idxOf(phase, row) === query.value;
    case 'id':
      return (row) => phase.ids[row] === query.value;
    case 'block': {
      const members = new Set(blocksOf(phase).blocks.find(({ name }) => name === query.value)?.nodes);
      return (row) => members.has(phase.ids[row]);
    }
    case 'liveRange':
      return liveRangeTest(phase, query.value);
    case 'has':
      return (row) => phase.property(row, query.property) !== undefined;
    case 'equals':
      return (row) => phase.property(row, query.property) === query.value;
    case 'pattern': {
      const occursIn = remembered(query.pattern.occursIn);
      return (row) => {
        const value = phase.property(row, query.property);
        return value !== undefined && occursIn(value);
      };
    }
  }
}

function textTest(phase: Phase, text: string, template: string): NodeTest {
  const wanted = comparable(text);
  const isIn = (value: string): boolean => comparable(value).includes(wanted);
  const longestWord = wanted.split(/[^a-z\d]+/).reduce((a, b) => (b.length > a.length ? b : a));
  return (row) => {
    if (phase.someValue(row, longestWord, isIn)) return true;
    const label = nodeText(phase, row, template);
    return isIn(label) || (label.includes('\n') && isIn(label.replaceAll('\n', '')));
  };
}

/** Text as a reader sees it: case, line breaks and the width of a gap make no difference. */
function comparable(text: string): string {
  const isPlain = !/[^ -~]| {2}/.test(text);
  return (isPlain ? text : printable(text).replace(/\s+/g, ' ')).toLowerCase();
}

/** The nodes that define or use a live range. */
function liveRangeTest(phase: Phase, id: string): NodeTest {
  const defines = (row: NodeRow | null): boolean => row !== null && liveRangeOf(phase, row) === id;
  return (row) => defines(row) || phase.inputs(row).some(defines);
}

function remembered<Key>(test: (key: Key) => boolean): (key: Key) => boolean {
  const verdicts = new Map<Key, boolean>();
  return (key) => {
    let verdict = verdicts.get(key);
    if (verdict === undefined) verdicts.set(key, (verdict = test(key)));
    return verdict;
  };
}
