import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { LoopBound, LoopFacts, LoopKind, LoopRole } from '../../loops.ts';
import { comparisonOf, controlBefore } from '../branches.ts';
import { controlGraphOf, idealOpcodeOf, isPhi } from '../control.ts';
import { operandsOf } from '../precedence-edges.ts';
import { valueKindOf } from '../state/state-inputs.ts';
import { immediatesOf, integerConstantOf, isMachineNode, isMemory, liveInput, originalValue } from '../values.ts';

const KINDS = new Map<string, LoopKind>([
  ['CountedLoop', 'counted'],
  ['LongCountedLoop', 'long-counted'],
  ['OuterStripMinedLoop', 'strip-mined outer'],
]);

/** What the head and the exit test say about a loop. `isInside` tells the control nodes of its body. */
export function loopFactsOf(phase: Phase, head: NodeRow, isInside: (row: NodeRow) => boolean): LoopFacts {
  const details = phase.property(head, 'dump_spec') ?? '';
  const role = /\b(pre|main|post)\b/.exec(phase.property(head, 'loop_kind') ?? details)?.[1];
  const printedStride = /\bstride: (-?\d+)/.exec(details)?.[1];
  const counter = counterOf(phase, head, isInside);
  const stride = printedStride ?? counter?.stride;
  return {
    kind: KINDS.get(phase.opcode(head)) ?? 'plain',
    role: (role as LoopRole | undefined) ?? null,
    start: counter?.start ?? null,
    limit: counter?.limit ?? null,
    stride: stride === undefined ? null : Number(stride),
  };
}

interface Counter {
  readonly start: LoopBound | null;
  readonly limit: LoopBound | null;
  readonly stride: string | undefined;
}

/** Recognizes `i = phi(start, i + stride)`, where the last test of the body compares `i` or `i + stride`. */
function counterOf(phase: Phase, head: NodeRow, isInside: (row: NodeRow) => boolean): Counter | undefined {
  const paths = phase.inputs(head).flatMap((input, index) => (index > 0 && input !== null ? [{ input, index }] : []));
  const back = paths.filter(({ input }) => isInside(input));
  const entry = paths.filter(({ input }) => !isInside(input));
  if (back.length !== 1 || entry.length !== 1) return undefined;
  const comparison = lastComparisonBefore(phase, back[0].input, head);
  if (comparison === null || !/^CmpU?[IL]?$/.test(idealOpcodeOf(phase, comparison))) return undefined;
  const compared = [1, 2].map((index) => valueAt(phase, comparison, index));

  for (const { user: phi, index } of phase.uses(head)) {
    const next = index === 0 && mayCount(phase, phi) ? valueAt(phase, phi, back[0].index) : null;
    if (next === null || !isPlainSum(phase, next) || !isCopyOf(phase, valueAt(phase, next, 1), phi)) continue;
    const side = compared.findIndex((value) => value === next || value === phi);
    if (side < 0) continue;
    return {
      start: boundAt(phase, phi, entry[0].index),
      limit: boundAt(phase, comparison, side === 0 ? 2 : 1),
      stride: boundAt(phase, next, 2)?.constant ?? stepInName(phase, next),
    };
  }
  return undefined;
}

/** Most phis of a loop are for memory or references, and their long chains of copies need not be followed. */
function mayCount(phase: Phase, row: NodeRow): boolean {
  return isPhi(phase, row) && !isMemory(phase, row) && valueKindOf(phase, row) !== 'a';
}

/**
 * Whether a node adds just two things. One instruction may also add three, or shift one of them first, and its
 * immediate is then not the step.
 */
function isPlainSum(phase: Phase, row: NodeRow): boolean {
  if (!/^Add[IL]$/.test(idealOpcodeOf(phase, row))) return false;
  const immediates = isMachineNode(phase, row) ? immediatesOf(phase, row).length : 0;
  if (immediates === 0) return true;
  const values = operandsOf(phase, row).filter((input, index) => index > 0 && input !== null);
  return immediates === 1 && values.length === 1;
}

function lastComparisonBefore(phase: Phase, latch: NodeRow, head: NodeRow): NodeRow | null {
  const { roles } = controlGraphOf(phase);
  const seen = new Set([head]);
  for (let row = latch; !seen.has(row);) {
    if (roles[row] === 'branch') return comparisonOf(phase, row);
    const before = controlBefore(phase, row);
    if (before.length !== 1) break;
    seen.add(row);
    row = before[0];
  }
  return null;
}

/** The register allocator may copy a value differently on each path, and merge the copies in phis. */
function isCopyOf(phase: Phase, value: NodeRow | null, original: NodeRow): boolean {
  const values = new Set([value]);
  for (const row of values) {
    if (row === original) continue;
    if (row === null || !isPhi(phase, row)) return false;
    phase.inputs(row).forEach((input, index) => index > 0 && input !== null && values.add(originalValue(phase, input)));
  }
  return values.has(original);
}

function valueAt(phase: Phase, row: NodeRow, index: number): NodeRow | null {
  const input = liveInput(phase, row, index);
  return input === null ? null : originalValue(phase, input);
}

function boundAt(phase: Phase, row: NodeRow, index: number): LoopBound | null {
  const value = valueAt(phase, row, index);
  if (isMachineNode(phase, row)) {
    // An instruction with an operand in memory has that memory at input 1, and one on the stack the spilled value.
    const isSpilled = index === 1 && value !== null && !isMemory(phase, value);
    if (phase.opcode(row).includes('_mem')) return isSpilled ? { row: value, constant: null } : null;
    const constant = immediatesOf(phase, row).at(0);
    if (constant !== undefined) return { row: null, constant };
  }
  return value === null ? null : { row: value, constant: integerConstantOf(phase, value) ?? null };
}

/** x86 has instructions of its own for steps of one, so their names tell the step where a dump lacks the immediate. */
function stepInName(phase: Phase, row: NodeRow): string | undefined {
  const name = phase.opcode(row);
  return /^inc[IL]_rReg$/.test(name) ? '1' : /^dec[IL]_rReg$/.test(name) ? '-1' : undefined;
}
