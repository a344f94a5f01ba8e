// Node text lacks some properties on which the meaning of a graph rests. They are inferred from what it has.
import { isNodeText } from '../../../model/node-text.ts';
import { perPhase, type NodeRow, type Phase } from '../../../model/phase.ts';
import type { DeriveProperty } from '../../dialect.ts';
import { inferIdealOpcode } from './ideal-opcode.ts';
import { inferEndsBlock, inferResultNumber, inferStartsBlock, inferType } from './type.ts';

const INFERENCES = {
  type: inferType,
  idealOpcode: inferIdealOpcode,
  con: inferResultNumber,
  is_block_start: (phase, row) => (inferStartsBlock(phase, row) ? 'true' : undefined),
  is_block_proj: (phase, row) => (inferEndsBlock(phase, row) ? 'true' : undefined),
} satisfies Record<string, DeriveProperty>;

type Fact = keyof typeof INFERENCES;

const columnsOf = perPhase(() => new Map<Fact, (string | undefined)[]>());

function inferredColumn(phase: Phase, name: Fact): (string | undefined)[] {
  const columns = columnsOf(phase);
  const column = columns.get(name) ?? phase.rows.map((row) => INFERENCES[name](phase, row));
  columns.set(name, column);
  return column;
}

/** A property as the XML has it, or as it is inferred for node text. */
export function factOf(phase: Phase, row: NodeRow, name: Fact): string | undefined {
  return phase.property(row, name) ?? (isNodeText(phase) ? inferredColumn(phase, name)[row] : undefined);
}

/** Whether any node of the phase has the property. */
export function hasFact(phase: Phase, name: Fact): boolean {
  return isNodeText(phase) ? inferredColumn(phase, name).some(Boolean) : phase.propertyNames.has(name);
}

/** The facts that filters, templates and queries may ask for. */
export const INFERRED_FACTS = (['type', 'con', 'idealOpcode'] as const).map((name): [string, DeriveProperty] => [
  name,
  (phase, row) => factOf(phase, row, name),
]);
