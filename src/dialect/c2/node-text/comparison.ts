// Node text has few properties and may have stubs, so it is compared by rules of its own, also with a dump.
import { Pairing, uniquePairs } from '../../../graph/pairing.ts';
import { idxOf } from '../../../model/node-index.ts';
import { isNodeText, isStub } from '../../../model/node-text.ts';
import type { Phase } from '../../../model/phase.ts';

/** Two phases are numbered alike if this share of the nodes that have an `idx` in both have the same opcode too. */
const AGREEING_SHARE = 0.9;

const COMPARED_PROPERTIES = new Set(['name', 'dump_spec', 'jvms']);

/** Whether a property says nothing in a comparison because node text does not print it. */
export function isBeyondNodeText(name: string, before: Phase, after: Phase): boolean {
  return (isNodeText(before) || isNodeText(after)) && !COMPARED_PROPERTIES.has(name);
}

/**
 * Pairs the nodes by `idx` if both phases are numbered alike, as two pastes from one run are.
 * That is the only way to pair a stub.
 */
export function pairByNumbers(before: Phase, after: Phase): Pairing | undefined {
  const pairing = new Pairing(before, after);
  const pairs = uniquePairs(
    pairing,
    (row) => idxOf(before, row),
    (row) => idxOf(after, row),
  );
  const stubs = pairs.filter(([old, now]) => isStub(before, old) || isStub(after, now));
  const agreeing = pairs.filter(([old, now]) => !isStub(before, old) && before.opcode(old) === after.opcode(now));
  const known = pairs.length - stubs.length;
  if (pairs.length === 0 || agreeing.length < AGREEING_SHARE * known) return undefined;
  for (const [old, now] of [...agreeing, ...stubs]) pairing.add(old, now);
  return pairing;
}
