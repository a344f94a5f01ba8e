import type { NodeRow, Phase } from './phase.ts';

/** The number by which the compiler's logs know a node. One that has none goes by its id. */
export function idxOf(phase: Phase, row: NodeRow): string {
  return phase.property(row, 'idx') ?? phase.ids[row];
}

export function rowWithIdx(phase: Phase, idx: string | undefined): NodeRow | undefined {
  return idx === undefined ? undefined : phase.rows.find((row) => idxOf(phase, row) === idx);
}

/** A node's inputs by their numbers: `=== 5 _ 7`. */
export function inputsText(phase: Phase, row: NodeRow): string {
  return ['===', ...phase.inputs(row).map((input) => (input === null ? '_' : idxOf(phase, input)))].join(' ');
}
