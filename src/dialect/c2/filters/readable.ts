import type { DiagramEditor } from '../../filters.ts';
import { categoryOf } from '../category.ts';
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
  draft.removeSelfLoops();
  draft.removeInputs(draft.withOpcode(/^Root$/), anySource);
  draft.removeInputs(draft.withOpcode(SAFEPOINT), ({ from, contested }) => tops.has(from) && !contested);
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

/** A Parm, or the MachProj that matching makes of it. */
function isParameter({ phase, opcodes }: DiagramEditor, row: NodeRow): boolean {
  const source = phase.inputs(row)[0] ?? null;
  return opcodes[row] === 'Parm' || (source !== null && opcodes[source].startsWith('Start'));
}

function isIdleProjectionOfSlot(draft: DiagramEditor, row: NodeRow): boolean {
  const inputs = draft.inputsOf(row);
  return inputs.length === 1 && draft.decided.forms[inputs[0].from] === 'input' && draft.usesOf(row).length === 0;
}
