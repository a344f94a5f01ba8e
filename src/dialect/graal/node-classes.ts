import { perPhase, type NodeRow, type Phase } from '../../model/phase.ts';
import type { NodeClass, NodeClasses } from '../node-classes.ts';
import { controlGraphOf } from './control.ts';
import { isGuard, kindsOf, LOAD, STORE } from './kinds.ts';
import { inputOn } from './ports.ts';

const DEOPTIMIZE = /^(Dynamic)?Deoptimize$/;
const ALLOCATION = /^((Dynamic)?New(Instance|Array|MultiArray)(WithException)?|AllocatedObject|(Allocating|Pure)?Box)$/;
const ATOMIC_UPDATE = /CompareAnd(Swap|Exchange)|AtomicReadAnd/;
/** Lowering leaves one runtime call for each allocation and each lock: its slow path. That call then stands for it. */
const SLOW_ALLOCATION = /new_?(instance|array|multi_?array|pod|storedContinuation)/i;
const SLOW_LOCK = /monitor_?enter/i;
/** A branch to a trap passes at most a begin node, an end and a merge, and a few loop exits. */
const LONGEST_WAY_TO_TRAP = 8;

const classesByRow = perPhase((phase) => phase.rows.map((row) => classify(phase, row)));

export const classes: NodeClasses = {
  classesOf: (phase, row) => classesByRow(phase)[row],
  trapReasonOf,
  calleeOf(phase, row) {
    if (!phase.opcode(row).startsWith('Invoke')) return undefined;
    return (
      phase
        .property(row, 'targetMethod')
        ?.replace(/\(.*/, '')
        .replace(/\.(?=[^.]*$)/, '::') ?? 'an unknown method'
    );
  },
  exitKindOf(phase, row) {
    const opcode = phase.opcode(row);
    if (opcode === 'Return') return 'return';
    if (opcode === 'Unwind') return 'throw';
    return isDeoptimize(phase, row) || opcode.endsWith('DeadEnd') ? 'halt' : undefined;
  },
  vectorTypeOf,
};

/** A guard is a check and its trap in one node, until it is lowered to an If and a Deoptimize. */
function trapReasonOf(phase: Phase, row: NodeRow): string | undefined {
  return isGuard(phase, row) || isDeoptimize(phase, row) ? (phase.property(row, 'reason') ?? 'unknown') : undefined;
}

export function isDeoptimize(phase: Phase, row: NodeRow): boolean {
  // Native Image lowers a trap to a runtime call.
  return DEOPTIMIZE.test(phase.opcode(row)) || phase.property(row, 'descriptorName') === 'deoptimize';
}

/** The stamp of a vector lists those of its lanes: `<i32,i32,i32,i32>`. */
function vectorTypeOf(phase: Phase, row: NodeRow): string | undefined {
  const stamp = phase.property(inputOn(phase, row, 'value') ?? row, 'stamp') ?? '';
  const lanes = stamp.startsWith('<') ? stamp.match(/\b[if](?:8|16|32|64)\b/g) : null;
  return lanes ? `${lanes.length} x ${lanes[0]}` : undefined;
}

function classify(phase: Phase, row: NodeRow): NodeClass[] {
  const opcode = phase.opcode(row);
  const kind = kindsOf(phase)[row];
  if (kind === 'phi' || kind === 'proxy' || kind === 'state') return [];
  if (isGuard(phase, row)) return [...checkOf(phase, row, phase.property(row, 'reason')), 'trap'];
  if (opcode === 'If') return classesOfBranch(phase, row);
  if (opcode.startsWith('Invoke')) return isVirtual(phase, row) ? ['call', 'virtual-call'] : ['call'];
  const runtimeCall = phase.property(row, 'descriptorName') ?? '';
  const vector = phase.property(row, 'stamp')?.startsWith('<') || (STORE.test(opcode) && vectorTypeOf(phase, row));
  const found: Partial<Record<NodeClass, unknown>> = {
    vector: vector || /^(Vector|Simd)[A-Z]/.test(opcode),
    load: LOAD.test(opcode) || ATOMIC_UPDATE.test(opcode),
    store: STORE.test(opcode) || ATOMIC_UPDATE.test(opcode),
    allocation: ALLOCATION.test(opcode) || SLOW_ALLOCATION.test(runtimeCall),
    lock: opcode === 'MonitorEnter' || SLOW_LOCK.test(runtimeCall),
    // A load or a store may check its object for null by faulting.
    'null-check':
      opcode === 'NullCheck' || ['nullCheck', 'usedAsNullCheck'].some((name) => phase.property(row, name) === 'true'),
    trap: isDeoptimize(phase, row),
    safepoint: opcode.endsWith('Safepoint') || /SafepointCheck|Handshake/.test(runtimeCall),
  };
  return (Object.keys(found) as NodeClass[]).filter((nodeClass) => found[nodeClass]);
}

function isVirtual(phase: Phase, call: NodeRow): boolean {
  const target = inputOn(phase, call, 'callTarget');
  return target !== null && /^(Virtual|Interface)$/.test(phase.property(target, 'invokeKind') ?? '');
}

function classesOfBranch(phase: Phase, branch: NodeRow): NodeClass[] {
  const trap = trapsAfter(phase, branch).at(0);
  return trap === undefined ? [] : checkOf(phase, branch, phase.property(trap, 'reason'));
}

/** Traps that share a frame state are merged into one that has no single reason. The condition then tells. */
function checkOf(phase: Phase, check: NodeRow, reason: string | undefined): NodeClass[] {
  const condition = inputOn(phase, check, 'condition');
  const test = reason !== undefined || condition === null ? '' : phase.opcode(condition);
  if (reason === 'NullCheckException' || test === 'IsNull') return ['null-check'];
  return reason === 'BoundsCheckException' || test === 'IntegerBelow' ? ['range-check'] : [];
}

/** The traps that a split's branches lead to without doing anything on the way. */
function trapsAfter(phase: Phase, split: NodeRow): NodeRow[] {
  const { successors } = controlGraphOf(phase);
  const isGlue = (row: NodeRow): boolean => ['begin', 'end', 'merge'].includes(kindsOf(phase)[row]);
  return successors[split].flatMap(({ user }) => {
    let row = user;
    for (let steps = 0; steps < LONGEST_WAY_TO_TRAP && isGlue(row) && successors[row].length === 1; steps++)
      row = successors[row][0].user;
    return isDeoptimize(phase, row) ? [row] : [];
  });
}

const branchesByTrap = perPhase((phase) => {
  const branches = new Map<NodeRow, NodeRow[]>();
  for (const split of controlGraphOf(phase).rows.filter((row) => kindsOf(phase)[row] === 'controlSplit')) {
    for (const trap of trapsAfter(phase, split)) {
      if (!branches.has(trap)) branches.set(trap, []);
      branches.get(trap)?.push(split);
    }
  }
  return branches;
});

/** The splits that lead straight to a trap. */
export function branchesTo(phase: Phase, trap: NodeRow): readonly NodeRow[] {
  return branchesByTrap(phase).get(trap) ?? [];
}
