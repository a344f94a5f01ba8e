import { withoutBlankValues } from '../../analysis/blank-values.ts';
import { changesOf, type InputChange, type PropertyChange } from '../../compare/changes.ts';
import { countsOf, differs, hasIncompleteSide, type Counts, type Difference } from '../../compare/difference.ts';
import { summaryOf } from '../../dialect/labels.ts';
import { dialectOf } from '../../dialect/registry.ts';
import { idxOf } from '../../model/node-index.ts';
import type { NodeId, Phase } from '../../model/phase.ts';
import { count, oneLine } from '../../model/text.ts';
import { ZERO_CELL } from '../output.ts';

/** A node as C2's logs call it, with its id where that is another number. */
export function nodeText({ id, idx, opcode }: { id: NodeId; idx: string; opcode: string }): string {
  return oneLine(`${idx} ${opcode}${id === idx ? '' : ` (id:${id})`}`);
}

function nodeTextIn(phase: Phase, id: NodeId | null): string {
  const row = id === null ? undefined : phase.rowOf(id);
  if (row === undefined) return '(none)';
  return nodeText({ id: phase.ids[row], idx: idxOf(phase, row), opcode: phase.opcode(row) });
}

export function inputChangeText(before: Phase, after: Phase, change: InputChange): string {
  return `input ${change.index}: ${nodeTextIn(before, change.before)} → ${nodeTextIn(after, change.after)}`;
}

export function propertyChangeText({ name, before, after }: PropertyChange): string {
  const valueText = (value: string | null): string => (value === null ? '(none)' : value || '(empty)');
  return oneLine(`${name}: ${valueText(before)} → ${valueText(after)}`);
}

export function countsText({ added, removed, rewired, changed }: Counts): string {
  return `${added} added, ${removed} removed, ${rewired} rewired, ${changed} changed`;
}

function valueOf(phase: Phase, id: NodeId): string {
  const row = phase.rowOf(id);
  return row === undefined ? '' : summaryOf(dialectOf(phase), phase, row);
}

function describeModified(difference: Difference, id: NodeId, bookkeeping: boolean): string[] {
  const { before, after } = difference;
  const { inputs, properties } = changesOf(difference, id);
  const was = nodeTextIn(before, difference.backward.get(id) ?? null);
  const is = nodeTextIn(after, id);
  const details = [
    ...inputs.map((change) => inputChangeText(before, after, change)),
    ...withoutBlankValues(difference.dialect, properties)
      .filter((change) => bookkeeping || !change.bookkeeping)
      .map(propertyChangeText),
  ];
  return [`~ ${is}${was === is ? '' : `, was ${was}`}`, ...details.map((line) => `    ${line}`)];
}

/** One line for each node that came or went, and the old and new values of each other node that differs. */
export function describeDifference(difference: Difference, bookkeeping: boolean): string[] {
  const { before, after } = difference;
  const counts = countsOf(difference);
  const isPartial = hasIncompleteSide(difference);
  if (isPartial && !differs(counts)) return ['Whether the phases differ is unknown, since one is incomplete.'];
  if (!differs(counts)) return [`No difference in ${count(after.size, 'node')}.`];
  const successors = new Map(difference.replaced.map(({ from, to }) => [from, to]));
  const removal = (id: NodeId): string => {
    const successor = successors.get(id);
    return successor === undefined ? `  ${valueOf(before, id)}` : `, replaced by ${nodeTextIn(after, successor)}`;
  };
  const modified = new Set([...difference.rewired, ...difference.changed]);
  return [
    ...difference.removed.map((id) => `- ${nodeTextIn(before, id)}${removal(id)}`.trimEnd()),
    ...difference.added.map((id) => `+ ${nodeTextIn(after, id)}  ${valueOf(after, id)}`.trimEnd()),
    ...[...modified].flatMap((id) => describeModified(difference, id, bookkeeping)),
    '',
    countsText(counts) + (difference.matched.length === 0 ? '. The phases have no node in common.' : ''),
    ...(isPartial ? ['One phase is incomplete, so there may be more differences.'] : []),
  ];
}

/** The cells under "added", "removed", "rewired" and "changed" in a table of phases. Zeros are left out. */
export function countCells({ added, removed, rewired, changed }: Counts, isPartial = false): (string | number)[] {
  return [added, removed, rewired, changed].map((amount) => (isPartial ? '?' : amount || ZERO_CELL));
}
