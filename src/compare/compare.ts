import type { Dialect } from '../dialect/dialect.ts';
import type { NodeId, Phase } from '../model/phase.ts';
import { comparedForm, isChanged, isRewired } from './changes.ts';
import { Pairing } from '../graph/pairing.ts';
import type { CompareOptions, Difference } from './difference.ts';
import { pairByStructure } from './match/structure.ts';
import { findReplacements } from './replacement.ts';

/** What differs between two phases. */
export function compare(dialect: Dialect, before: Phase, after: Phase, options: CompareOptions = {}): Difference {
  const pairing = options.acrossRuns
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
  before.rows.forEach((old) => {
    const now = pairing.forward(old);
    if (now === undefined) return;
    forward.set(before.ids[old], after.ids[now]);
    backward.set(after.ids[now], before.ids[old]);
    if (isRewired(pairing, old, now)) rewired.push(after.ids[now]);
    if (isChanged(dialect, pairing, old, now, options)) changed.push(after.ids[now]);
  });
  return {
    dialect,
    before,
    after,
    acrossRuns: options.acrossRuns ?? false,
    acrossVersions: options.acrossVersions ?? false,
    added: pairing.freeAfter().map((row) => after.ids[row]),
    removed: pairing.freeBefore().map((row) => before.ids[row]),
    rewired,
    changed,
    replaced: findReplacements(dialect, pairing).map(([old, now]) => ({ from: before.ids[old], to: after.ids[now] })),
    matched: [...forward],
    forward,
    backward,
    pairing,
  };
}
