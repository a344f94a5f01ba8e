import type { NodeRow, Phase } from '../../../model/phase.ts';
import { idealOpcodeOf } from '../control.ts';
import { liveInput, originalValue } from '../values.ts';
import type { ValueKind } from './frame-shape.ts';
import { factOf } from '../node-text/facts.ts';

/** Control, I/O, memory, the frame pointer and the return address. */
export const FIXED_INPUTS = 5;

/** How many inputs follow the fixed ones before the JVM state begins; undefined where the signature is cut off. */
export function argumentCountOf(phase: Phase, row: NodeRow): number | undefined {
  if (idealOpcodeOf(phase, row) === 'SafePoint') {
    // A poll's only argument is the address that it reads. On some processors JDK 8 needs none.
    const address = liveInput(phase, row, FIXED_INPUTS);
    const type = address === null ? '' : (factOf(phase, address, 'type') ?? phase.property(address, 'dump_spec'));
    return type?.includes('rawptr') ? 1 : 0;
  }
  const signature = phase.property(row, 'dump_spec') ?? '';
  const start = signature.indexOf(' ( ', signature.indexOf('# '));
  const end = signature.indexOf(' )', start + 2);
  if (start < 0 || end < 0) return undefined;
  // A type may hold brackets, and commas with no space after them.
  const list = signature.slice(start + 2, end).trim();
  let depth = 0;
  let count = list === '' ? 0 : 1;
  for (const [mark] of list.matchAll(/[()[\]{}]|, /g)) {
    if (mark !== ', ') depth += '([{'.includes(mark) ? 1 : -1;
    else if (depth === 0) count++;
  }
  return count;
}

const KINDS: readonly (readonly [RegExp, ValueKind])[] = [
  [/^int:/, 'i'],
  [/^long/, 'l'],
  [/^(float|ftcon)/, 'f'],
  [/^(double|dblcon)/, 'd'],
  [/^(inst:|ary:|oop:|narrowoop:|anyptr:)/, 'a'],
];

/** Undefined where the dump has no type for the node, or one that Java does not have. */
export function valueKindOf(phase: Phase, row: NodeRow): ValueKind | undefined {
  const type = factOf(phase, row, 'type') ?? '';
  return KINDS.find(([pattern]) => pattern.test(type))?.[1];
}

export function isLockBox(phase: Phase, row: NodeRow | null): boolean {
  return row !== null && phase.opcode(originalValue(phase, row)) === 'BoxLock';
}

/** Whether the value points into the middle of an object. No local does, so such an input is not JVM state. */
export function isDerivedPointer(phase: Phase, row: NodeRow | null): boolean {
  if (row === null || valueKindOf(phase, row) !== 'a') return false;
  const type = phase.property(row, 'bottom_type') ?? phase.property(row, 'dump_spec') ?? '';
  // The offset is printed as `+16` or `+any`, and that of an array's element as `[0]`.
  return /(\+(\d+|any|bot)|\[\d+\]) \*/.test(type);
}
