// The kinds of type are spelled as in the XML's `type` property.
import { isStub } from '../../../model/node-text.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { inferIdealOpcode } from './ideal-opcode.ts';

const REGION = /^(Region|\w*Loop)$/;
const ARM = /^(IfTrue|IfFalse|CatchProj|JumpProj|CProj)$/;
const BRANCH = /^(If|RangeCheck|ParsePredicate|Catch|Jump|NeverBranch|NullCheck|\w*LoopEnd)$/;
const EXIT = /^(Root|Halt|Return|Rethrow|TailCall|TailJump|ForwardException)$/;
const OTHER_CONTROL = /^(SafePoint|Prolog|Epilog|Unvalidated-Entry-Point|Nop|Breakpoint)$/;
const PROJECTION = /^(Proj|MachProj|Parm|NarrowMemProj)$/;
/** These give control, I/O, memory, the frame pointer and the return address as their first results. */
const GIVES_STATE =
  /^(Start|StartOSR|Call(?!\w*SpillCopy)\w*|Allocate\w*|Lock|Unlock|ArrayCopy|MemBar\w*|Initialize|\w+Fence|OnSpinWait|Blackhole|Mod[FD])$/;
const STATE_TYPES = ['control', 'abIO', 'memory', 'rawptr:', 'rawptr:'];
const PARAMETER_NAMES = ['Control', 'I_O', 'Memory', 'FramePtr', 'ReturnAdr'];

