import { postorder } from '../../graph/postorder.ts';
import { resolvedEdgesOf } from '../../graph/resolved-edges.ts';
import { perPhase, type NodeRow, type Phase } from '../../model/phase.ts';
import { count } from '../../model/text.ts';
import { edgesOfMissingNodes, type Problem } from '../problem.ts';
import { controlGraphOf, ownerOf } from './control.ts';
import { isIr, kindsOf } from './kinds.ts';
import { inputsOn, isSuccessorEdge } from './ports.ts';

type Check = (phase: Phase) => Iterable<Problem>;

/** The fixed nodes that control reaches. Graal leaves others behind until its next dead code elimination. */
const reachedOf = perPhase((phase): readonly NodeRow[] => {
  const { start, successors } = controlGraphOf(phase);
  return postorder(phase.size, start === undefined ? [] : [start], (row) => successors[row].map(({ user }) => user));
});

function* severalPredecessors(phase: Phase): Iterable<Problem> {
  for (const row of controlGraphOf(phase).rows) {
    const predecessors = resolvedEdgesOf(phase).incoming[row].filter(({ edge }) => isSuccessorEdge(edge)).length;
    if (predecessors <= 1) continue;
    const message = `Has ${predecessors} predecessors, but only a merge joins control, through its ends`;
    yield { node: phase.ids[row], rule: 'several-predecessors', message };
  }
}

function* controlWithoutSuccessor(phase: Phase): Iterable<Problem> {
  // Graal dumps a graph before it parses the method, when there is only its start.
  if (controlGraphOf(phase).rows.length === 1) return;
  for (const row of reachedOf(phase)) {
    if (kindsOf(phase)[row] === 'controlSink' || controlGraphOf(phase).successors[row].length > 0) continue;
    yield { node: phase.ids[row], rule: 'no-successor', message: 'Control reaches it and goes nowhere' };
  }
}

function* branchesWithoutBegin(phase: Phase): Iterable<Problem> {
  const kinds = kindsOf(phase);
  for (const row of reachedOf(phase).filter((row) => kinds[row] === 'controlSplit')) {
    for (const { user } of controlGraphOf(phase).successors[row].filter(({ user }) => kinds[user] !== 'begin')) {
      const message = `Its successor ${phase.ids[user]} is no begin node`;
      yield { node: phase.ids[row], rule: 'branch-without-begin', part: phase.ids[user], message };
    }
  }
}

function* faultyPhis(phase: Phase): Iterable<Problem> {
  const reached = new Set(reachedOf(phase));
  for (const row of phase.rows) {
    if (kindsOf(phase)[row] !== 'phi' || phase.uses(row).length === 0) continue;
    const node = phase.ids[row];
    const merge = ownerOf(phase, row);
    const paths = merge === null ? undefined : controlGraphOf(phase).paths.get(merge);
    const values = inputsOn(phase, row, 'values').length;
    if (merge === null || !paths) yield { node, rule: 'phi-without-merge', message: 'Belongs to no merge' };
    else if (reached.has(merge) && values !== paths.length) {
      const message = `Has ${count(values, 'value')}, but its merge has ${count(paths.length, 'end')}`;
      yield { node, rule: 'phi-values', message };
    }
  }
}

/** These complain of what is absent, which in an incomplete phase may only be lost. */
const CHECKS_OF_THE_WHOLE: readonly Check[] = [controlWithoutSuccessor, faultyPhis];
const CHECKS_OF_A_PART: readonly Check[] = [severalPredecessors, branchesWithoutBegin];

/** What is wrong with a graph. Of a call tree or an AST it is only asked that its edges have both ends. */
export const checkPhase = perPhase((phase): Problem[] => {
  const checks = [
    ...(phase.incomplete ? [] : [edgesOfMissingNodes]),
    ...(isIr(phase) && !phase.incomplete ? CHECKS_OF_THE_WHOLE : []),
    ...(isIr(phase) ? CHECKS_OF_A_PART : []),
  ];
  return checks.flatMap((check) => [...check(phase)]);
});
