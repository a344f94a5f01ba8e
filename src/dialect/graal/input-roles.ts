import type { NodeRow, Phase } from '../../model/phase.ts';
import { edgeInto, isSuccessorEdge } from './ports.ts';

/** Graal names its inputs itself. The label of a successor edge is a port of the node before, so it is not used. */
export function inputRolesOf(phase: Phase, row: NodeRow): string[] {
  return phase.inputs(row).map((_, index) => {
    const edge = edgeInto(phase, row, index);
    return edge && isSuccessorEdge(edge) ? 'control' : (edge?.attributes?.get('label') ?? 'unknown');
  });
}
