import type { NodeRow, Phase } from '../../../model/phase.ts';
import { factOf, hasFact } from '../node-text/facts.ts';

/** What a node is on both sides of matching: `AddI` for an `AddI` and for an `addI_rReg`. */
export function kindOf(phase: Phase, row: NodeRow): string {
  const ideal = factOf(phase, row, 'idealOpcode');
  // An instruction that a rule expands into has the ideal opcode `Node`.
  const opcode = ideal === undefined || ideal === 'Node' ? phase.opcode(row) : ideal;
  return opcode === 'Parm' || opcode === 'MachProj' ? 'Proj' : opcode;
}

export function hasMachineNodes(phase: Phase): boolean {
  return hasFact(phase, 'idealOpcode');
}

/** Global code motion starts each block with a region, and adds one that merges nothing where there was none. */
export function onlyHeadsBlock(phase: Phase, row: NodeRow): boolean {
  return phase.inputs(row).length === 2 && hasMachineNodes(phase) && phase.opcode(row) === 'Region';
}

/** Whether instruction selection lies between two phases. */
export function spansMatching(before: Phase, after: Phase): boolean {
  return hasMachineNodes(before) !== hasMachineNodes(after);
}

export function isConstant(phase: Phase, row: NodeRow): boolean {
  return /^Con([A-Z]|$)/.test(kindOf(phase, row));
}
