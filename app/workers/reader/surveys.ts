import { checkCompilation } from '../../../src/analysis/check.ts';
import { searchCompilation } from '../../../src/analysis/search.ts';
import { history, type HistoryEvent, type PastNode } from '../../../src/compare/history.ts';
import { dialectOf } from '../../../src/dialect/registry.ts';
import { oneLine } from '../../../src/model/text.ts';
import { parseQuery } from '../../../src/query/query.ts';
import type { CompilationKey, NodeRef, PhaseRef } from '../../../src/workspace/tab-state.ts';
import type { Open } from './background.ts';
import { LoadedPhase, type NodeLink } from '../../../src/analysis/shown-graph.ts';

/** Jobs that go through every phase. */

export interface Search {
  readonly keys: readonly CompilationKey[];
  readonly query: string;
  readonly template: string;
}

export interface PhaseHits extends PhaseRef {
  readonly name: string;
  readonly count: number;
  readonly first?: NodeRef;
}

export async function* search({ keys, query, template }: Search, open: Open): AsyncGenerator<PhaseHits> {
  const parsed = parseQuery(query);
  for (const key of keys) {
    for await (const { position, graph, rows } of searchCompilation(open(key), parsed, { template })) {
      const { phase } = graph;
      const place = { compilation: key, phase: position };
      const first = rows.length > 0 ? { ...place, id: phase.ids[rows[0]] } : undefined;
      yield { ...place, name: oneLine(phase.name), count: rows.length, first };
    }
  }
}

export interface ProblemRow {
  readonly node: NodeLink;
  readonly phase: string;
  readonly message: string;
}

export async function* problems({ key }: { key: CompilationKey }, open: Open): AsyncGenerator<ProblemRow> {
  const compilation = open(key);
  for await (const { position, phase, problems: found } of checkCompilation(compilation)) {
    const side = new LoadedPhase({ compilation: key, phase: position }, compilation, phase);
    for (const { node, message } of found) {
      yield { node: side.link(node), phase: oneLine(phase.name), message: oneLine(message) };
    }
  }
}

export interface EventRow extends Pick<HistoryEvent, 'phase' | 'kind'> {
  readonly title: string;
  readonly node: Omit<NodeLink, 'category'>;
  /** What it was made from, or what replaced it. */
  readonly other?: Omit<NodeLink, 'category'>;
  readonly details: string;
}

export async function* events(
  { ref, bookkeeping }: { ref: NodeRef; bookkeeping: boolean },
  open: Open,
): AsyncGenerator<EventRow> {
  const compilation = open(ref.compilation);
  const link = ({ phase, id, idx, opcode }: PastNode): EventRow['node'] => ({
    ref: { ...ref, phase, id },
    label: oneLine(`${idx} ${opcode}`),
  });
  for (const event of await history(dialectOf(compilation), compilation, ref.phase, ref.id, { bookkeeping })) {
    const { phase, kind, node, inputs, properties } = event;
    const other = event.origin ?? event.replacement;
    const details = inputs?.map(({ index }) => `input ${index}`) ?? properties?.map(({ name }) => name) ?? [];
    const title = oneLine(compilation.phases[phase - 1].name);
    yield { phase, kind, title, node: link(node), other: other && link(other), details: oneLine(details.join(', ')) };
  }
}
