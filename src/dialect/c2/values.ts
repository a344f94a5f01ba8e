import { type NodeRow, type Phase, perNode } from '../../model/phase.ts';
import { idealOpcodeOf, isPhi } from './control.ts';
import { factOf } from './node-text/facts.ts';

/** Whether the node is C2's `top`, which stands for a dead value or an input that is not needed. */
export function isTop(phase: Phase, row: NodeRow): boolean {
  if (phase.opcode(row) !== 'Con') return false;
  const type = factOf(phase, row, 'type');
  return type === undefined ? /^#top\b/.test(phase.property(row, 'dump_spec') ?? '#top') : type === 'top';
}

/** An input, or null where it is missing or `top`. */
export function liveInput(phase: Phase, row: NodeRow, index: number): NodeRow | null {
  const input = phase.inputs(row)[index] ?? null;
  return input === null || isTop(phase, input) ? null : input;
}

/** Whether the node's value is a state of memory. */
export function isMemory(phase: Phase, row: NodeRow): boolean {
  return (factOf(phase, row, 'type') ?? phase.property(row, 'category')) === 'memory';
}

const OOP_TYPES = new Set(['inst:', 'ary:', 'oop:', 'narrowoop:']);

/** Whether the node's value is a reference to a Java object. */
export function isOop(phase: Phase, row: NodeRow): boolean {
  return OOP_TYPES.has(factOf(phase, row, 'type') ?? '');
}

/** Whether the matcher or the register allocator made the node. */
export const isMachineNode = perNode((phase, row): boolean => factOf(phase, row, 'idealOpcode') !== undefined);

/** Whether the allocator made the node to copy its input 1. */
export function isSpillCopy(phase: Phase, row: NodeRow): boolean {
  return phase.opcode(row).endsWith('SpillCopy');
}

const KEEPS_VALUE = /SpillCopy$|^(Cast(II|LL|PP)|CheckCastPP|Opaque(1|2|ZeroTripGuard|LoopInit|LoopStride))$/;

/** The node that computes a value, behind any casts, spill copies and phis with one input. */
export function originalValue(phase: Phase, row: NodeRow): NodeRow {
  let value = row;
  // A dead part of a graph may hold a cycle of copies.
  for (let steps = 0; steps < 64; steps++) {
    const source = copiedValue(phase, value);
    if (source === null) break;
    value = source;
  }
  return value;
}

function copiedValue(phase: Phase, row: NodeRow): NodeRow | null {
  if (isPhi(phase, row)) {
    const values = phase.inputs(row).filter((input, index) => index > 0 && input !== null);
    return values.length === 1 ? values[0] : null;
  }
  const isCopy = KEEPS_VALUE.test(phase.opcode(row)) || KEEPS_VALUE.test(idealOpcodeOf(phase, row));
  return isCopy ? liveInput(phase, row, 1) : null;
}

/** The whole numbers among a machine node's operands, such as 16 in `#16/0x00000010`. */
export function immediatesOf(phase: Phase, row: NodeRow): string[] {
  return [...(phase.property(row, 'dump_spec') ?? '').matchAll(/#(-?\d+)\/0x/g)].map(([, value]) => value);
}

const NAMED_LIMITS: Readonly<Record<string, bigint>> = {
  'int:min': -(2n ** 31n),
  'int:max': 2n ** 31n - 1n,
  'long:min': -(2n ** 63n),
  'long:max': 2n ** 63n - 1n,
  'long:minint': -(2n ** 31n),
  'long:maxint': 2n ** 31n - 1n,
  'long:maxuint': 2n ** 32n - 1n,
};

/** The value of an int or long constant, in decimal. C2 prints one near a limit as `max-16`. */
export function integerConstantOf(phase: Phase, row: NodeRow): string | undefined {
  if (!/^Con[IL]$/.test(idealOpcodeOf(phase, row))) return undefined;
  const type = `${phase.property(row, 'bottom_type') ?? ''} ${phase.property(row, 'dump_spec') ?? ''}`;
  const match = /\b(?:int|long):(-?\d+)|\b((?:int|long):[a-z]+)([+-]\d+)?/.exec(type);
  if (!match) return immediatesOf(phase, row).at(0);
  const [, plain, limit, offset = '0'] = match;
  if (plain) return plain;
  return limit in NAMED_LIMITS ? String(NAMED_LIMITS[limit] + BigInt(offset)) : undefined;
}
