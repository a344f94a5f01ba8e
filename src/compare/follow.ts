import type { Dialect } from '../dialect/dialect.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeId, NodeRow } from '../model/phase.ts';
import { differenceOf } from './compare.ts';
import { Pairing } from '../graph/pairing.ts';
import type { CompareOptions, Difference } from './difference.ts';
import { findReplacements } from './replacement.ts';

export interface Followed {
  readonly id: NodeId;
  /** Whether this is another node: one that replaced it, or going backwards, one that it replaced. */
  readonly replaced: boolean;
}

interface FollowOptions {
  /** Whether to go on through replacements, which decodes some of the phases between. True by default. */
  readonly replacements?: boolean;
}

/** Going backwards, only a new node leads to what it replaced; one that was there before is itself. */
function replacementsOf(dialect: Dialect, pairing: Pairing, forwards: boolean): Map<NodeRow, NodeRow> {
  const found = findReplacements(dialect, pairing);
  return new Map(forwards ? found : found.reverse().map(([old, now]) => [now, old]));
}

/** Where nodes of the phase at `from` are at `to`, which may be earlier. Nodes that are not there are left out. */
export async function follow(
  dialect: Dialect,
  compilation: Compilation,
  from: number,
  to: number,
  ids: Iterable<NodeId>,
  options: FollowOptions = {},
): Promise<Map<NodeId, Followed>> {
  const { replacements = true } = options;
  const source = await compilation.readPhase(from);
  const target = await compilation.readPhase(to);
  const forwards = from <= to;
  const adjacent = Math.abs(to - from) <= 1;
  const pair = adjacent ? dialect.comparison.pairWithinRun : dialect.comparison.pairByIdentity;
  const pairing = forwards ? pair(source, target) : pair(target, source);

  const found = new Map<NodeId, Followed>();
  const lost: NodeRow[] = [];
  for (const id of ids) {
    const row = source.rowOf(id);
    if (row === undefined) continue;
    const partner = forwards ? pairing.forward(row) : pairing.backward(row);
    if (partner === undefined) lost.push(row);
    else found.set(id, { id: target.ids[partner], replaced: false });
  }
  if (lost.length === 0 || (!replacements && (adjacent || dialect.comparison.isConclusive(pairing)))) return found;

  if (adjacent) {
    const successors = replacementsOf(dialect, pairing, forwards);
    for (const row of lost) {
      const successor = successors.get(row);
      if (successor !== undefined) found.set(source.ids[row], { id: target.ids[successor], replaced: true });
    }
    return found;
  }
  const lostIds = lost.map((row) => source.ids[row]);
  return new Map([...found, ...(await followInHalves(dialect, compilation, from, to, lostIds, options))]);
}

/** Halving finds the phase at which a node goes, and decodes few of the others. */
async function followInHalves(
  dialect: Dialect,
  compilation: Compilation,
  from: number,
  to: number,
  ids: readonly NodeId[],
  options: FollowOptions,
): Promise<Map<NodeId, Followed>> {
  const middle = (from + to) >> 1;
  const found = new Map<NodeId, Followed>();
  const first = await follow(dialect, compilation, from, middle, ids, options);
  if (first.size === 0) return found;
  const second = await follow(
    dialect,
    compilation,
    middle,
    to,
    new Set([...first.values()].map(({ id }) => id)),
    options,
  );
  for (const [id, halfway] of first) {
    const end = second.get(halfway.id);
    if (end) found.set(id, { id: end.id, replaced: halfway.replaced || end.replaced });
  }
  return found;
}

/**
 * `compare` for two positions in one compilation. Where the producer reuses ids, nodes are followed through the
 * phases between, which is surer than what the two ends show.
 */
export async function comparePositions(
  dialect: Dialect,
  compilation: Compilation,
  from: number,
  to: number,
  options: Pick<CompareOptions, 'bookkeeping'> = {},
): Promise<Difference> {
  const before = await compilation.readPhase(from);
  const after = await compilation.readPhase(to);
  const pairing = new Pairing(before, after);
  for (const [id, followed] of await follow(dialect, compilation, from, to, before.ids, { replacements: false })) {
    const old = before.rowOf(id);
    const now = after.rowOf(followed.id);
    if (old !== undefined && now !== undefined) pairing.add(old, now);
  }
  return differenceOf(dialect, pairing, options);
}
