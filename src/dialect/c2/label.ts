import { idxOf } from '../../model/node-index.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import { isTop } from './values.ts';

/** A node as C2's logs name it: `155 Region`. The constant that stands for a dead value is `top`. */
export function labelOf(phase: Phase, row: NodeRow): string {
  return isTop(phase, row) ? 'top' : `${idxOf(phase, row)} ${phase.opcode(row)}`;
}

/** What C2 prints about a node after its edges. */
export function detailsOf(phase: Phase, row: NodeRow): string {
  return phase.property(row, 'dump_spec') ?? '';
}
