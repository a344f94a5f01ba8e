import type { NodeRow, Phase } from '../../model/phase.ts';
import { JVM_STATE_ROLE } from '../jvm-state.ts';
import { controlGraphOf, idealOpcodeOf, isPhi, isProjection } from './control.ts';
import { isBackEdge } from './flow.ts';
import { isLoad, isStore } from './accesses.ts';
import { operandCountOf } from './precedence-edges.ts';
import { sliceNameOf } from './slices.ts';
import { argumentCountOf, FIXED_INPUTS, isDerivedPointer } from './state/state-inputs.ts';
import { hasJvmState } from './state/state-position.ts';
import { isMachineNode, isMemory, isSpillCopy, liveInput } from './values.ts';

const FIXED_ROLES = ['control', 'I/O', 'memory', 'frame pointer', 'return address'];

/** The nodes that have the fixed inputs, with the roles of those that follow. */
const AFTER_FIXED: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^Return$/, ['result']],
  [/^Rethrow$/, ['exception']],
  [/^(Halt|ForwardException)$/, []],
  [/^Tail(Call|Jump)$/, ['target', 'value']],
  [/^SafePoint$/, ['poll address']],
  [/^Allocate(Array)?$/, ['size', 'class', 'slow-path test', 'length', 'valid-length test']],
  [/^Lock$/, ['object', 'lock box', 'fast lock']],
  [/^Unlock$/, ['object', 'lock box', 'thread']],
  [/^ArrayCopy$/, ['source', 'source position', 'destination', 'destination position', 'length']],
  [/^Initialize$/, ['new object']],
  [/^(MemBar|OnSpinWait$)|Fence$/, ['ordered access']],
  [/^Call/, []],
];

/** The roles of an ideal node's inputs from 1 on. Input 0 is control. */
const IDEAL_ROLES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^LoadVector(Gather|Masked)/, ['memory', 'address', 'indices or mask', 'mask']],
  [/^Load/, ['memory', 'address']],
  [/^Store/, ['memory', 'address', 'value']],
  [/^(Weak)?CompareAnd/, ['memory', 'address', 'value', 'expected value']],
  [/^GetAnd/, ['memory', 'address', 'value']],
  [/^ClearArray$/, ['memory', 'count', 'address']],
  [/^PrefetchAllocation$/, ['I/O', 'address']],
  [/^AddP$/, ['base', 'address', 'offset']],
  [/^(If|RangeCheck|ParsePredicate|\w*LoopEnd)$/, ['condition']],
  [/^Jump$/, ['index']],
  [/^(Catch|CreateEx)$/, ['I/O']],
  [/^Bool$/, ['comparison']],
  [/^CMove/, ['condition', 'value if false', 'value if true']],
  [/^Fast(Lock|Unlock)$/, ['object', 'lock box']],
  [/^(Partial)?Sub[Tt]ypeCheck$/, ['subclass or object', 'superclass']],
  [/^(L|R|UR)Shift|^Rotate/, ['value', 'distance']],
  [/^(Add|Sub|Mul|U?Div|U?Mod|And|Or|Xor|Min|Max|Cmp)/, ['left', 'right']],
  [/^(Cast|CheckCast|Conv|Decode|Encode|Move|Neg|Abs|Sqrt|Opaque|Replicate)/, ['value']],
];

/** What each input of a node is, by index. */
export function inputRolesOf(phase: Phase, row: NodeRow): string[] {
  const roleAt = rolesOf(phase, row);
  const operands = operandCountOf(phase, row);
  return phase.inputs(row).map((_, index) => (index >= operands ? 'precedence' : roleAt(index)));
}

type RoleAt = (index: number) => string;

function rolesOf(phase: Phase, row: NodeRow): RoleAt {
  const role = controlGraphOf(phase).roles[row];
  if (role === 'root') return (index) => (index === 0 ? 'self' : 'exit');
  if (role === 'start') return (index) => (index === 0 ? 'self' : 'root');
  if (role === 'region') return (index) => (index === 0 ? 'self' : pathAt(phase, row, index));
  if (isPhi(phase, row)) return (index) => (index === 0 ? 'region' : `value on ${pathAt(phase, row, index)}`);
  if (role === 'arm') return (index) => (index === 0 ? 'branch' : 'precedence');
  if (isProjection(phase, row)) return (index) => (index === 0 ? 'source' : 'precedence');
  if (phase.opcode(row) === 'MergeMem') return (index) => sliceAt(phase, index);
  const opcode = idealOpcodeOf(phase, row);
  const afterFixed = AFTER_FIXED.find(([pattern]) => pattern.test(opcode));
  if (afterFixed) return callRoles(phase, row, afterFixed[1]);
  const roleAt = isMachineNode(phase, row) ? machineRoles(phase, row) : idealRoles(phase, row);
  return (index) => (index === 0 ? 'control' : roleAt(index));
}

