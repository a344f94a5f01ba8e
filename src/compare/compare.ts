import type { Dialect } from '../dialect/dialect.ts';
import { isFragment, isNodeText } from '../model/node-text.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { changeTestOf, comparedForm, isHeldByBoth, isRewired } from './changes.ts';
import { Pairing } from '../graph/pairing.ts';
import { hasIncompleteSide, type CompareOptions, type Difference } from './difference.ts';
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
  // Two runs are paired by their edges, so the pairs of a phase that has lost some are no evidence of a change.
  const isComparable = !(options.acrossRuns && hasIncompleteSide(pairing));
  before.rows.forEach((old) => {
    const now = pairing.forward(old);
    if (now === undefined) return;
    forward.set(before.ids[old], after.ids[now]);
    backward.set(after.ids[now], before.ids[old]);
    if (!isComparable || !isHeldByBoth(pairing, old, now)) return;
    if (isRewired(pairing, old, now)) rewired.push(after.ids[now]);
    if (isChanged(old, now)) changed.push(after.ids[now]);
  });
  const replacements = hasIncompleteSide(pairing) ? [] : findReplacements(dialect, pairing);
  return {
    dialect,
    before,
    after,
    acrossRuns: options.acrossRuns ?? false,
    acrossVersions: options.acrossVersions ?? false,
    added: pairing
      .freeAfter()
      .filter((row) => isComparable && isKnownToBeMissing(pairing, 'after', row))
      .map((row) => after.ids[row]),
    removed: pairing
      .freeBefore()
      .filter((row) => isComparable && isKnownToBeMissing(pairing, 'before', row))
      .map((row) => before.ids[row]),
    rewired,
    changed,
    replaced: replacements.map(([old, now]) => ({ from: before.ids[old], to: after.ids[now] })),
    matched: [...forward],
    forward,
    backward,
    pairing,
  };
}

/**
 * Whether an unpaired node of one `side` is a difference. A node that a fragment lacks may only lie beyond it, so it
 * counts only if it is an input of a node that both sides hold. One that an incomplete phase lacks never counts.
 */
export function isKnownToBeMissing(pairing: Pairing, side: 'before' | 'after', row: NodeRow): boolean {
  const other = side === 'before' ? pairing.after : pairing.before;
  // The node at a cut may have lost the properties by which it would be paired.
  const isAtCut = pairing[side].incomplete && row === pairing[side].size - 1;
  if (other.incomplete || isAtCut) return false;
  if (!isFragment(other)) return true;
  return pairing[side].uses(row).some(({ user }) => {
    const [old, now] = side === 'before' ? [user, pairing.forward(user)] : [pairing.backward(user), user];
    return old !== undefined && now !== undefined && isHeldByBoth(pairing, old, now);
  });
}
