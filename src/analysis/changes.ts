import { changesOf } from '../compare/changes.ts';
import type { Counts, Difference } from '../compare/difference.ts';
import { markWords, type Span } from '../compare/words.ts';
import type { NodeId } from '../model/phase.ts';
import { oneLine, shorten } from '../model/text.ts';
import { CHANGES, type Change } from '../render/scene/scene.ts';
import { withoutBlankValues } from './blank-values.ts';
import type { NodeLink } from './loaded-phase.ts';
import type { ShownGraph } from './shown-graph.ts';

/** The inputs that differ, and the words that do in the first changed property. */
function gistOf(difference: Difference, id: NodeId, bookkeeping: boolean): string {
  const { inputs, properties } = changesOf(difference, id);
  const change = withoutBlankValues(difference.dialect, properties).find((one) => bookkeeping || !one.bookkeeping);
  const rewired = inputs.length > 0 ? `input ${inputs.map(({ index }) => index).join(', ')}` : '';
  if (!change) return rewired;
  const { before, after } = markWords(shorten(change.before ?? '', 200), shorten(change.after ?? '', 200));
  const marked = (spans: readonly Span[], sign: string): string => {
    const words = spans.flatMap(({ text, changed }) => (changed ? text.trim() : []));
    return words.length > 0 ? sign + words.join(' ') : '';
  };
  return oneLine([`${change.name}:`, marked(before, '−'), marked(after, '+'), rewired].filter(Boolean).join(' '));
}

export interface ChangeGroup {
  readonly opcode: string;
  readonly counts: Counts;
  readonly nodes: readonly { node: NodeLink; changes: readonly Change[]; gist: string }[];
}

/** The nodes that differ, by opcode, the largest group first. */
export function changes(shown: ShownGraph): ChangeGroup[] {
  if (!shown.compared) return [];
  const { overlay } = shown.compared;
  const successors = new Map(overlay.difference.replaced.map(({ from, to }) => [overlay.fromBefore(from), to]));
  const byOpcode = new Map<string, ChangeGroup['nodes'][number][]>();
  for (const row of overlay.phase.rows) {
    const id = overlay.phase.ids[row];
    const opcode = oneLine(overlay.phase.opcode(row));
    const flags = overlay.nodeChange(id);
    const kinds = CHANGES.filter((change) => flags[change]);
    if (kinds.length === 0) continue;
    const group = byOpcode.get(opcode) ?? [];
    const successor = successors.get(id);
    const modified = flags.rewired || flags.changed ? gistOf(overlay.difference, id, shown.bookkeeping) : '';
    group.push({
      node: shown.link(id),
      changes: kinds,
      gist: successor ? `replaced by ${shown.link(successor).label}` : modified,
    });
    byOpcode.set(opcode, group);
  }
  const groups = [...byOpcode].map(([opcode, nodes]): ChangeGroup => {
    const [added, removed, rewired, changed] = CHANGES.map(
      (change) => nodes.filter((one) => one.changes.includes(change)).length,
    );
    return { opcode, nodes, counts: { added, removed, rewired, changed } };
  });
  return groups.sort((a, b) => b.nodes.length - a.nodes.length || (a.opcode < b.opcode ? -1 : 1));
}
