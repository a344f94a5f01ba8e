import { resolvedEdgesOf } from '../../graph/resolved-edges.ts';
import { perPhase, type NodeRow, type Phase, type Use } from '../../model/phase.ts';
import { isFixed, kindsOf } from './kinds.ts';
import { inputOn, inputsOn, isSuccessorEdge, portOf } from './ports.ts';

interface ControlGraph {
  readonly start: NodeRow | undefined;
  /** The fixed nodes. */
  readonly rows: readonly NodeRow[];
  /** By row: where control goes next. The step from a LoopEnd to its LoopBegin is no input there, and has index -1. */
  readonly successors: readonly (readonly Use[])[];
  /** By merge: the ends that lead to it, in the order of its phis' values. Loop ends come last. */
  readonly paths: ReadonlyMap<NodeRow, readonly (NodeRow | null)[]>;
}

/** Successor edges alone do not connect the control flow: a merge has its ends as inputs, and a loop end its loop. */
export const controlGraphOf = perPhase((phase): ControlGraph => {
  const kinds = kindsOf(phase);
  const rows = phase.rows.filter((row) => isFixed(phase, row));
  const successors = phase.rows.map((): Use[] => []);
  const merges = rows.filter((row) => kinds[row] === 'merge');
  const paths = new Map(merges.map((row) => [row, inputsOn(phase, row, 'ends')]));
  for (const { from, to, edge } of resolvedEdgesOf(phase).all) {
    const joins = kinds[to] === 'merge' && portOf(edge).name === 'ends';
    if ((joins || isSuccessorEdge(edge)) && isFixed(phase, from) && isFixed(phase, to))
      successors[from].push({ user: to, index: edge.index });
  }
  const endIndex = (row: NodeRow): number => Number(phase.property(row, 'endIndex')) || 0;
  for (const end of rows.filter((row) => isLoopEnd(phase, row)).sort((a, b) => endIndex(a) - endIndex(b))) {
    const head = inputOn(phase, end, 'loopBegin');
    if (head === null || !paths.has(head)) continue;
    successors[end].push({ user: head, index: -1 });
    paths.get(head)?.push(end);
  }
  return { start: rows.find((row) => phase.opcode(row).endsWith('Start')), rows, successors, paths };
});

export function isLoopEnd(phase: Phase, row: NodeRow): boolean {
  return phase.opcode(row) === 'LoopEnd';
}

/** The merge of a phi, or the loop exit of a proxy. It is null for any other node. */
export function ownerOf(phase: Phase, row: NodeRow): NodeRow | null {
  return ownersOf(phase)[row];
}

const ownersOf = perPhase((phase) =>
  kindsOf(phase).map((kind, at) => {
    const port = kind === 'phi' ? 'merge' : kind === 'proxy' ? 'loopExit' : undefined;
    const owner = port === undefined ? null : inputOn(phase, at as NodeRow, port);
    return owner !== null && isFixed(phase, owner) ? owner : null;
  }),
);

/** The end by which a phi's value arrives. `item` is the value's place in the port `values`. */
export function pathOfValue(phase: Phase, phi: NodeRow, item: number): NodeRow | null {
  const merge = ownerOf(phase, phi);
  return merge === null ? null : (controlGraphOf(phase).paths.get(merge)?.[item] ?? null);
}
