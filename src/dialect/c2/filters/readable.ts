import type { DiagramEditor } from '../../filters.ts';
import { categoryOf } from '../category.ts';
import { idealOpcodeOf, isPhi, isProjection } from '../control.ts';
import { spillKindOf } from '../spills.ts';
import type { ResolvedEdge } from '../../../graph/resolved-edges.ts';
import type { NodeRow } from '../../../model/phase.ts';
import { conditionLabel, constantLabel, conversionLabel, parameterLabel, projectionLabel } from './slot-labels.ts';

/** Calls and safepoints, and the Halt after a trap, which has a call's fixed inputs. */
const SAFEPOINT = /^(Call(?!.*SpillCopy)|[sS]afePoint|Allocate|(Lock|Unlock|ArrayCopy|Halt|ShouldNotReachHere)$)/;
const CONSTANT = /^(Con([A-Z]|NKlass)?$|loadCon)/;
const PROJECTION = /^(\w*Proj|IfTrue|IfFalse|Parm)$/;
const CONVERSION = /^(Conv[A-Z]*2[A-Z]+|Cast(P2X|X2P)|DecodeN(Klass)?|EncodeP(Klass)?)$/;

/** Start's projection that is the frame pointer. */
const FRAME_POINTER = '3';

/** The input of a MergeMem that gives the state of every slice which has no input of its own. */
const BASE_MEMORY = 2;

const anySource = (): boolean => true;

export function simplify(draft: DiagramEditor): void {
  if (draft.setting.isListing) return;
  const tops = new Set(draft.withOpcode(/^Con$/).filter((row) => constantLabel(draft, row) === 'top'));
  const isUnusedTop = ({ from, contested }: ResolvedEdge): boolean => tops.has(from) && !contested;
  draft.removeSelfLoops();
  draft.removeInputs(draft.withOpcode(/^Root$/), anySource);
  draft.removeInputs(draft.withOpcode(SAFEPOINT), isUnusedTop);
  draft.removeInputs(draft.withOpcode(/^(Initialize$|MemBar|membar_)/), isUnusedTop);
  // A slice that is top, or that repeats the base, has the state of the base memory.
  const isBaseSlice = ({ from, to, edge }: ResolvedEdge): boolean =>
    tops.has(from) || (edge.index > BASE_MEMORY && from === draft.phase.inputs(to)[BASE_MEMORY]);
  draft.removeInputs(draft.withOpcode(/^MergeMem$/), (edge) => isBaseSlice(edge) && !edge.contested);
  const plumbing = draft.withOpcode(/^(Parm|Proj|MachProj|Phi)$/).filter((row) => isPlumbing(draft, row));
  const unusedTops = [...tops].filter((row) => draft.usesOf(row).length === 0);
  draft.remove([...plumbing, ...unusedTops].filter((row) => draft.decided.warnings[row] === undefined));
  draft.removeEmptySlots(draft.phase.rows, { inputs: true, outputs: true });
}

/** The I/O state, the return address and the frame pointer, which go to every call and exit. */
function isPlumbing(draft: DiagramEditor, row: NodeRow): boolean {
  const type = draft.property(row, 'type');
  if (type === 'abIO' || type === 'return_address') return true;
  return isParameter(draft, row) && draft.property(row, 'con') === FRAME_POINTER;
}

export function condense(draft: DiagramEditor): void {
  if (draft.setting.isFolded) bypassIdleNodes(draft);
  const projections = draft.withOpcode(PROJECTION);
  const parameters = new Set(projections.filter((row) => isParameter(draft, row)));
  // Control stays an edge, so that the flow starts at Start. An unused parameter has no user to be folded into.
  const usedValues = [...parameters].filter(
    (row) => categoryOf(draft.phase, row) !== 'control' && draft.usesOf(row).length > 0,
  );
  draft.split(usedValues, (row) => parameterLabel(draft, row));
  draft.split(draft.withOpcode(CONSTANT), (row) => constantLabel(draft, row));
  draft.split(draft.withOpcode(/^MachTemp$/), () => 'tmp');
  draft.split(draft.withOpcode(/^(ThreadLocal|tlsLoadP)$/), () => 'thread');

  const { forms } = draft.decided;
  const projectionLabelOf = (row: NodeRow): string =>
    parameters.has(row) ? parameterLabel(draft, row) : projectionLabel(draft, row);
  const unfolded = projections.filter((row) => forms[row] !== 'input');
  draft.combine(anySource, unfolded, projectionLabelOf);
  // Loading a constant may destroy the flags, and the projection that says so goes out of sight with it.
  const idle = unfolded.filter((row) => isIdleProjectionOfSlot(draft, row));
  draft.split(idle, projectionLabelOf);
  draft.combine(anySource, draft.withOpcode(/^Bool$/), (row) => conditionLabel(draft, row));
  draft.combine(anySource, draft.withOpcode(CONVERSION), (row) => conversionLabel(draft, row));
}

/** Leads edges past the nodes that compute nothing: merges of one path, jumps, padding, casts and register moves. */
function bypassIdleNodes(draft: DiagramEditor): void {
  const { phase } = draft;
  const isOnlyPath = (row: NodeRow): boolean =>
    phase.inputs(row).length === 2 && phase.uses(row).every(({ user }) => !isPhi(phase, user));
  const ofKind = (opcode: RegExp): NodeRow[] => draft.select((row) => opcode.test(idealOpcodeOf(phase, row)));
  const moves = draft.withOpcode(/SpillCopy$/).filter((row) => spillKindOf(phase, row) === 'move');
  const casts = ofKind(/^(Cast(II|LL|PP)|CheckCastPP)$/).filter((row) =>
    phase.uses(row).every(({ user }) => !isProjection(phase, user)),
  );
  draft.bypass(ofKind(/^Goto$/), ({ edge }) => edge.index === 0);
  draft.bypass(
    [...draft.withOpcode(/^Region$/).filter(isOnlyPath), ...moves, ...casts],
    ({ edge }) => edge.index === 1,
  );
  if (draft.setting.isListing) return;
  // The peephole pass leaves the instructions that it has replaced in the graph, with no users and in no block.
  const scheduled = new Set(phase.blocks.flatMap(({ nodes }) => nodes));
  const isReplaced = (row: NodeRow): boolean =>
    scheduled.size > 0 &&
    !scheduled.has(phase.ids[row]) &&
    categoryOf(phase, row) === 'data' &&
    phase.uses(row).every(({ user }) => isProjection(phase, user) && phase.uses(user).length === 0);
  const replaced = draft.select((row) => isReplaced(row) && draft.decided.warnings[row] === undefined);
  draft.remove([
    ...draft.withOpcode(/^Nop$/),
    ...replaced,
    ...replaced.flatMap((row) => phase.uses(row).map(({ user }) => user)),
  ]);
}

/** A Parm, or the MachProj that matching makes of it. */
function isParameter({ phase, opcodes }: DiagramEditor, row: NodeRow): boolean {
  const source = phase.inputs(row)[0] ?? null;
  return opcodes[row] === 'Parm' || (source !== null && opcodes[source].startsWith('Start'));
}

function isIdleProjectionOfSlot(draft: DiagramEditor, row: NodeRow): boolean {
  const inputs = draft.inputsOf(row);
  return inputs.length === 1 && draft.decided.forms[inputs[0].from] === 'input' && draft.usesOf(row).length === 0;
}
