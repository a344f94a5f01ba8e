import { idxOf } from '../../../model/node-index.ts';
import { isStub, REQUIRED_INPUTS_PROPERTY, UNLISTED_USERS_PROPERTY } from '../../../model/node-text.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { oneLine } from '../../../model/text.ts';
import { operandCountOf } from '../precedence-edges.ts';
import { isMachineNode, isTop } from '../values.ts';

/** Control, I/O, memory, the frame pointer and the return address come before a call's arguments. */
const FIXED_INPUTS = 5;
const WORD_BEFORE_RESULT = new Map([
  ['Return', 'returns '],
  ['Rethrow', 'exception '],
]);

/** A node's line as `Node::dump` prints it. A stub has none. */
export function nodeLineOf(phase: Phase, row: NodeRow): string | undefined {
  if (isStub(phase, row)) return undefined;
  const users = isTop(phase, row) ? [] : phase.uses(row).map(({ user }) => idxOf(phase, user));
  const unlisted = phase.property(row, UNLISTED_USERS_PROPERTY) ?? [];
  const ancestors = phase.property(row, 'debug_orig');
  const position = phase.property(row, 'jvms');
  const parts = [
    `${idxOf(phase, row).padStart(4)}  ${phase.opcode(row)}  === ${inputsOf(phase, row)}`,
    `[[ ${users.concat(unlisted, ']]').join(' ')}`,
    phase.property(row, 'dump_spec'),
    ancestors && `!orig=${ancestors}`,
    position && `!jvms: ${position}`,
  ];
  return oneLine(parts.filter(Boolean).join(' '));
}

/** While parsing, Root keeps each loop's safepoint alive by a precedence edge. */
function requiredCountOf(phase: Phase, row: NodeRow): number {
  if (phase.opcode(row) !== 'Root') return operandCountOf(phase, row);
  return phase.inputs(row).findLastIndex((input) => input === null || phase.opcode(input) !== 'SafePoint') + 1;
}

function inputsOf(phase: Phase, row: NodeRow): string {
  const inputs = phase.inputs(row);
  const required = Number(phase.property(row, REQUIRED_INPUTS_PROPERTY) ?? requiredCountOf(phase, row));
  const list = (start: number, end: number): string => {
    const some = Array.from({ length: Math.max(0, end - start) }, (_, i) => inputs[start + i] ?? null);
    return some.map((input) => `${input === null ? '_' : idxOf(phase, input)} `).join('');
  };
  const opcode = phase.opcode(row);
  const fixed = list(0, Math.min(FIXED_INPUTS, required));
  const rest = list(FIXED_INPUTS, required);
  const isCall = /^(Call|Allocate|Lock$|Unlock$|ArrayCopy$)/.test(opcode) && !isMachineNode(phase, row);
  const precedence = list(required, inputs.length);
  const ordinary = isCall ? `${fixed}(${rest})` : `${fixed}${(rest && WORD_BEFORE_RESULT.get(opcode)) ?? ''}${rest}`;
  return precedence ? `${ordinary} |${precedence}` : ordinary;
}
