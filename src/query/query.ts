import { propertyOf, type AnnotatedPhase } from '../dialect/annotated-phase.ts';
import type { Dialect } from '../dialect/dialect.ts';
import { dominatorsOfNodes, nodesDominatedBy } from '../dialect/dominance.ts';
import { nodesOfLoop } from '../dialect/loops.ts';
import { idxOf } from '../model/node-index.ts';
import type { NodeRow, Phase } from '../model/phase.ts';
import { printable } from '../model/text.ts';
import type { Query } from './parse.ts';
import { DEFAULT_TEMPLATE, nodeText } from './template.ts';
import type { Order } from './tokens.ts';

export { parseQuery, type Query } from './parse.ts';
export { QueryError } from './query-error.ts';

export interface SearchOptions {
  /** The template of the labels that plain text is looked for in. */
  readonly template?: string;
}

type NodeTest = (row: NodeRow) => boolean;

const ORDERS: Readonly<Record<Order, (value: number, limit: number) => boolean>> = {
  '<': (value, limit) => value < limit,
  '<=': (value, limit) => value <= limit,
  '>': (value, limit) => value > limit,
  '>=': (value, limit) => value >= limit,
};

/** The functions that lead from the nodes that their argument matches to others. */
const RELATED = { loop: nodesInLoopsOf, dominates: dominatorsOfNodes, dominated: nodesDominatedBy };

function nodesInLoopsOf(dialect: Dialect, phase: Phase, rows: readonly NodeRow[]): Set<NodeRow> {
  const tree = dialect.loopsOf(phase);
  return new Set([...new Set(rows.flatMap((row) => tree.loopOf(row) ?? []))].flatMap(nodesOfLoop));
}

/** The nodes that a query matches, in the file's order. */
export function findNodes(
  graph: AnnotatedPhase,
  query: Query,
  { template = DEFAULT_TEMPLATE }: SearchOptions = {},
): NodeRow[] {
  return graph.phase.rows.filter(testFor(graph, query, template));
}

function testFor(graph: AnnotatedPhase, query: Query, template: string): NodeTest {
  const { phase, dialect } = graph;
  switch (query.kind) {
    case 'and':
    case 'or': {
      const tests = query.terms.map((term) => testFor(graph, term, template));
      return query.kind === 'and'
        ? (row) => tests.every((test) => test(row))
        : (row) => tests.some((test) => test(row));
    }
    case 'not': {
      const test = testFor(graph, query.term, template);
      return (row) => !test(row);
    }
    // Without remembered verdicts, nested neighbours would take exponential time.
    case 'input': {
      const test = remembered(testFor(graph, query.term, template));
      return (row) => phase.inputs(row).some((input) => input !== null && test(input));
    }
    case 'user': {
      const test = remembered(testFor(graph, query.term, template));
      return (row) => phase.uses(row).some(({ user }) => test(user));
    }
    case 'loop':
    case 'dominates':
    case 'dominated': {
      const related = RELATED[query.kind](dialect, phase, findNodes(graph, query.term, { template }));
      return (row) => related.has(row);
    }
    case 'text':
      return textTest(graph, query.value, template);
    case 'idx':
      return (row) => idxOf(phase, row) === query.value;
    case 'id':
      return (row) => phase.ids[row] === query.value;
    case 'block': {
      const members = new Set(
        dialect.controlFlow.blocksOf(phase).blocks.find(({ name }) => name === query.value)?.nodes,
      );
      return (row) => members.has(phase.ids[row]);
    }
    case 'liveRange':
      return liveRangeTest(graph, query.value);
    case 'class':
      return (row) => graph.dialect.classes.classesOf(graph.phase, row).includes(query.nodeClass);
    case 'has':
      return (row) => propertyOf(graph, row, query.property) !== undefined;
    case 'equals':
      return (row) => propertyOf(graph, row, query.property) === query.value;
    case 'order':
      return (row) => ORDERS[query.order](Number(propertyOf(graph, row, query.property) || NaN), query.limit);
    case 'pattern': {
      const occursIn = remembered(query.pattern.occursIn);
      return (row) => {
        const value = propertyOf(graph, row, query.property);
        return value !== undefined && occursIn(value);
      };
    }
  }
}

function textTest(graph: AnnotatedPhase, text: string, template: string): NodeTest {
  const { phase, dialect } = graph;
  const inferred = [...dialect.inferredProperties].filter(([name]) => !phase.propertyNames.has(name));
  const wanted = comparable(text);
  const isIn = (value: string): boolean => comparable(value).includes(wanted);
  const longestWord = wanted.split(/[^a-z\d]+/).reduce((a, b) => (b.length > a.length ? b : a));
  return (row) => {
    if (phase.someValue(row, longestWord, isIn)) return true;
    if (inferred.some(([, infer]) => isIn(infer(phase, row) ?? ''))) return true;
    const label = nodeText(graph, row, template);
    return isIn(label) || (label.includes('\n') && isIn(label.replaceAll('\n', '')));
  };
}

/** Text as a reader sees it: case, line breaks and the width of a gap make no difference. */
function comparable(text: string): string {
  const isPlain = !/[^ -~]| {2}/.test(text);
  return (isPlain ? text : printable(text).replace(/\s+/g, ' ')).toLowerCase();
}

/** The nodes that define or use a live range. */
function liveRangeTest({ phase, dialect }: AnnotatedPhase, id: string): NodeTest {
  const defines = (row: NodeRow | null): boolean => row !== null && dialect.backEnd?.liveRangeOf(phase, row) === id;
  return (row) => defines(row) || dialect.operandsOf(phase, row).some(defines);
}

function remembered<Key>(test: (key: Key) => boolean): (key: Key) => boolean {
  const verdicts = new Map<Key, boolean>();
  return (key) => {
    let verdict = verdicts.get(key);
    if (verdict === undefined) verdicts.set(key, (verdict = test(key)));
    return verdict;
  };
}
