import { idxOf } from '../../../model/node-index.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { withoutPackage } from '../../method-names.ts';
import type { BlockNameOf } from '../../dialect.ts';
import { callOf } from '../calls.ts';
import { controlGraphOf, controlInput, idealOpcodeOf, isPhi, isProjection } from '../control.ts';
import { inputRolesOf } from '../input-roles.ts';
import { isLoad, isStore } from '../accesses.ts';
import { nodeClasses } from '../node-classes.ts';
import { onlyDestroysRegisters } from '../registers.ts';
import { aliasIndexOf, ALL_MEMORY, sliceNameOf } from '../slices.ts';
import { classNameOf } from '../state/scalar-objects.ts';
import { FIXED_INPUTS } from '../state/state-inputs.ts';
import { immediatesOf, isMachineNode, isMemory, isTop, liveInput } from '../values.ts';
import { branchText, sourceOf, targetOf } from './control-text.ts';
import { conditionTextOf, constantTextOf, operandText, placeTextOf, pointerTextOf } from './operand-text.ts';
import { factOf } from '../node-text/facts.ts';

/** What a node does, as one line of a listing. It starts with the node's `idx`. */
export function codeOf(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string {
  const idx = idxOf(phase, row);
  const opcode = phase.opcode(row);
  if (isTop(phase, row)) return `${idx} = top`;
  const statement = statementOf(phase, row, blockNameOf);
  if (statement !== undefined) return statement === '' ? `${idx} ${opcode}` : `${idx} ${opcode}: ${statement}`;
  const vectorType = nodeClasses.classesOf(phase, row).includes('vector') && nodeClasses.vectorTypeOf(phase, row);
  return [`${idx} =`, opcode, expressionOf(phase, row, blockNameOf), vectorType && `(${vectorType})`]
    .filter((part) => part)
    .join(' ');
}

/** Undefined for a node that gives a value or a state of memory. */
function statementOf(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string | undefined {
  const role = controlGraphOf(phase).roles[row];
  if (role === null) return factOf(phase, row, 'type') === 'control' ? '' : undefined;
  if (isProjection(phase, row)) return undefined;
  if (role === 'branch') return branchText(phase, row, blockNameOf);
  if (role === 'arm' || idealOpcodeOf(phase, row) === 'Goto') return `goto ${targetOf(phase, row, blockNameOf)}`;
  if (role === 'region') {
    const paths = phase.inputs(row).flatMap((_, index) => (index > 0 ? (liveInput(phase, row, index) ?? []) : []));
    return paths.length > 0 ? `from ${paths.map((path) => sourceOf(phase, path, blockNameOf)).join(', ')}` : '';
  }
  const first = liveInput(phase, row, FIXED_INPUTS);
  const value = first === null ? '' : ` ${operandText(phase, first)}`;
  const opcode = idealOpcodeOf(phase, row);
  if (opcode === 'Return') return `return${value}`;
  if (opcode === 'Rethrow') return `throw${value}`;
  if (opcode === 'Lock' || opcode === 'Unlock') return `${opcode.toLowerCase()}${value}`;
  if (opcode.startsWith('Allocate')) return allocationText(phase, row);
  if (opcode === 'Initialize') return value && `object${value}`;
  const call = callOf(phase, row);
  if (call?.kind === 'trap') return `trap ${call.target ?? ''}`.trim();
  if (!call && opcode !== 'ArrayCopy') return '';
  const roles = inputRolesOf(phase, row);
  const passed = inputsWhere(
    phase,
    row,
    (index) => index >= FIXED_INPUTS && !/^(JVM|prec|unknown|derived|base)/.test(roles[index]),
  );
  return `${call ? withoutPackage(call.target ?? 'unknown') : 'copy'}(${passed.join(', ')})`;
}

function allocationText(phase: Phase, row: NodeRow): string {
  const klass = liveInput(phase, row, FIXED_INPUTS + 1);
  const length = liveInput(phase, row, FIXED_INPUTS + 3);
  const printed = /allocationKlass:(\S+)/.exec(phase.property(row, 'dump_spec') ?? '')?.[1];
  const constant = klass === null ? undefined : constantTextOf(phase, klass)?.replace(/^class /, '');
  const name = printed === undefined ? constant : withoutPackage(printed.replace(/^\[+L|;$/g, '').replaceAll('/', '.'));
  return `new ${name ?? `of class ${operandText(phase, klass)}`}${length === null ? '' : `[${operandText(phase, length)}]`}`;
}

function inputsWhere(phase: Phase, row: NodeRow, isWanted: (index: number) => boolean): string[] {
  return phase.inputs(row).flatMap((_, index) => {
    const input = isWanted(index) ? liveInput(phase, row, index) : null;
    return input === null ? [] : operandText(phase, input);
  });
}

function expressionOf(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string {
  const constant = constantTextOf(phase, row);
  if (constant !== undefined) return constant;
  const opcode = phase.opcode(row);
  if (opcode === 'Bool') return conditionTextOf(phase, row);
  if (opcode === 'SafePointScalarObject') return withoutPackage(classNameOf(phase, row) ?? '');
  if (isPhi(phase, row)) return phiText(phase, row, blockNameOf);
  if (isProjection(phase, row)) return projectionText(phase, row);
  if (opcode === 'MergeMem') {
    const slices = phase.inputs(row).flatMap((_, index) => {
      const input = index >= ALL_MEMORY ? liveInput(phase, row, index) : null;
      const name = index === ALL_MEMORY ? '' : `${sliceNameOf(phase, index) ?? `slice ${index}`}: `;
      return input === null ? [] : name + idxOf(phase, input);
    });
    return slices.join(', ');
  }
  const isMachine = isMachineNode(phase, row);
  if (!isMachine && /^(Load|Store)/.test(opcode)) {
    const value = isStore(phase, row) ? ` ← ${operandText(phase, phase.inputs(row)[3] ?? null)}` : '';
    return placeTextOf(phase, row) + value;
  }
  const roles = inputRolesOf(phase, row);
  const hidden = /^(control|memory|I\/O|base|precedence|temporary)$/;
  const operands = inputsWhere(phase, row, (index) => !hidden.test(roles[index]));
  return isMachine ? machineText(phase, row, operands) : operands.join(', ');
}

function phiText(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string {
  const region = controlInput(phase, row);
  const values = phase.inputs(row).flatMap((value, index) => {
    const path = region === null || index === 0 ? null : liveInput(phase, region, index);
    if (value === null || index === 0) return [];
    return operandText(phase, value) + (path === null ? '' : ` (${sourceOf(phase, path, blockNameOf)})`);
  });
  return (isMemory(phase, row) ? 'memory ' : '') + values.join(', ');
}

const PROJECTED = new Map(Object.entries({ control: 'control', abIO: 'I/O', memory: 'memory' }));
const START_VALUES = ['control', 'I/O', 'memory', 'frame pointer', 'return address'];

function projectionText(phase: Phase, row: NodeRow): string {
  const source = controlInput(phase, row);
  const details = phase.property(row, 'dump_spec') ?? '';
  const number = Number(factOf(phase, row, 'con') ?? /#(\d+)/.exec(details)?.[1]);
  if (source !== null && phase.opcode(source).startsWith('Start') && Number.isInteger(number)) {
    return START_VALUES.at(number) ?? `parameter ${number - FIXED_INPUTS}`;
  }
  if (phase.opcode(row) === 'Parm') return details.split(/\s{2}/)[0];
  const part =
    PROJECTED.get(factOf(phase, row, 'type') ?? '') ?? (onlyDestroysRegisters(phase, row) ? 'kills' : 'result');
  return `${part} of ${operandText(phase, source)}`;
}

/** A machine node prints its immediates, and the constant pointer that it holds, in `dump_spec`. */
function machineText(phase: Phase, row: NodeRow, operands: readonly string[]): string {
  const details = phase.property(row, 'dump_spec') ?? '';
  const floats = [...details.matchAll(/#(-?\d+\.\d+?)0*\/0x/g)].map(([, value]) => value);
  const immediates = [...immediatesOf(phase, row), ...floats].map((value) => `#${value}`);
  const holdsPointer = /^(Cmp[PN]|Store(P|N|NKlass))$/.test(idealOpcodeOf(phase, row));
  const pointer = holdsPointer
    ? /^(?:#-?\d+\/0x[\da-f]{8}(?:[\da-f]{8})?)*(narrow.*|null)/s.exec(details)?.[1]
    : undefined;
  const held = pointer === undefined ? [] : [pointerTextOf(pointer.replace(/memory.*/s, ''))];
  const slice = isLoad(phase, row) || isStore(phase, row) ? aliasIndexOf(phase, row) : null;
  const name = slice === null ? null : sliceNameOf(phase, slice);
  return [...operands, ...immediates, ...held].join(', ') + (name === null ? '' : ` {${name}}`);
}
