import type { NodeLink, PhaseSource } from './loaded-phase.ts';
import { history, type HistoryEvent, type PastNode } from '../compare/history.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { oneLine } from '../model/text.ts';
import type { NodeRef } from '../workspace/tab-state.ts';

export interface EventRow extends Pick<HistoryEvent, 'phase' | 'kind'> {
  readonly title: string;
  readonly node: Omit<NodeLink, 'category'>;
  /** What it was made from, or what replaced it. */
  readonly other?: Omit<NodeLink, 'category'>;
  /** The nodes whose place it took. */
  readonly replaces: readonly Omit<NodeLink, 'category'>[];
  readonly details: string;
}

/** A node or an edge that a cut phase lacks may only be missing from the file. */
export function isCertain({ phases }: Compilation, { phase, kind }: HistoryEvent): boolean {
  return !phases[phase - 1].incomplete || kind === 'created';
}

export async function* events(
  source: PhaseSource,
  { ref, bookkeeping }: { ref: NodeRef; bookkeeping: boolean },
): AsyncGenerator<EventRow> {
  const compilation = source.compilation(ref.compilation);
  const link = ({ phase, id, idx, opcode }: PastNode): EventRow['node'] => ({
    ref: { ...ref, phase, id },
    label: oneLine(`${idx} ${opcode}`),
  });
  for (const event of await history(dialectOf(compilation), compilation, ref.phase, ref.id, { bookkeeping })) {
    const { phase, kind, node, inputs, properties } = event;
    if (!isCertain(compilation, event)) continue;
    const other = event.origin ?? event.replacement;
    const details = inputs?.map(({ index }) => `input ${index}`) ?? properties?.map(({ name }) => name) ?? [];
    const title = oneLine(compilation.phases[phase - 1].name);
    yield {
      phase,
      kind,
      title,
      node: link(node),
      other: other && link(other),
      replaces: event.replaces?.map(link) ?? [],
      details: oneLine(details.join(', ')),
    };
  }
}
