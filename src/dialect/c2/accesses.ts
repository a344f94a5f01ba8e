import type { NodeRow, Phase } from '../../model/phase.ts';
import { idealOpcodeOf } from './control.ts';
import { isMachineNode, isMemory, liveInput } from './values.ts';

const ATOMIC_UPDATE = /^((Weak)?CompareAnd|GetAnd|Store\w*Conditional$)/;

/** A machine instruction with a memory operand is a load, whatever else it does. */
export function isLoad(phase: Phase, row: NodeRow): boolean {
  const opcode = idealOpcodeOf(phase, row);
  if (ATOMIC_UPDATE.test(opcode)) return true;
  if (isStore(phase, row)) return phase.opcode(row).includes('_mem');
  if (!isMachineNode(phase, row) && opcode.startsWith('Load')) return true;
  const memory = liveInput(phase, row, 1);
  return memory !== null && isMemory(phase, memory) && !isMemory(phase, row);
}

export function isStore(phase: Phase, row: NodeRow): boolean {
  const opcode = idealOpcodeOf(phase, row);
  return /^(Store(?!Fence|StoreFence)|ClearArray$)/.test(opcode) || ATOMIC_UPDATE.test(opcode);
}
