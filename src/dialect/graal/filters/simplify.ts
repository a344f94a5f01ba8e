import { postorder } from '../../../graph/postorder.ts';
import type { NodeRow } from '../../../model/phase.ts';
import type { DiagramEditor } from '../../filters.ts';
import { isLoopEnd } from '../control.ts';
import { isFixed, isGuard, isIr, kindsOf, STORE } from '../kinds.ts';
import { portOf } from '../ports.ts';

/** Ports whose names say nothing that the picture does not show. */
const OBVIOUS_PORT =
  /^(next|ends|loopBegin|merge|loopExit|condition|callTarget|result|x|y|value|address|children|virtualObjects)$/;

/** Hides what only deoptimization needs, and lets each loop's last step point back to its head. */
export function simplify(draft: DiagramEditor): void {
  const { phase } = draft;
  if (isIr(phase)) draft.remove(neededOnlyByStates(draft).filter((row) => draft.decided.warnings[row] === undefined));
  if (draft.setting.isListing) return;
  // A loop exit names its loop, which the picture shows anyway.
  draft.removeInputs(draft.withOpcode(/^LoopExit$/), ({ edge }) => portOf(edge).name === 'loopBegin');
  const loopEnds = draft.select((row) => isLoopEnd(phase, row));
  draft.turnAround(
    loopEnds.flatMap((row) => draft.inputsOf(row).filter(({ edge }) => portOf(edge).name === 'loopBegin')),
  );
  draft.removeEmptySlots(phase.rows, { inputs: true, outputs: true });
  draft.removeEdgeLabels(({ to, edge }) => {
    const { name } = portOf(edge);
    // The values of a phi are in the order of its merge's ends, and arguments in the order of the call.
    if (name === 'values' || name === 'arguments') return true;
    return OBVIOUS_PORT.test(name) && !(name === 'value' && STORE.test(draft.opcodes[to]));
  });
}

/** Frame states, and the floating nodes whose values reach no other use. */
function neededOnlyByStates(draft: DiagramEditor): NodeRow[] {
  const { phase } = draft;
  const isState = (row: NodeRow): boolean => kindsOf(phase)[row] === 'state';
  const roots = phase.rows.filter(
    (row) => isFixed(phase, row) || isGuard(phase, row) || (phase.uses(row).length === 0 && !isState(row)),
  );
  const inputsOf = (row: NodeRow): NodeRow[] =>
    draft.edges.incoming[row].map(({ from }) => from).filter((input) => !isState(input));
  const needed = new Set(postorder(phase.size, roots, inputsOf));
  return draft.select((row) => !needed.has(row));
}
