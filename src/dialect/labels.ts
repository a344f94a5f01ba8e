import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { oneLine, shorten } from '../model/text.ts';
import type { Dialect } from './dialect.ts';

const LONGEST_SUMMARY = 80;

/** The label of the node with this id, which may be that of a missing node. */
export function labelOfId(dialect: Dialect, phase: Phase, id: NodeId): string {
  const row = phase.rowOf(id);
  return row === undefined ? 'A missing node' : dialect.labelOf(phase, row);
}

/** The start of a node's details, on one line. */
export function summaryOf(dialect: Dialect, phase: Phase, row: NodeRow): string {
  return shorten(oneLine(dialect.detailsOf(phase, row)).trim(), LONGEST_SUMMARY);
}