function pathAt(phase: Phase, row: NodeRow, index: number): string {
  const input = phase.inputs(row)[index];
  const isBack = input !== null && isBackEdge(phase, { from: phase.ids[input], to: phase.ids[row], index });
  return `path ${index}${isBack ? ' (back edge)' : ''}`;
}

function sliceAt(phase: Phase, index: number): string {
  if (index <= 2) return index === 2 ? 'base memory' : 'unused';
  const name = sliceNameOf(phase, index);
  return name === null ? `slice ${index}` : `slice ${name}`;
}

function callRoles(phase: Phase, row: NodeRow, names: readonly string[]): RoleAt {
  const opcode = idealOpcodeOf(phase, row);
  const takesArguments = hasJvmState(phase, row) || opcode.startsWith('Call');
  const count = takesArguments ? argumentCountOf(phase, row) : names.length;
  return (index) => {
    const argument = index - FIXED_INPUTS;
    if (argument < 0) return FIXED_ROLES[index];
    if (count === undefined) return 'unknown';
    if (argument < count) return names.at(argument) ?? `argument ${argument}`;
    if (opcode === 'Initialize') return 'captured store';
    if (!hasJvmState(phase, row)) return 'precedence';
    // The register allocator adds each pointer into an object that lives across the safepoint, and then that object.
    if (isDerivedPointer(phase, liveInput(phase, row, index))) return 'derived pointer';
    const isAfterDerived = argument > count && isDerivedPointer(phase, liveInput(phase, row, index - 1));
    return isAfterDerived ? 'base of the derived pointer' : JVM_STATE_ROLE;
  };
}

function idealRoles(phase: Phase, row: NodeRow): RoleAt {
  const opcode = phase.opcode(row);
  const names = IDEAL_ROLES.find(([pattern]) => pattern.test(opcode))?.[1] ?? [];
  const first = liveInput(phase, row, 1);
  // Before matching, C2 packs operands into pairs, so that an instruction's pattern is a binary tree.
  const isPacked = first !== null && phase.opcode(first) === 'Binary';
  const { roles } = controlGraphOf(phase);
  return (index) => {
    const name = isPacked ? undefined : names.at(index - 1);
    // Before matching, C2 ties an access to the checks of its address, and a loop's end to its comparison.
    const input = liveInput(phase, row, index);
    const onlyOrders = roles[row] === 'branch' || (input !== null && roles[input] !== null);
    return name ?? (onlyOrders ? 'precedence' : roleByType(phase, row, index));
  };
}

function machineRoles(phase: Phase, row: NodeRow): RoleAt {
  if (isSpillCopy(phase, row)) return () => 'value';
  if (phase.opcode(row) === 'NullCheck') return () => 'access that may fault';
  const opcode = idealOpcodeOf(phase, row);
  const last = operandCountOf(phase, row) - 1;
  const isPlainLoad = opcode.startsWith('Load') && isLoad(phase, row);
  // A store of an immediate has only its address as operands, and one that also loads may have either.
  const isPlainStore = opcode.startsWith('Store') && isStore(phase, row) && !isLoad(phase, row);
  const storesImmediate = /imm/i.test(phase.opcode(row));
  return (index) => {
    const role = roleByType(phase, row, index);
    if (role !== 'operand') return role;
    if (index === 1 && /^(If|\w*LoopEnd)$/.test(opcode)) return 'condition';
    if (isPlainStore && index === last && !storesImmediate) return 'value';
    return isPlainLoad || isPlainStore ? 'address' : role;
  };
}

function roleByType(phase: Phase, row: NodeRow, index: number): string {
  const input = liveInput(phase, row, index);
  if (input !== null && isMemory(phase, input)) return 'memory';
  return input !== null && phase.opcode(input) === 'MachTemp' ? 'temporary' : 'operand';
}