const PRINTED_TYPES: readonly (readonly [RegExp, string])[] = [
  [/^(top|abIO|memory|bottom)\b/, '$1'],
  [/^(narrowoop|narrowklass|rawptr|metadata|ftcon|dblcon|vector[a-z])/, '$1:'],
  [/^(null|NULL)\b/, 'anyptr:'],
  [/^(precise |instklass|aryklass|klass )/, 'klass:'],
  [/^\S.*?\[int\b|^aryptr/, 'ary:'],
  [/^(int|bool|byte|char|short)\b/, 'int:'],
  [/^long\b/, 'long:'],
  [/^(float|double)\b/, '$1'],
  [/ \*/, 'inst:'],
];

const TYPES_BY_OPCODE: readonly (readonly [RegExp, string])[] = [
  [/^(Store|MergeMem$|ClearArray$|SCMemProj$)/, 'memory'],
  [/^(U?DivMod|U?MulHiLo)/, 'tuple:'],
  [/^(Cmp|Bool$|Overflow|LoadRange$|Load(U?[BS])$|Count|PopCount|Conv2B$|Opaque(1|ZeroTripGuard|Loop))/, 'int:'],
  [/^(CastP2X|LoadUI2L)$/, 'long:'],
  [/^(CastX2P|ThreadLocal)$/, 'rawptr:'],
  [/^(?!.*V[BSILFD]$).*I$/, 'int:'],
  [/^(?!.*V[BSILFD]$).*L$/, 'long:'],
  [/^(?!.*V[BSILFD]$).*F$/, 'float'],
  [/^(?!.*V[BSILFD]$).*D$/, 'double'],
];

function firstMatch(table: readonly (readonly [RegExp, string])[], text: string): string | undefined {
  for (const [pattern, result] of table) {
    const match = pattern.exec(text);
    if (match) return result.replace('$1', match[1]);
  }
  return undefined;
}

function opcodeOf(phase: Phase, row: NodeRow): string {
  const ideal = inferIdealOpcode(phase, row);
  return ideal === undefined || ideal === 'Node' ? phase.opcode(row) : ideal;
}

function detailsOf(phase: Phase, row: NodeRow): string {
  return phase.property(row, 'dump_spec') ?? '';
}

/** The number of the result that a projection picks. */
export function inferResultNumber(phase: Phase, row: NodeRow): string | undefined {
  const opcode = phase.opcode(row);
  const details = detailsOf(phase, row);
  if (opcode !== 'Parm') return PROJECTION.test(opcode) || ARM.test(opcode) ? /^#(\d+)/.exec(details)?.[1] : undefined;
  const parameter = /^Parm(\d+):/.exec(details)?.[1];
  if (parameter) return String(PARAMETER_NAMES.length + Number(parameter));
  const fixed = PARAMETER_NAMES.findIndex((name) => details.startsWith(name));
  return fixed < 0 ? undefined : String(fixed);
}

export function inferStartsBlock(phase: Phase, row: NodeRow): boolean {
  const opcode = phase.opcode(row);
  return REGION.test(opcode) || /^(Root|Start|StartOSR)$/.test(opcode);
}

export function inferEndsBlock(phase: Phase, row: NodeRow): boolean {
  if (isStub(phase, row)) return isAfterBranch(phase, row);
  const opcode = opcodeOf(phase, row);
  return ARM.test(opcode) || opcode === 'Goto' || (EXIT.test(opcode) && phase.opcode(row) !== 'Return');
}

/** Undefined for a value whose kind the text does not show. */
export function inferType(phase: Phase, row: NodeRow): string | undefined {
  if (isStub(phase, row)) return typeByNeighbours(phase, row);
  const opcode = opcodeOf(phase, row);
  const details = detailsOf(phase, row);
  if (REGION.test(opcode) || ARM.test(opcode) || OTHER_CONTROL.test(phase.opcode(row))) return 'control';
  if (opcode === 'SafePoint') return 'tuple:';
  if (/^prefetchAlloc/i.test(opcode)) return 'abIO';
  if (EXIT.test(opcode) || /^(Goto|Binary)$/.test(opcode) || details.endsWith('/fat')) return 'bottom';
  if (BRANCH.test(opcode) || (GIVES_STATE.test(opcode) && !isPlainArithmetic(phase, row))) return 'tuple:';
  if (/(^|\s)Memory:/.test(details)) return 'memory';
  if (PROJECTION.test(opcode)) {
    const source = phase.inputs(row)[0] ?? null;
    const picksState = source !== null && (isStub(phase, source) || GIVES_STATE.test(opcodeOf(phase, source)));
    const state = picksState ? STATE_TYPES[Number(inferResultNumber(phase, row))] : undefined;
    if (state) return state;
  }
  // An instruction prints its type directly after its operands.
  const vector = /vector[a-z](?=[<[])/.exec(details)?.[0];
  if (vector && !opcode.startsWith('Store')) return `${vector}:`;
  const printed = /(?:^Parm\d+: |\bOop:|\bKlass:|(?:^|\s)#(?!-?\d))(.*)/.exec(details.slice(0, 2000))?.[1];
  return firstMatch(PRINTED_TYPES, printed ?? '') ?? firstMatch(TYPES_BY_OPCODE, opcode) ?? typeOfAddress(phase, row);
}

/** ModF and ModD are calls only in recent JDKs. */
function isPlainArithmetic(phase: Phase, row: NodeRow): boolean {
  return /^Mod[FD]$/.test(phase.opcode(row)) && phase.inputs(row).length <= 3;
}

/** An address is of its base's kind, and one whose base is top is raw. */
function typeOfAddress(phase: Phase, row: NodeRow): string | undefined {
  const base = phase.opcode(row) === 'AddP' ? (phase.inputs(row)[1] ?? null) : null;
  if (base === null || phase.opcode(base) === 'AddP' || isStub(phase, base)) return undefined;
  const type = inferType(phase, base);
  return type === 'top' ? 'rawptr:' : type;
}

function isAfterBranch(phase: Phase, row: NodeRow): boolean {
  return phase.inputs(row).some((input) => input !== null && BRANCH.test(opcodeOf(phase, input)));
}

/** Whether a stub is a branch, which shows in its arms. */
export function hasArms(phase: Phase, row: NodeRow): boolean {
  return phase.uses(row).some(({ user, index }) => index === 0 && ARM.test(phase.opcode(user)));
}

/** All that is known of a stub is where its neighbours take it. */
function typeByNeighbours(phase: Phase, row: NodeRow): string | undefined {
  if (isAfterBranch(phase, row)) return 'control';
  for (const { user, index } of phase.uses(row)) {
    const opcode = opcodeOf(phase, user);
    // Root is the input of constants, and exits are the inputs of Root.
    if (/^(Con([A-Z]\w*)?|ThreadLocal|Root|Start\w*)$/.test(opcode)) return 'bottom';
    if (index === 0 && (ARM.test(opcode) || PROJECTION.test(opcode))) return 'tuple:';
    if (REGION.test(opcode) || (index === 0 && inferIdealOpcode(phase, user) === undefined)) return 'control';
    if (index === 0 && BRANCH.test(opcode)) return 'control';
    if (index === 1 && /^(Load|Store)/.test(opcode)) return 'memory';
    if (index > 0 && opcode === 'Phi' && detailsOf(phase, user).startsWith('#memory')) return 'memory';
  }
  return undefined;
}
