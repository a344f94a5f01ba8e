import { perPhase, type Edge, type NodeRow, type Phase } from '../../model/phase.ts';
import type { Category } from '../category.ts';
import { edgeInto, portOf } from './ports.ts';

const FIXED_KINDS = ['begin', 'end', 'merge', 'controlSplit', 'controlSink', 'fixed'] as const;
const KINDS = [...FIXED_KINDS, 'state', 'phi', 'proxy', 'floating'] as const;

/** Graal's own `category` of a node. The fixed kinds form the control flow. */
export type Kind = (typeof KINDS)[number];

/** By row. */
export const kindsOf = perPhase((phase): readonly Kind[] =>
  phase.rows.map((row) => KINDS.find((kind) => kind === phase.property(row, 'category')) ?? 'floating'),
);

export function isFixed(phase: Phase, row: NodeRow): boolean {
  return (FIXED_KINDS as readonly Kind[]).includes(kindsOf(phase)[row]);
}

/** Whether the graph is compiler IR. A call tree or an AST has no fixed node. */
export const isIr = perPhase((phase) => phase.rows.some((row) => isFixed(phase, row)));

export function isConstant(phase: Phase, row: NodeRow): boolean {
  return /^(Logic)?Constant$/.test(phase.opcode(row));
}

/** A guard deoptimizes unless its condition holds. It may be fixed or floating. */
export function isGuard(phase: Phase, row: NodeRow): boolean {
  return /^(Fixed)?Guard$/.test(phase.opcode(row));
}

export function isCall(phase: Phase, row: NodeRow): boolean {
  return isFixed(phase, row) && /^Invoke|ForeignCall(WithException)?$/.test(phase.opcode(row));
}

export const LOAD = /^(Load(Field|Indexed|Hub)|(Raw|GuardedUnsafe|UnsafeMemory)Load|ArrayLength)$|Read$/;
export const STORE = /^(Store(Field|Indexed)|(Raw|UnsafeMemory)Store)$|Write$/;
const OTHER_MEMORY = /^(Memory(Phi|Proxy|Anchor|Map)|Membar)$|Barrier$/;
const CHECKS = /^(FixedGuard|NullCheck|Deoptimize\w*|\w*Safepoint|\w*Anchor)$/;
const GUARDING = /^Guard(Phi|Proxy)?$|^MonitorId$/;

export function categoryOf(phase: Phase, row: NodeRow): Category {
  if (!isIr(phase)) return 'data';
  const kind = kindsOf(phase)[row];
  const opcode = phase.opcode(row);
  if (LOAD.test(opcode) || STORE.test(opcode) || OTHER_MEMORY.test(opcode)) return 'memory';
  if (!isFixed(phase, row)) return kind === 'state' || GUARDING.test(opcode) ? 'other' : 'data';
  return isCall(phase, row) || (kind === 'fixed' && !CHECKS.test(opcode)) ? 'mixed' : 'control';
}

/** What an edge carries, which its port's type tells. */
export function edgeCategoryOf(edge: Edge): Category {
  const { name, type } = portOf(edge);
  if (type === 'Successor' || name === 'ends' || name === 'loopBegin') return 'control';
  if (type === 'Memory') return 'memory';
  return type === 'Value' || type === 'Condition' || name === 'address' || name === 'callTarget' ? 'data' : 'other';
}

/** The inputs that give a node its values and its memory. Control, guards and frame states are gaps. */
export function operandsOf(phase: Phase, row: NodeRow): (NodeRow | null)[] {
  return phase.inputs(row).map((input, index) => {
    const edge = edgeInto(phase, row, index);
    return edge && ['data', 'memory'].includes(edgeCategoryOf(edge)) ? input : null;
  });
}
