import type { NodeId, NodeRow, Phase } from '../../model/phase.ts';
import { oneLine, shorten } from '../../model/text.ts';

/** The number by which C2's logs know a node. One that has none goes by its id. */
export function idxOf(phase: Phase, row: NodeRow): string {
  return phase.property(row, 'idx') ?? phase.ids[row];
}

export function rowWithIdx(phase: Phase, idx: string | undefined): NodeRow | undefined {
  return idx === undefined ? undefined : phase.rows.find((row) => idxOf(phase, row) === idx);
}

/** A node as C2's logs name it: `155 Region`. */
export function labelOf(phase: Phase, row: NodeRow): string {
  return `${idxOf(phase, row)} ${phase.opcode(row)}`;
}

/** The same by id, which may be that of a missing node. */
export function labelOfId(phase: Phase, id: NodeId): string {
  const row = phase.rowOf(id);
  return row === undefined ? 'A missing node' : labelOf(phase, row);
}

/** A node's inputs as C2's logs list them: `=== 5 _ 7`. */
export function inputsText(phase: Phase, row: NodeRow): string {
  return ['===', ...phase.inputs(row).map((input) => (input === null ? '_' : idxOf(phase, input)))].join(' ');
}

/** The start of what C2 prints about a node. */
export function summaryOf(phase: Phase, row: NodeRow): string {
  return shorten(oneLine(phase.property(row, 'dump_spec') ?? '').trim(), 80);
}
