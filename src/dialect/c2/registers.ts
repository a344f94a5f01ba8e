import { type NodeRow, type Phase, perPhase } from '../../model/phase.ts';
import { liveRangeOf } from './live-ranges.ts';

const STACK_SLOT = /^\w+ \+ #(-?\d+)$/;

/** aarch64's registers, where OOP maps call them by their purpose. */
const AARCH64_NUMBERS = new Map(
  Object.entries({
    ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7].map((number) => [`c_rarg${number}`, number])),
    rscratch1: 8,
    rscratch2: 9,
    rmethod: 12,
    r18_tls: 18,
    resp: 20,
    rdispatch: 21,
    rbcp: 22,
    rlocals: 24,
    rmonitors: 25,
    rcpool: 26,
    rheapbase: 27,
    rthread: 28,
    rfp: 29,
    lr: 30,
  }),
);

/** Whether the allocator is still at work, so that `reg` may be stale. */
export const isAllocating = perPhase(
  (phase) => phase.liveRanges.length > 0 || phase.rows.some((row) => phase.property(row, 'reg') === 'Special'),
);

/** A fat projection stands for all that an instruction destroys, and its `reg` is only the first of those. */
export function onlyDestroysRegisters(phase: Phase, row: NodeRow): boolean {
  return phase.property(row, 'dump_spec')?.endsWith('/fat') ?? false;
}

/**
 * Where a node's value is, for a listing: a register (`RAX`), a stack slot (`rsp + #8`), or during allocation a
 * live range (`L49`). Undefined for a node that has no value there.
 */
export function registerOf(phase: Phase, row: NodeRow): string | undefined {
  if (onlyDestroysRegisters(phase, row)) return undefined;
  if (isAllocating(phase)) {
    const range = liveRangeOf(phase, row);
    return range === undefined ? undefined : `L${range}`;
  }
  const register = phase.property(row, 'reg');
  return !register || register.startsWith('<') ? undefined : register;
}

export function isStackSlot(register: string): boolean {
  return STACK_SLOT.test(register);
}

/**
 * The processor whose register names we know, told by its stack pointer. Others use some of the same names for other
 * registers: `c_rarg0` is R0 on aarch64 and R10 on riscv.
 */
export const processorOf = perPhase((phase): 'x86' | 'aarch64' | undefined => {
  for (const row of phase.rows) {
    const register = phase.property(row, 'reg') ?? '';
    if (/^[re]sp\b/i.test(register)) return 'x86';
    if (register.startsWith('r31_sp')) return 'aarch64';
  }
  return undefined;
});

/** One spelling for a node's `reg` and for an OOP map's location: `RBP` is `rbp`, and `rsp + #8` is `[8]`. */
export function placeOf(phase: Phase, name: string): string {
  const offset = STACK_SLOT.exec(name)?.[1];
  if (offset !== undefined) return `[${offset}]`;
  const number = processorOf(phase) === 'aarch64' ? AARCH64_NUMBERS.get(name) : undefined;
  return number === undefined ? name.toLowerCase() : `r${number}`;
}
