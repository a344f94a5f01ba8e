import type { Dialect } from '../dialect/dialect.ts';
import type { NodeRow } from '../model/phase.ts';
import type { Pairing, RowPair } from '../graph/pairing.ts';

/** The removed nodes whose remaining users all take one other node in their place, each with that node. */
export function findReplacements({ comparison }: Dialect, pairing: Pairing): RowPair[] {
  const { before } = pairing;
  const inputsByUser = new Map<NodeRow, readonly (NodeRow | null)[]>();

  function successorAt(user: NodeRow, index: number): NodeRow | null {
    const partner = pairing.forward(user);
    if (partner === undefined) return null;
    const inputs = inputsByUser.get(user) ?? comparison.correspondingInputs(pairing, user, partner);
    inputsByUser.set(user, inputs);
    const input = inputs[index] ?? null;
    return input === partner ? null : input;
  }

  return pairing.freeBefore().flatMap((old): RowPair[] => {
    const successors = new Set(before.uses(old).map(({ user, index }) => successorAt(user, index)));
    const [now, ...others] = [...successors].filter((row) => row !== null);
    return now !== undefined && others.length === 0 && comparison.canReplace(pairing, old, now) ? [[old, now]] : [];
  });
}
