// C2 orders instructions with precedence edges, which carry no value. They follow a node's operands, and the XML does
// not mark them. This file is the one place that decides which inputs they are, from the reasons that C2 has to add one.
import { isNodeText, REQUIRED_INPUTS_PROPERTY } from '../../model/node-text.ts';
import { type NodeRow, type Phase, perPhase, perNode } from '../../model/phase.ts';
import { categoryOf } from './category.ts';
import { controlGraphOf, idealOpcodeOf, isProjection, controlInput, isPhi } from './control.ts';
import { isAllocating, registerOf, onlyDestroysRegisters } from './registers.ts';
import { ownBlocksOf, ownDominatorsOf } from './schedule/own-blocks.ts';
import { argumentCountOf, FIXED_INPUTS, isDerivedPointer, valueKindOf } from './state/state-inputs.ts';
import { isMachineNode, isMemory, isOop, isSpillCopy, isTop, liveInput } from './values.ts';
import { factOf } from './node-text/facts.ts';

/** The index at which a node's precedence edges begin, or its number of inputs if it has none. */
export const operandCountOf = perNode(countOperands);

/** A node's inputs without its precedence edges. Input 0 is among them, so an index means the same in both lists. */
export function operandsOf(phase: Phase, row: NodeRow): readonly (NodeRow | null)[] {
  const inputs = phase.inputs(row);
  const count = operandCountOf(phase, row);
  return count === inputs.length ? inputs : inputs.slice(0, count);
}

function countOperands(phase: Phase, row: NodeRow): number {
  const inputs = phase.inputs(row);
  // Node text marks precedence edges.
  if (isNodeText(phase))
    return Math.min(inputs.length, Number(phase.property(row, REQUIRED_INPUTS_PROPERTY) ?? Infinity));
  if (isPinchPoint(phase, row)) return 0;
  if (!isMachineNode(phase, row)) return countIdealOperands(phase, row);
  if (isSpillCopy(phase, row)) return Math.min(2, inputs.length);
  if (phase.opcode(row) === 'MachTemp') return Math.min(1, inputs.length);
  // Most instructions have no precedence edge, which their last input shows sooner than their opcode does.
  const last = inputs.at(-1) ?? null;
  if (inputs.length < 2 || (last !== null && !mayOnlyPrecede(phase, last, row))) return inputs.length;
  const least = leastOperandCount(phase, row);
  const ordered = new Set<NodeRow>();
  let count = inputs.length;
  for (; count > least; count--) {
    const input = inputs[count - 1];
    // A load that is an operand too appears twice, but a node has only one precedence edge from it.
    if (input !== null && (ordered.has(input) || !mayOnlyPrecede(phase, input, row))) break;
    if (input !== null) ordered.add(input);
  }
  return count;
}

/** When C2 removes a cast just before matching, the cast's users get a precedence edge from its control. */
function countIdealOperands(phase: Phase, row: NodeRow): number {
  const inputs = phase.inputs(row);
  const { roles } = controlGraphOf(phase);
  const isControl = (input: NodeRow | null): boolean => input !== null && roles[input] !== null;
  let count = inputs.length;
  if (count < 3 || !isControl(inputs[count - 1]) || roles[row] !== null || isPhi(phase, row)) return count;
  const opcode = phase.opcode(row);
  const least = /^(Store|AddP$)/.test(opcode) ? 4 : opcode.startsWith('Load') || TAKES_TWO_VALUES.test(opcode) ? 3 : 2;
  while (count > least && isControl(inputs[count - 1])) count--;
  return count;
}

/** The instruction scheduler gathers the precedence edges that concern one register in a node with no opcode. */
function isPinchPoint(phase: Phase, row: NodeRow): boolean {
  return phase.opcode(row) === 'Node';
}

function isSafepoint(phase: Phase, row: NodeRow): boolean {
  const opcode = idealOpcodeOf(phase, row);
  return opcode.startsWith('Call') || opcode.startsWith('SafePoint');
}

const TAKES_FIXED_INPUTS =
  /^(MemBar|Initialize|StoreStore|\w+Fence|OnSpinWait|Return|Rethrow|Halt|Tail|Forward|Blackhole)/;
