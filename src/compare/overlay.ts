import { isStub } from '../model/node-text.ts';
import { buildPhase, type Edge, type NodeId, type Phase, type PlainNode } from '../model/phase.ts';
import { hasIncompleteSide, type Difference } from './difference.ts';

export interface NodeChange {
  readonly added: boolean;
  readonly removed: boolean;
  readonly rewired: boolean;
  readonly changed: boolean;
}

export type EdgeChange = 'added' | 'removed' | undefined;

/** Both phases of a difference as one graph. Its ids are those of `after`, and further ones for removed nodes. */
export interface Overlay {
  readonly difference: Difference;
  /** All of `after`, and the removed nodes and edges. It has no blocks: see `overlayBlocks`. */
  readonly phase: Phase;
  nodeChange(id: NodeId): NodeChange;
  edgeChange(edge: Edge): EdgeChange;
  /** The overlay's id for a node of `before`. */
  fromBefore(id: NodeId): NodeId | undefined;
  /** The id in `before` of a node of the overlay; none for an added node. */
  toBefore(id: NodeId): NodeId | undefined;
}

/** The name itself if it is free, else with primes. */
export function distinctName(name: string, isTaken: (name: string) => boolean): string {
  let distinct = name;
  while (isTaken(distinct)) distinct += "'";
  return distinct;
}

function overlayIds({ before, after, forward, pairing }: Difference): Map<NodeId, NodeId> {
  const ids = new Map(forward);
  const taken = new Set(after.ids);
  for (const id of pairing.freeBefore().map((row) => before.ids[row])) {
    const distinct = distinctName(id, (name) => taken.has(name));
    taken.add(distinct);
    ids.set(id, distinct);
  }
  return ids;
}

function* overlayNodes({ before, after, pairing }: Difference, idOf: (id: NodeId) => NodeId): Generator<PlainNode> {
  for (const row of after.rows) yield { id: after.ids[row], properties: after.properties(row) };
  for (const row of pairing.freeBefore()) yield { id: idOf(before.ids[row]), properties: before.properties(row) };
}

function keyOf({ from, to, index }: Edge): string {
  return `${from} ${to} ${index}`;
}

export function overlay(difference: Difference): Overlay {
  const { before, after } = difference;
  const ids = overlayIds(difference);
  const idOf = (id: NodeId): NodeId => ids.get(id) ?? id;
  const oldIds = new Map([...ids].map(([old, id]) => [id, old]));

  const oldEdges = before.edges.map((edge) => ({ ...edge, from: idOf(edge.from), to: idOf(edge.to) }));
  const [oldKeys, newKeys] = [oldEdges, after.edges].map((edges) => new Set(edges.map(keyOf)));
  // Of several edges into one input the first is the input, so those of `after` lead.
  const edges = [...after.edges, ...oldEdges.filter((edge) => !newKeys.has(keyOf(edge)))];
  const { name, compiler, ownProperties: properties, incomplete } = after;

  const [added, rewired, changed] = [difference.added, difference.rewired, difference.changed].map(
    (all) => new Set(all),
  );
  const removed = new Set(difference.removed.map(idOf));
  const holds = (phase: Phase, id: NodeId | undefined): boolean => {
    const row = id === undefined ? undefined : phase.rowOf(id);
    return row !== undefined && !isStub(phase, row);
  };
  // A fragment tells nothing of the inputs of a stub, or of a node that lies beyond it.
  const hasKnownInputs = (id: NodeId): boolean =>
    added.has(id) || removed.has(id) || (holds(before, oldIds.get(id)) && holds(after, id));
  return {
    difference,
    phase: buildPhase(overlayNodes(difference, idOf), { name, compiler, properties, incomplete, edges }),
    nodeChange: (id) => ({
      added: added.has(id),
      removed: removed.has(id),
      rewired: rewired.has(id),
      changed: changed.has(id),
    }),
    edgeChange(edge) {
      const was = oldKeys.has(keyOf(edge));
      const is = newKeys.has(keyOf(edge));
      const mayBeCutOff = hasIncompleteSide(difference) && (difference.acrossRuns || (is ? before : after).incomplete);
      return was === is || mayBeCutOff || !hasKnownInputs(edge.to) ? undefined : is ? 'added' : 'removed';
    },
    fromBefore: (id) => ids.get(id),
    toBefore: (id) => oldIds.get(id),
  };
}
