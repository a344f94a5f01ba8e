// A node as a line of a listing, in the forms that C2's listings have.
import type { NodeRow, Phase } from '../../model/phase.ts';
import type { BlockNameOf } from '../dialect.ts';
import { controlGraphOf, pathOfValue } from './control.ts';
import { isConstant, isFixed, isGuard, isIr, kindsOf, operandsOf, STORE } from './kinds.ts';
import { branchLabel, constantLabel, detailsOf, labelOf, outputNumberOf } from './labels.ts';
import { inputOn, inputsOn } from './ports.ts';

export function codeOf(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string {
  const label = labelOf(phase, row);
  const statement = statementOf(phase, row, blockNameOf);
  if (statement !== undefined) return `${label}: ${statement}`;
  const stamp = phase.property(row, 'stamp');
  const isValue =
    isIr(phase) && kindsOf(phase)[row] !== 'state' && (!isFixed(phase, row) || (stamp ?? 'void') !== 'void');
  return [isValue ? `${phase.ids[row]} = ${phase.opcode(row)}` : label, ...argumentsOf(phase, row, blockNameOf)]
    .filter(Boolean)
    .join(' ');
}

/** What a node that steers control does; undefined for any other node. */
function statementOf(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string | undefined {
  const kind = kindsOf(phase)[row];
  const next = controlGraphOf(phase).successors[row].map(({ user }) => user);
  const targetOf = (node: NodeRow): string => blockNameOf(node) ?? `node ${phase.ids[node]}`;
  if (kind === 'end' && next.length === 1) return `goto ${targetOf(next[0])}`;
  if (isGuard(phase, row)) {
    const when = phase.property(row, 'negated') === 'true' ? 'if' : 'unless';
    return `trap ${phase.property(row, 'reason') ?? 'unknown'} ${when} (${conditionText(phase, row)})`;
  }
  if (kind !== 'controlSplit') return undefined;
  const arms = next.toSorted((one, other) => outputNumberOf(phase, one) - outputNumberOf(phase, other));
  if (phase.opcode(row) === 'If' && arms.length === 2) {
    return `if (${conditionText(phase, row)}) ${targetOf(arms[0])} else ${targetOf(arms[1])}`;
  }
  const ways = arms.map((arm) => `${branchLabel(phase, arm)} → ${targetOf(arm)}`);
  return [argumentsOf(phase, row, blockNameOf).filter(Boolean).join(' '), ...ways].filter(Boolean).join('; ');
}

function argumentsOf(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string[] {
  const kind = kindsOf(phase)[row];
  const list = (rows: readonly (NodeRow | null)[]): string => rows.map((one) => operandText(phase, one)).join(', ');
  if (isConstant(phase, row)) return [constantLabel(phase, row)];
  if (kind === 'phi') {
    const values = inputsOn(phase, row, 'values').map((value, item) => {
      const end = pathOfValue(phase, row, item);
      const block = end === null ? undefined : blockNameOf(end);
      return operandText(phase, value) + (block ? ` (${block})` : '');
    });
    return [values.join(', ')];
  }
  // A proxy's template only repeats its input.
  const details = kind === 'proxy' ? '' : detailsOf(phase, row);
  if (kind === 'state') return [details, `[${list(inputsOn(phase, row, 'values'))}]`];
  const stored = STORE.test(phase.opcode(row)) ? inputOn(phase, row, 'value') : null;
  const operands = (isIr(phase) ? operandsOf(phase, row) : phase.inputs(row)).filter((input) => input !== null);
  if (stored === null) return [details, list(operands)];
  return [details, list(operands.toSpliced(operands.lastIndexOf(stored), 1)), `← ${operandText(phase, stored)}`];
}

/** The id of an operand, or `#` and its value if it is a number. A missing one is `_`. */
function operandText(phase: Phase, row: NodeRow | null): string {
  if (row === null) return '_';
  const constant = isConstant(phase, row) ? constantLabel(phase, row) : '';
  if (constant === 'null') return constant;
  return /^-?[\d.]+L?$/.test(constant) ? `#${constant}` : phase.ids[row];
}

/** Graal labels its comparisons with a sign, such as `<`, `==`, or `|<|` for an unsigned one. */
function isCondition(phase: Phase, row: NodeRow): boolean {
  return /^(<|==|\|<\|)$/.test(phase.property(row, 'label') ?? '');
}

function infixText(phase: Phase, row: NodeRow): string | undefined {
  const [x, y] = ['x', 'y'].map((port) => inputOn(phase, row, port));
  const sign = phase.property(row, 'label')?.replace('|<|', '<u');
  return x === null || y === null ? undefined : `${operandText(phase, x)} ${sign} ${operandText(phase, y)}`;
}

function conditionText(phase: Phase, user: NodeRow): string {
  const condition = inputOn(phase, user, 'condition');
  if (condition === null) return '_';
  if (phase.opcode(condition) === 'IsNull') return `${operandText(phase, inputOn(phase, condition, 'value'))} == null`;
  return (isCondition(phase, condition) ? infixText(phase, condition) : undefined) ?? operandText(phase, condition);
}
