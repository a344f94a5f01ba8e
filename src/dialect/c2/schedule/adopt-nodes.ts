import type { Block, NodeRow, Phase } from '../../../model/phase.ts';
import { controlGraphOf, controlInput, isProjection } from '../control.ts';
import { postorder } from '../../../graph/postorder.ts';
import { ownBlocksOf, ownDominatorsOf, type Place } from './own-blocks.ts';
import { isUnreached, withUnreached } from '../../../graph/blocks.ts';

type Places = (Place | undefined)[];

/** The dump's blocks, with each node that they omit put next to the nodes that it belongs with. */
export function adoptNodes(phase: Phase, omitted: readonly NodeRow[]): Block[] {
  const places = [...ownBlocksOf(phase).places];
  const isOmitted = new Set(omitted);
  const inputsFirst = postorder(phase.size, omitted, (row) =>
    phase.inputs(row).filter((input) => input !== null && isOmitted.has(input)),
  );
  for (const row of inputsFirst) places[row] = placeByControl(phase, row, places);
  for (const row of inputsFirst.toReversed()) places[row] ??= placeBeforeUses(phase, row, places);
  for (const row of inputsFirst) places[row] ??= placeAfterInputs(phase, row, places);

  const members = phase.blocks.map((): { id: string; position: number }[] => []);
  for (const row of [...phase.rows.filter((row) => !isOmitted.has(row)), ...inputsFirst]) {
    const place = places[row];
    if (place) members[place.block].push({ id: phase.ids[row], position: place.position });
  }
  const blocks = phase.blocks.map((block, at) => ({
    ...block,
    nodes: members[at].sort((one, other) => one.position - other.position).map(({ id }) => id),
  }));
  const strays = omitted.filter((row) => !places[row]).map((row) => phase.ids[row]);
  return withUnreached(
    blocks.filter((block) => !isUnreached(block)),
    strays,
  );
}

/** Root opens the first block, a projection follows its source, and an arm or a goto closes its block. */
function placeByControl(phase: Phase, row: NodeRow, places: Places): Place | undefined {
  const role = controlGraphOf(phase).roles[row];
  if (role === 'root') return { block: 0, position: -1 };
  if (role === 'start') {
    const parameter = phase.uses(row).find(({ user }) => isProjection(phase, user) && places[user]);
    const place = parameter && places[parameter.user];
    return place && { block: place.block, position: -1 };
  }
  const source = role === 'region' ? (phase.inputs(row)[1] ?? null) : controlInput(phase, row);
  const place = source === null ? undefined : places[source];
  if (!place || isProjection(phase, row)) return place;
  return role === null ? undefined : { block: place.block, position: phase.blocks[place.block].nodes.length };
}

function placeBeforeUses(phase: Phase, row: NodeRow, places: Places): Place | undefined {
  const dominators = ownDominatorsOf(phase);
  const uses = phase.uses(row).flatMap(({ user }) => places[user] ?? []);
  const reached = uses.map(({ block }) => block).filter((block) => dominators.depth(block) >= 0);
  if (reached.length === 0) return uses.at(0);
  const block = reached.reduce((common, other) => dominators.common(common, other));
  const last = phase.blocks[block].nodes.length - 1;
  const first = uses.reduce((least, use) => (use.block === block ? Math.min(least, use.position) : least), last);
  // A fraction falls between two instructions, and before an adopted user too.
  return { block, position: (first + Math.ceil(first) - 1) / 2 };
}

/** For what nothing uses, such as an instruction that the peephole pass has replaced. */
function placeAfterInputs(phase: Phase, row: NodeRow, places: Places): Place | undefined {
  const dominators = ownDominatorsOf(phase);
  return phase
    .inputs(row)
    .flatMap((input) => (input === null ? [] : (places[input] ?? [])))
    .sort((one, other) => dominators.depth(one.block) - dominators.depth(other.block) || one.position - other.position)
    .at(-1);
}
