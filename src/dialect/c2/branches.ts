import { type NodeRow, type Phase, perPhase } from '../../model/phase.ts';
import { callOf } from './calls.ts';
import { controlGraphOf, idealOpcodeOf, takesControlAt } from './control.ts';
import { isMemory, liveInput, originalValue } from './values.ts';

/** The comparison that a branch tests, behind its `Bool` and any opaque node. */
export function comparisonOf(phase: Phase, branch: NodeRow): NodeRow | null {
  const condition = conditionOf(phase, branch);
  const tested = condition === null ? liveInput(phase, branch, 1) : liveInput(phase, condition, 1);
  return tested === null ? null : originalValue(phase, tested);
}

/**
 * The two values that a comparison compares, with null for one that is an immediate or that it loads from the heap.
 * An instruction that reads a spilled value straight from the stack has that value at input 1, whichever side it is on.
 */
export function comparedValuesOf(phase: Phase, comparison: NodeRow): [NodeRow | null, NodeRow | null] {
  const [first, second] = [1, 2].map((index) => liveInput(phase, comparison, index));
  const opcode = phase.opcode(comparison);
  if (!opcode.includes('_mem')) return [first, second];
  const spilled = first === null || isMemory(phase, first) ? null : first;
  return /reg_mem/i.test(opcode) ? [second, spilled] : [spilled, null];
}

/** The `Bool` of a branch. A machine branch has none. */
export function conditionOf(phase: Phase, branch: NodeRow): NodeRow | null {
  const input = liveInput(phase, branch, 1);
  const tested = input !== null && phase.opcode(input).startsWith('Opaque') ? liveInput(phase, input, 1) : input;
  return tested !== null && phase.opcode(tested) === 'Bool' ? tested : null;
}

/** The control nodes that come directly before one. */
export function controlBefore(phase: Phase, row: NodeRow): NodeRow[] {
  const { roles } = controlGraphOf(phase);
  const role = roles[row];
  if (role === null) return [];
  return phase
    .inputs(row)
    .filter((input, index): input is NodeRow => input !== null && roles[input] !== null && takesControlAt(role, index));
}

/** By row: the trap or `Halt` in which control must end from there, with no further branch or call on the way. */
const deadEndsOf = perPhase((phase): ReadonlyMap<NodeRow, NodeRow> => {
  const { roles, rows } = controlGraphOf(phase);
  const ends = new Map<NodeRow, NodeRow>();
  const traps = rows.filter((row) => roles[row] === 'step' && callOf(phase, row)?.kind === 'trap');
  const halts = rows.filter((row) => roles[row] === 'end' && idealOpcodeOf(phase, row) === 'Halt');
  for (const end of [...traps, ...halts]) ends.set(end, end);
  for (const [row, end] of ends) {
    if (roles[row] === 'arm') continue;
    for (const before of controlBefore(phase, row)) {
      if (!ends.has(before) && roles[before] !== 'root' && roles[before] !== 'branch') ends.set(before, end);
    }
  }
  return ends;
});

/** The trap or `Halt` to which an arm of a branch leads straight. */
export function deadEndOf(phase: Phase, arm: NodeRow): NodeRow | undefined {
  return deadEndsOf(phase).get(arm);
}

export function armsOf(phase: Phase, branch: NodeRow): NodeRow[] {
  return controlGraphOf(phase).successors[branch].map(({ user }) => user);
}

const branchesByDeadEnd = perPhase((phase): ReadonlyMap<NodeRow, readonly NodeRow[]> => {
  const { roles } = controlGraphOf(phase);
  const branches = new Map<NodeRow, NodeRow[]>();
  for (const [row, end] of deadEndsOf(phase)) {
    if (roles[row] !== 'arm') continue;
    if (!branches.has(end)) branches.set(end, []);
    branches.get(end)?.push(...controlBefore(phase, row));
  }
  return branches;
});

/** The branches that lead straight to a trap. */
export function branchesTo(phase: Phase, trap: NodeRow): readonly NodeRow[] {
  return branchesByDeadEnd(phase).get(trap) ?? [];
}
