import { type NodeRow, type Phase, perPhase, type Use, perNode } from '../../model/phase.ts';
import { categoryOf } from './category.ts';
import { factOf } from './node-text/facts.ts';

/**
 * A node's part in the control flow. A `branch` has one `arm` (IfTrue, CatchProj...) for each way on; an `end`
 * is an exit or a goto; a `step` is any other control node, such as a call or its control projection.
 */
export type Role = 'root' | 'start' | 'region' | 'branch' | 'arm' | 'end' | 'step';

interface ControlGraph {
  readonly root: NodeRow | undefined;
  /** By row; null for a node that is not control. */
  readonly roles: readonly (Role | null)[];
  /** The control nodes. */
  readonly rows: readonly NodeRow[];
  /** By row: the control edges that leave it. */
  readonly successors: readonly (readonly Use[])[];
}

const ROLE_BY_OPCODE = new Map<string, Role>(
  Object.entries({
    root: 'Root',
    start: 'Start StartOSR',
    region: 'Region Loop CountedLoop LongCountedLoop OuterStripMinedLoop',
    branch: 'If RangeCheck ParsePredicate CountedLoopEnd Catch Jump NeverBranch',
    arm: 'IfTrue IfFalse CatchProj JumpProj CProj',
    end: 'Return Rethrow Halt TailCall TailJump ForwardException Goto',
  }).flatMap(([role, opcodes]) => opcodes.split(' ').map((opcode) => [opcode, role as Role] as const)),
);

const PROJECTIONS = new Set(['Proj', 'MachProj', 'Parm', 'SCMemProj', 'NarrowMemProj']);
const NONE: readonly Use[] = [];

/** The opcode, or for a machine node the ideal opcode behind it. */
export const idealOpcodeOf = perNode((phase, row): string => factOf(phase, row, 'idealOpcode') ?? phase.opcode(row));

export function isPhi(phase: Phase, row: NodeRow): boolean {
  return phase.opcode(row) === 'Phi';
}

/** Whether the node picks one result of its input 0. The arms of a branch do not count. */
export function isProjection(phase: Phase, row: NodeRow): boolean {
  return PROJECTIONS.has(phase.opcode(row));
}

/** Input 0: a node's control, a phi's region, or a projection's source. */
export function controlInput(phase: Phase, row: NodeRow): NodeRow | null {
  return phase.inputs(row)[0] ?? null;
}

/** Whether control flows into a node of this role through this input. */
export function takesControlAt(role: Role, index: number): boolean {
  return role === 'root' || role === 'start' || role === 'region' ? index > 0 : index === 0;
}

export const controlGraphOf = perPhase((phase): ControlGraph => {
  const roles = phase.rows.map((row) => roleOf(phase, row));
  const rows = phase.rows.filter((row) => roles[row] !== null);
  const successors = phase.rows.map(() => NONE);
  for (const user of rows) {
    const role = roles[user];
    phase.inputs(user).forEach((input, index) => {
      if (role === null || input === null || roles[input] === null || !takesControlAt(role, index)) return;
      // While parsing, Root holds on to each loop's safepoint by an edge that only keeps it alive.
      if (role === 'root' && roles[input] !== 'end') return;
      if (successors[input] === NONE) successors[input] = [];
      (successors[input] as Use[]).push({ user, index });
    });
  }
  return { root: rows.find((row) => roles[row] === 'root'), roles, rows, successors };
});

/** C2 clears input 0 of a region that merges nothing any more. It then stands for the one path that is left. */
export function isDeadRegion(phase: Phase, row: NodeRow): boolean {
  return controlGraphOf(phase).roles[row] === 'region' && controlInput(phase, row) !== row;
}

function roleOf(phase: Phase, row: NodeRow): Role | null {
  const category = categoryOf(phase, row);
  if (category === 'data' || category === 'memory') return null;
  const opcode = idealOpcodeOf(phase, row);
  const known = ROLE_BY_OPCODE.get(opcode);
  if (known) return known;
  const endsBlock = factOf(phase, row, 'is_block_proj') === 'true';
  if (category === 'other') return endsBlock ? 'end' : null;
  if (category === 'mixed') return 'step';
  if (factOf(phase, row, 'type') === 'tuple:') return 'branch';
  // Prolog, Epilog and Nop have the type of control, but are instructions with no place in its flow.
  if (opcode === 'Node' || opcode === 'Con') return null;
  if (factOf(phase, row, 'is_block_start') === 'true') return 'region';
  return endsBlock ? 'arm' : 'step';
}
