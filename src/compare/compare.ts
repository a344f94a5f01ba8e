import type { Dialect } from '../dialect/dialect.ts';
import { isFragment, isNodeText, isStub } from '../model/node-text.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { changeTestOf, comparedForm, isRewired } from './changes.ts';
import { Pairing } from '../graph/pairing.ts';
import type { CompareOptions, Difference } from './difference.ts';
import { pairByStructure } from './match/structure.ts';
import { findReplacements } from './replacement.ts';

/** What differs between two phases. */
export function compare(dialect: Dialect, before: Phase, after: Phase, options: CompareOptions = {}): Difference {
  // Node text has no ids, so its numbers are the best evidence, whichever run it is from.
  const pairing =
    options.acrossRuns && !isNodeText(before) && !isNodeText(after)
      ? pairAcrossRuns(dialect, before, after, options)
      : dialect.comparison.pairWithinRun(before, after);
  return differenceOf(dialect, pairing, options);
}

function pairAcrossRuns(dialect: Dialect, before: Phase, after: Phase, options: CompareOptions): Pairing {
  const pairing = new Pairing(before, after);
  const found = pairByStructure(
    dialect.comparison,
    comparedForm(dialect, before, options),
    comparedForm(dialect, after, options),
  );
  for (const [old, now] of found.pairs()) pairing.add(old, now);
  return pairing;
}

export function differenceOf(dialect: Dialect, pairing: Pairing, options: CompareOptions): Difference {
  const { before, after } = pairing;
  const forward = new Map<NodeId, NodeId>();
  const backward = new Map<NodeId, NodeId>();
  const rewired: NodeId[] = [];
  const changed: NodeId[] = [];
  const isChanged = changeTestOf(dialect, pairing, options);
  before.rows.forEach((old) => {
    const now = pairing.forward(old);
    if (now === undefined) return;
    forward.set(before.ids[old], after.ids[now]);
    backward.set(after.ids[now], before.ids[old]);
    if (isStub(before, old) || isStub(after, now)) return;
    if (isRewired(pairing, old, now)) rewired.push(after.ids[now]);
    if (isChanged(old, now)) changed.push(after.ids[now]);
  });
  return {
    dialect,
    before,
    after,
    acrossRuns: options.acrossRuns ?? false,
    acrossVersions: options.acrossVersions ?? false,
    added: knownToBeMissing(pairing.freeAfter(), after, before, (row) => pairing.backward(row)).map(
      (row) => after.ids[row],
    ),
    removed: knownToBeMissing(pairing.freeBefore(), before, after, (row) => pairing.forward(row)).map(
      (row) => before.ids[row],
    ),
    rewired,
    changed,
    replaced: findReplacements(dialect, pairing).map(([old, now]) => ({ from: before.ids[old], to: after.ids[now] })),
    matched: [...forward],
    forward,
    backward,
    pairing,
  };
}

/** Of the nodes of a whole graph that a fragment lacks, only the inputs of the fragment's own nodes are a difference. */
function knownToBeMissing(
  unpaired: readonly NodeRow[],
  phase: Phase,
  other: Phase,
  inOther: (row: NodeRow) => NodeRow | undefined,
): readonly NodeRow[] {
  if (!isFragment(other) || isFragment(phase)) return unpaired;
  const isHeld = (row: NodeRow | undefined): boolean => row !== undefined && !isStub(other, row);
  return unpaired.filter((row) => phase.uses(row).some(({ user }) => isHeld(inOther(user))));
}
