import { postorder } from '../../graph/postorder.ts';
import type { Compilation } from '../../model/dump.ts';
import { perPhase, type NodeRow, type Phase } from '../../model/phase.ts';
import type { NodePosition } from '../phase-positions.ts';
import { controlGraphOf, ownerOf } from './control.ts';
import { inputOn } from './ports.ts';
import { framesOf, sourcePositionOf } from './positions.ts';

/** Graal gives no position to some nodes that its phases insert, such as the allocations of escape analysis. */
export async function inferPositions(
  compilation: Compilation,
  position: number,
): Promise<(row: NodeRow) => NodePosition> {
  const phase = await compilation.readPhase(position);
  return (row) => {
    const frames = framesOf(phase, row);
    const donor =
      frames.length > 0 ? undefined : donorsOf(phase).get(ownerOf(phase, row) ?? inputOn(phase, row, 'commit') ?? row);
    return donor === undefined ? { frames, basis: 'own' } : { frames: framesOf(phase, donor), basis: 'inferred' };
  };
}

/** For each fixed node, the first node from there on that has a position. A node is inserted before what needs it. */
const donorsOf = perPhase((phase: Phase): ReadonlyMap<NodeRow, NodeRow> => {
  const { start, successors } = controlGraphOf(phase);
  const next = (row: NodeRow): NodeRow[] => successors[row].map(({ user }) => user);
  const donors = new Map<NodeRow, NodeRow>();
  for (const row of postorder(phase.size, start === undefined ? [] : next(start), next)) {
    const isPlaced = sourcePositionOf(phase, row) !== undefined;
    const donor = isPlaced ? row : successors[row].length === 1 ? donors.get(next(row)[0]) : undefined;
    if (donor !== undefined) donors.set(row, donor);
  }
  return donors;
});
