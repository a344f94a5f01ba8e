import { idxOf } from '../../model/node-index.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';

/** A node as C2's logs name it: `155 Region`. */
export function labelOf(phase: Phase, row: NodeRow): string {
  return `${idxOf(phase, row)} ${phase.opcode(row)}`;
}

/** What C2 prints about a node after its edges. */
export function detailsOf(phase: Phase, row: NodeRow): string {
  return phase.property(row, 'dump_spec') ?? '';
}
