import type { Dialect } from '../dialect/dialect.ts';
import { isFragment, isNodeText } from '../model/node-text.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { changeTestOf, comparedForm, isHeldByBoth, isRewired } from './changes.ts';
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
    if (!isHeldByBoth(pairing, old, now)) return;
    if (isRewired(pairing, old, now)) rewired.push(after.ids[now]);
    if (isChanged(old, now)) changed.push(after.ids[now]);
  });
  return {
    dialect,
    before,
    after,
    acrossRuns: options.acrossRuns ?? false,
    acrossVersions: options.acrossVersions ?? false,
    added: pairing
      .freeAfter()
      .filter((row) => isKnownToBeMissing(pairing, 'after', row))
      .map((row) => after.ids[row]),
    removed: pairing
      .freeBefore()
      .filter((row) => isKnownToBeMissing(pairing, 'before', row))
      .map((row) => before.ids[row]),
    rewired,
    changed,
    replaced: findReplacements(dialect, pairing).map(([old, now]) => ({ from: before.ids[old], to: after.ids[now] })),
    matched: [...forward],
    forward,
    backward,
    pairing,
  };
}

/**
 * Whether an unpaired node of one `side` is a difference. A node that a fragment lacks may only lie beyond it, so it
 * counts only if it is an input of a node that both sides hold.
 */
export function isKnownToBeMissing(pairing: Pairing, side: 'before' | 'after', row: NodeRow): boolean {
  if (!isFragment(side === 'before' ? pairing.after : pairing.before)) return true;
  return pairing[side].uses(row).some(({ user }) => {
    const [old, now] = side === 'before' ? [user, pairing.forward(user)] : [pairing.backward(user), user];
    return old !== undefined && now !== undefined && isHeldByBoth(pairing, old, now);
  });
}
