import { type NodeRow, type Phase, perNode } from '../../model/phase.ts';
import type { NodeClass, NodeClasses } from '../node-classes.ts';
import { isLoad, isStore } from './accesses.ts';
import { armsOf, comparedValuesOf, comparisonOf, deadEndOf } from './branches.ts';
import { type Call, callOf } from './calls.ts';
import { controlGraphOf, idealOpcodeOf, isPhi, isProjection } from './control.ts';
import { spillKindOf } from './spills.ts';
import { isMachineNode, liveInput, originalValue, isSpillCopy } from './values.ts';
import { factOf } from './node-text/facts.ts';

const NONE: readonly NodeClass[] = [];

const EXIT_KINDS = new Map<string, 'return' | 'throw' | 'halt'>([
  ['Return', 'return'],
  ['TailCall', 'return'],
  ['Rethrow', 'throw'],
  ['TailJump', 'throw'],
  ['ForwardException', 'throw'],
  ['Halt', 'halt'],
]);

export const nodeClasses: NodeClasses = {
  classesOf: perNode(classify),
  trapReasonOf(phase, row) {
    const call = callOf(phase, row);
    return call?.kind === 'trap' ? (call.target ?? 'unknown') : undefined;
  },
  calleeOf(phase, row) {
    if (!nodeClasses.classesOf(phase, row).includes('call')) return undefined;
    return callOf(phase, row)?.target ?? 'an unknown method';
  },
  exitKindOf: (phase, row) => EXIT_KINDS.get(idealOpcodeOf(phase, row)),
  vectorTypeOf,
};

function classify(phase: Phase, row: NodeRow): readonly NodeClass[] {
  if (isPhi(phase, row) || isProjection(phase, row)) return NONE;
  if (isSpillCopy(phase, row)) return spillKindOf(phase, row) === 'move' ? NONE : ['spill'];
  const call = callOf(phase, row);
  if (call) return classesOfCall(call);
  const opcode = idealOpcodeOf(phase, row);
  if (opcode === 'Allocate' || opcode === 'AllocateArray') return ['allocation'];
  if (opcode === 'Lock') return ['lock'];
  if (opcode === 'SafePoint') return ['safepoint'];
  const role = controlGraphOf(phase).roles[row];
  if (role !== null) return role === 'branch' ? classesOfBranch(phase, row) : NONE;
  const classes: NodeClass[] = [];
  if (isVectorOperation(phase, row)) classes.push('vector');
  if (isLoad(phase, row)) classes.push('load');
  if (isStore(phase, row)) classes.push('store');
  return classes.length > 0 ? classes : NONE;
}

/** Macro expansion leaves one call for each allocation and each lock: its slow path. That call then stands for it. */
function classesOfCall({ kind, target }: Call): readonly NodeClass[] {
  if (kind === 'trap') return ['trap'];
  if (kind === 'static') return ['call'];
  if (kind === 'virtual') return ['call', 'virtual-call'];
  if (/^_?(new_instance|new_array|multianewarray)/.test(target ?? '')) return ['allocation'];
  return /^_?complete_monitor_locking/.test(target ?? '') ? ['lock'] : NONE;
}

/** Matching turns every check into a plain jump, so a check is known by what it compares and by where it fails to. */
function classesOfBranch(phase: Phase, branch: NodeRow): readonly NodeClass[] {
  if (phase.opcode(branch) === 'NullCheck') return ['null-check'];
  const opcode = idealOpcodeOf(phase, branch);
  if (opcode !== 'If' && opcode !== 'RangeCheck') return NONE;
  const ends = armsOf(phase, branch).flatMap((arm) => deadEndOf(phase, arm) ?? []);
  const reasons = ends.flatMap((end) => nodeClasses.trapReasonOf(phase, end) ?? []);
  // A branch to a bare Halt is one of C2's assertions about its own work, which a product build leaves out.
  if (reasons.length < ends.length) return NONE;
  const comparison = comparisonOf(phase, branch);
  if (comparison !== null && reasons.length > 0 && comparesWithNull(phase, comparison)) return ['null-check'];
  if (opcode === 'RangeCheck' || reasons.includes('range_check')) return ['range-check'];
  if (reasons.includes('null_check')) return ['null-check'];
  const isHoisted = reasons.some((reason) => reason.endsWith('predicate'));
  return comparison !== null && comparesWithLength(phase, comparison, isHoisted) ? ['range-check'] : NONE;
}

