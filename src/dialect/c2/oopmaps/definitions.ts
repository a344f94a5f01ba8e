import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { placeOf, registerOf } from '../registers.ts';
import { ownBlocksOf } from '../schedule/own-blocks.ts';

/** By row: where the node leaves its value, in the spelling of `placeOf`. */
export const placesOfValues = perPhase((phase): readonly (string | undefined)[] =>
  phase.rows.map((row) => {
    const register = registerOf(phase, row);
    return register === undefined ? undefined : placeOf(phase, register);
  }),
);

/** For each block, the last node in it to write each place. */
const lastWriters = perPhase((phase) => {
  const values = placesOfValues(phase);
  return ownBlocksOf(phase).rows.map((rows) => new Map(rows.map((row) => [values[row], row])));
});

/** The node that last wrote a place before `point`, if it is the same one on every path there. */
export function reachingDefinition(phase: Phase, point: NodeRow, place: string): NodeRow | undefined {
  const { rows, places, predecessors } = ownBlocksOf(phase);
  const values = placesOfValues(phase);
  const start = places[point];
  if (!start) return undefined;
  const local = rows[start.block].findLast((row, position) => position < start.position && values[row] === place);
  if (local !== undefined) return local;

  const writers = lastWriters(phase);
  const upstream = new Set(predecessors[start.block]);
  let definition: NodeRow | undefined;
  for (const block of upstream) {
    const writer = writers[block].get(place);
    if (writer === undefined) {
      if (block === 0) return undefined;
      for (const predecessor of predecessors[block]) upstream.add(predecessor);
    } else if (writer !== (definition ??= writer)) {
      return undefined;
    }
  }
  return definition;
}
