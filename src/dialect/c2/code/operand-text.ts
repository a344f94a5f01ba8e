import { idxOf } from '../../../model/node-index.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { withoutPackage } from '../../method-names.ts';
import { idealOpcodeOf } from '../control.ts';
import { fieldNameOf } from '../slices.ts';
import { classInType } from '../types.ts';
import { integerConstantOf, isTop, liveInput } from '../values.ts';

/** A constant's value, such as `16`, `0.75`, `null` or `class String`. Undefined for any other node. */
export function constantTextOf(phase: Phase, row: NodeRow): string | undefined {
  const opcode = idealOpcodeOf(phase, row);
  if (!/^Con([ILFDHPN]|NKlass)$/.test(opcode)) return undefined;
  const details = phase.property(row, 'dump_spec') ?? '';
  const type = phase.property(row, 'bottom_type') ?? details.replace(/^#/, '');
  if (/^Con[IL]$/.test(opcode)) return integerConstantOf(phase, row) ?? '?';
  if (/^Con[FDH]$/.test(opcode)) return /con:(\S+)/.exec(type)?.[1].replace(/(\.\d+?)0+$/, '$1') ?? '?';
  return pointerTextOf(type);
}

/** What a constant pointer's type says of it. */
export function pointerTextOf(type: string): string {
  if (/^(\w+: *)?null\b/i.test(type)) return 'null';
  const address = /^(?:rawptr:)?(0x[\da-f]+)/.exec(type)?.[1];
  if (address) return address;
  const isClass = /\bprecise\b|klass/.test(type);
  const name = classInType(type.replace(/^(?:(?:narrowklass:|precise|klass)\s*)+\[*/, ''));
  return name === null ? '?' : `${isClass ? 'class' : 'object'} ${withoutPackage(name)}`;
}

/** An operand: the `idx` of its node, or for an ideal number `#` and its value. A missing input is `_`. */
export function operandText(phase: Phase, row: NodeRow | null): string {
  if (row === null) return '_';
  if (isTop(phase, row)) return 'top';
  const constant = phase.opcode(row).startsWith('Con') ? constantTextOf(phase, row) : undefined;
  if (constant === 'null') return constant;
  return constant !== undefined && /^-?[\d.]+$/.test(constant) ? `#${constant}` : idxOf(phase, row);
}

const RELATIONS = new Map(Object.entries({ eq: '==', ne: '!=', lt: '<', le: '<=', gt: '>', ge: '>=' }));

/** What a `Bool` tests, such as `107 <u 124`. */
export function conditionTextOf(phase: Phase, bool: NodeRow): string {
  const test = /\[(\w+)\]/.exec(phase.property(bool, 'dump_spec') ?? '')?.[1] ?? '?';
  const relation = RELATIONS.get(test);
  const comparison = liveInput(phase, bool, 1);
  if (comparison === null) return `${test} top`;
  const opcode = phase.opcode(comparison);
  const [left, right] = [1, 2].map((index) => operandText(phase, phase.inputs(comparison)[index] ?? null));
  if (opcode === 'SubTypeCheck' && (test === 'eq' || test === 'ne')) {
    return `${left} is ${test === 'eq' ? '' : 'not '}a subtype of ${right}`;
  }
  if (relation === undefined || !opcode.startsWith('Cmp')) return `${test} ${idxOf(phase, comparison)}`;
  const isUnsigned = opcode.startsWith('CmpU') && test !== 'eq' && test !== 'ne';
  return `${left} ${relation}${isUnsigned ? 'u' : ''} ${right}`;
}

/** What an ideal load or store works on: `621.modCount`, `38.length`, `122[...] at 144`, or `[94]` for raw memory. */
export function placeTextOf(phase: Phase, access: NodeRow): string {
  const address = liveInput(phase, access, 2);
  const base = address !== null && phase.opcode(address) === 'AddP' ? liveInput(phase, address, 1) : null;
  const at = operandText(phase, address);
  const opcode = phase.opcode(access);
  const field = opcode === 'LoadRange' ? 'length' : opcode.endsWith('NKlass') ? 'class' : fieldNameOf(phase, access);
  if (base === null) return `[${at}]${field === undefined ? '' : ` ${field}`}`;
  const object = idxOf(phase, base);
  if (field !== undefined) return `${object}.${field}`;
  return /^@[^;]*\[int/.test(phase.property(access, 'dump_spec') ?? '')
    ? `${object}[...] at ${at}`
    : `[${at}] in ${object}`;
}
