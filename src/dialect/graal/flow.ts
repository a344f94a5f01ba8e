import { postorder } from '../../graph/postorder.ts';
import { perPhase, type Edge, type NodeRow, type Phase } from '../../model/phase.ts';
import { controlGraphOf, isLoopEnd, ownerOf, pathOfValue } from './control.ts';
import { isFixed } from './kinds.ts';
import { isSuccessorEdge, portOf } from './ports.ts';

/** Whether the edge closes a cycle: around a loop into a phi, or from a frame state to the node that it describes. */
export function isBackEdge(phase: Phase, edge: Edge): boolean {
  const from = phase.rowOf(edge.from);
  const user = phase.rowOf(edge.to);
  if (from === undefined || user === undefined) return false;
  const { name, item } = portOf(edge);
  if (name === 'stateAfter')
    return phase.inputs(from).some((value) => value !== null && (value === user || ownerOf(phase, value) === user));
  const end = name === 'values' ? pathOfValue(phase, user, item) : null;
  return end !== null && isLoopEnd(phase, end);
}

/** 0 for an edge that is not control flow, 2 for one on the likeliest way from the start to a return, else 1. */
export function spineOf(phase: Phase, edge: Edge): 0 | 1 | 2 {
  const from = phase.rowOf(edge.from);
  if (from === undefined || !isFixed(phase, from) || !(isSuccessorEdge(edge) || portOf(edge).name === 'ends')) return 0;
  return likeliestWay(phase).get(from) === phase.rowOf(edge.to) ? 2 : 1;
}

/** How often Graal expects a node to run for each run of the method. */
export function frequencyOf(phase: Phase, row: NodeRow): number | undefined {
  // Before GraalVM 19 the property was called `probability`.
  const frequency = Number.parseFloat(
    phase.property(row, 'relativeFrequency') ?? phase.property(row, 'probability') ?? '',
  );
  return Number.isFinite(frequency) ? frequency : undefined;
}

/** For each node on the way, the next. At a split it takes the most frequent branch of those that lead to a return. */
const likeliestWay = perPhase((phase): ReadonlyMap<NodeRow, NodeRow> => {
  const { start, successors } = controlGraphOf(phase);
  const onward = (row: NodeRow): NodeRow[] => (isLoopEnd(phase, row) ? [] : successors[row].map(({ user }) => user));
  const returns = new Uint8Array(phase.size);
  for (const row of postorder(phase.size, start === undefined ? [] : [start], onward))
    returns[row] = Number(phase.opcode(row) === 'Return' || onward(row).some((next) => returns[next]));
  const byProspect = (a: NodeRow, b: NodeRow): number =>
    returns[b] - returns[a] || (frequencyOf(phase, b) ?? 0) - (frequencyOf(phase, a) ?? 0);

  const way = new Map<NodeRow, NodeRow>();
  for (let row = start; row !== undefined && !way.has(row); row = way.get(row)) {
    const next = onward(row).sort(byProspect).at(0);
    if (next !== undefined) way.set(row, next);
  }
  return way;
});