const TAKES_TWO_VALUES = /^(Add|Sub|Mul|U?Div|U?Mod|And|Or|Xor|Min|Max|Cmp|(L|R|UR)Shift|Rotate|Overflow|ClearArray)/;
/** An instruction's name tells whether one of its ideal node's inputs has become part of the instruction. */
const HAS_IMMEDIATE = /imm|zero|con(?![a-z])|^(test|inc|dec|neg|not|lea|bls)|_0_|0$/i;

/** How many inputs an instruction is sure to need, input 0 included. */
function leastOperandCount(phase: Phase, row: NodeRow): number {
  if (isSafepoint(phase, row)) return FIXED_INPUTS + (argumentCountOf(phase, row) ?? 0);
  const opcode = idealOpcodeOf(phase, row);
  const inputs = phase.inputs(row);
  if (TAKES_FIXED_INPUTS.test(opcode) || opcode === 'CreateEx' || controlGraphOf(phase).roles[row] !== null)
    return inputs.length;
  if (/^(Con([A-Z]|NKlass)?|ThreadLocal|Node)$/.test(opcode)) return 1;
  if (opcode.startsWith('CMove')) return 4;
  // AddP's first input is the base of a derived pointer.
  const base = opcode === 'AddP' ? 1 : 0;
  const takesTwo = opcode.startsWith('Store') || TAKES_TWO_VALUES.test(opcode);
  const values = takesTwo && !HAS_IMMEDIATE.test(phase.opcode(row).replace(/_\d+$/, '')) ? 2 : 1;
  const first = liveInput(phase, row, 1);
  if (first === null || !isMemory(phase, first)) return 1 + base + values;
  // One of the values is in memory. Its address is a pointer, and perhaps an index after it.
  const pointer = inputs.findIndex((input, index) => index > 1 && input !== null && !isNumber(phase, input));
  const index = pointer < 0 ? null : (inputs[pointer + 1] ?? null);
  const mayBeIndexed =
    index !== null && isNumber(phase, index) && phase.property(index, 'needs_anti_dependence_check') !== 'true';
  return (
    2 + values + (mayBeIndexed && /^[il]$/.test(valueKindOf(phase, index) ?? '') && !opcode.startsWith('Store') ? 1 : 0)
  );
}

function isNumber(phase: Phase, row: NodeRow): boolean {
  return /^(int|long|float|double|ftcon|dblcon|vector)/.test(factOf(phase, row, 'type') ?? '');
}

/** Whether C2 has a reason to order `input` before `row`, and `input` has another reason to exist. */
function mayOnlyPrecede(phase: Phase, input: NodeRow, row: NodeRow): boolean {
  if (hasNoValue(phase, input)) return true;
  const { places } = ownBlocksOf(phase);
  const isInSameBlock = places[input]?.block === places[row]?.block;
  if (readsWhatIsOverwritten(phase, input, row)) {
    // A load that becomes an implicit null check moves to an earlier block, and keeps its edges.
    const isNullCheck = phase.uses(input).some(({ user }) => phase.opcode(user) === 'NullCheck');
    if (isInSameBlock || isNullCheck || isSafepoint(phase, row)) return !isNeededAt(phase, input, row);
  }
  if (!isInSameBlock || !isScheduled(phase) || isNeededAt(phase, input, row)) return false;
  // The instruction scheduler keeps each use of a derived pointer before the next safepoint.
  const usesDerived = isSafepoint(phase, row) && phase.inputs(input).some((one) => isDerivedPointer(phase, one));
  return usesDerived || readsRegisterOf(phase, input, row);
}

function hasNoValue(phase: Phase, row: NodeRow): boolean {
  if (isTop(phase, row)) return false;
  const category = categoryOf(phase, row);
  return (
    isPinchPoint(phase, row) ||
    isKillProjection(phase, row) ||
    category === 'control' ||
    category === 'memory' ||
    isSafepoint(phase, row)
  );
}