function comparesWithNull(phase: Phase, comparison: NodeRow): boolean {
  if (!/^Cmp[PN]$/.test(idealOpcodeOf(phase, comparison))) return false;
  if (/^test[PN]/.test(phase.opcode(comparison))) return true;
  const holder = isMachineNode(phase, comparison) ? comparison : liveInput(phase, comparison, 2);
  if (holder === null || (holder !== comparison && !/^Con[PN]$/.test(phase.opcode(holder)))) return false;
  return /\bnull$/i.test(phase.property(holder, 'dump_spec')?.trim() ?? '');
}

/** A range check is `index <u length`. With a constant index, C2 turns the comparison around. */
function comparesWithLength(phase: Phase, comparison: NodeRow, eitherWay: boolean): boolean {
  if (!/^CmpUL?$/.test(idealOpcodeOf(phase, comparison))) return false;
  const [first, second] = comparedValuesOf(phase, comparison);
  return isArrayLength(phase, second) || (eitherWay && isArrayLength(phase, first));
}

/** Whether a value is an array's length on every path. The register allocator merges its copies of a length in phis. */
function isArrayLength(phase: Phase, row: NodeRow | null): boolean {
  if (row === null) return false;
  const values = new Set([originalValue(phase, row)]);
  let hasLength = false;
  for (const value of values) {
    const opcode = idealOpcodeOf(phase, value);
    if (opcode === 'LoadRange') {
      hasLength = true;
      continue;
    }
    if (opcode !== 'ConvI2L' && !isPhi(phase, value)) return false;
    for (const source of phase.inputs(value).slice(1, opcode === 'ConvI2L' ? 2 : undefined)) {
      if (source !== null) values.add(originalValue(phase, source));
    }
  }
  return hasLength;
}

const TAKES_VECTOR = /^StoreVector|Reduction|^Extract[A-Z]|^Vector(Test|Mask)/;
const VECTOR_TYPE = /vector(?:[a-z]|mask)(?:<(\w+),(\d+)>|\[(\d+)\]:\{(\w+))/;
const ELEMENT_NAMES = new Map(
  Object.entries({ Z: 'boolean', B: 'byte', C: 'char', S: 'short', I: 'int', J: 'long', F: 'float', D: 'double' }),
);

function isVectorOperation(phase: Phase, row: NodeRow): boolean {
  if (phase.opcode(row) === 'MachTemp') return false;
  const type = factOf(phase, row, 'type');
  const isVector = type === undefined ? ownVectorType(phase, row) !== undefined : type.startsWith('vector');
  return isVector || TAKES_VECTOR.test(idealOpcodeOf(phase, row));
}

function vectorTypeOf(phase: Phase, row: NodeRow): string | undefined {
  const types = [row, ...phase.inputs(row)].map((node) =>
    node === null ? undefined : ownVectorType(phase, originalValue(phase, node)),
  );
  return types.find((type) => type !== undefined);
}

/** JDK 25 prints `vectory<F,8>`, and JDK 17 `vectory[8]:{float}`. */
function ownVectorType(phase: Phase, row: NodeRow): string | undefined {
  const match = VECTOR_TYPE.exec(`${phase.property(row, 'bottom_type')} ${phase.property(row, 'dump_spec')}`);
  if (!match) return undefined;
  const element = match[1] ?? match[4];
  return `${match[2] ?? match[3]} x ${ELEMENT_NAMES.get(element) ?? element}`;
}
