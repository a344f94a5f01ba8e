import type { Dialect } from '../dialect/dialect.ts';
import type { NodeRow } from '../model/phase.ts';
import type { Pairing, RowPair } from '../graph/pairing.ts';
import { isHeldByBoth } from './changes.ts';

/** The removed nodes whose remaining users all take one other node in their place, each with that node. */
export function findReplacements({ comparison }: Dialect, pairing: Pairing): RowPair[] {
  const { before } = pairing;
  // By removed node: what its users take instead, or null if they go different ways.
  const successors = new Map<NodeRow, NodeRow | null>();

  function noteSuccessors(user: NodeRow, partner: NodeRow): void {
    const oldInputs = before.inputs(user);
    let newInputs: readonly (NodeRow | null)[] | undefined;
    for (let index = 0; index < oldInputs.length; index++) {
      const old = oldInputs[index];
      if (old === null || pairing.forward(old) !== undefined) continue;
      newInputs ??= comparison.correspondingInputs(pairing, user, partner);
      const now = newInputs[index] ?? null;
      if (now === null || now === partner) continue;
      successors.set(old, successors.has(old) && successors.get(old) !== now ? null : now);
    }
  }

  for (const [user, partner] of pairing.pairs())
    if (isHeldByBoth(pairing, user, partner)) noteSuccessors(user, partner);
  return pairing.freeBefore().flatMap((old): RowPair[] => {
    const now = successors.get(old) ?? null;
    return now !== null && comparison.canReplace(pairing, old, now) ? [[old, now]] : [];
  });
}