/** Only Start, a call and a tuple of values have results. Any other projection names a register that is destroyed. */
function isKillProjection(phase: Phase, row: NodeRow): boolean {
  if (phase.opcode(row) !== 'MachProj') return false;
  const source = controlInput(phase, row);
  if (source === null) return false;
  const isTuple = factOf(phase, source, 'type') === 'tuple:' && categoryOf(phase, source) === 'data';
  return !(isTuple || /^(Start|Call)/.test(idealOpcodeOf(phase, source))) || onlyDestroysRegisters(phase, row);
}

/** Whether the instruction scheduler ran (`-XX:+OptoScheduling`), as far as the traces that only it leaves tell. */
const isScheduled = perPhase((phase) => {
  if (!phase.propertyNames.has('reg') || isAllocating(phase)) return false;
  const isTrace = (row: NodeRow): boolean =>
    isPinchPoint(phase, row) ||
    (isSpillCopy(phase, row) && phase.inputs(row).length > 2) ||
    (isKillProjection(phase, row) && phase.uses(row).length > 0) ||
    (phase.opcode(row) === 'MachTemp' && phase.inputs(row).length > 1);
  return phase.rows.some(isTrace);
});

/** The scheduler orders an instruction after the earlier readers of each register that it writes or destroys. */
function readsRegisterOf(phase: Phase, reader: NodeRow, writer: NodeRow): boolean {
  const projections = phase.uses(writer).flatMap(({ user }) => (isProjection(phase, user) ? [user] : []));
  const written = new Set([registerOf(phase, writer), ...projections.map((row) => phase.property(row, 'reg'))]);
  written.delete(undefined);
  return phase
    .inputs(reader)
    .some((input, index) => index > 0 && input !== null && written.has(registerOf(phase, input)));
}

/** Global code motion orders a load before each instruction of its block that may overwrite the memory that it reads. */
function readsWhatIsOverwritten(phase: Phase, load: NodeRow, writer: NodeRow): boolean {
  if (phase.property(load, 'needs_anti_dependence_check') !== 'true') return false;
  const read = phase.inputs(load)[1] ?? null;
  const written = phase.inputs(writer)[isSafepoint(phase, writer) ? 2 : 1] ?? null;
  if (isSafepoint(phase, writer)) {
    // C2 takes a poll and a call into its own runtime to write only memory outside the heap.
    const sparesHeap =
      idealOpcodeOf(phase, writer) === 'SafePoint' ||
      /^Static wrapper for/.test(phase.property(writer, 'dump_spec') ?? '');
    if (sparesHeap && phase.inputs(load).some((address) => address !== null && isOop(phase, address))) return false;
  } else if (!writesMemory(phase, writer) || areOtherSlices(phase, load, writer)) {
    return false;
  }
  if (written === null || read === null) return true;
  const states = new Set<NodeRow | null>([written]);
  for (const state of states) {
    if (state !== null && phase.opcode(state) === 'MergeMem')
      for (const slice of phase.inputs(state)) states.add(slice);
  }
  return states.has(read);
}

function writesMemory(phase: Phase, row: NodeRow): boolean {
  return isMemory(phase, row) || phase.uses(row).some(({ user }) => isProjection(phase, user) && isMemory(phase, user));
}

/** Alias index 2 is all of memory. */
function areOtherSlices(phase: Phase, load: NodeRow, store: NodeRow): boolean {
  const [read, written] = [load, store].map((row) => phase.property(row, 'alias_index') ?? '2');
  return read !== written && read !== '2' && written !== '2';
}

/**
 * Whether `row` must be taking the value of `input`: nothing else uses it, or `row` is a safepoint that the value
 * outlives.
 */
function isNeededAt(phase: Phase, input: NodeRow, row: NodeRow): boolean {
  const uses = phase.uses(input).filter(({ user }) => !isProjection(phase, user));
  if (!isSafepoint(phase, row)) return uses.length === 1;
  const { places } = ownBlocksOf(phase);
  const here = places[row]?.block;
  const others = uses.filter(({ user }) => user !== row);
  const isBeyond = (block: number | undefined): boolean =>
    here !== undefined && block !== undefined && block !== here && ownDominatorsOf(phase).dominates(here, block);
  return others.length === 0 || others.some(({ user }) => isBeyond(places[user]?.block));
}
