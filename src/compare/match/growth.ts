import type { NodeRow } from '../../model/phase.ts';
import { Candidates } from './candidates.ts';
import { areOtherConstants, type BothFeatures, type BothHashes, type NodeFeatures } from './features.ts';
import { groupBy, type Pairing, type RowPair } from '../../graph/pairing.ts';
import { NO_ROW } from './edges.ts';
import { lineageDistance } from './lineage.ts';

/** Beyond this many possible pairs, sharing a neighbour says next to nothing, and listing them is quadratic. */
const MOST_RIVALS = 36;

/** A node with more unexplained neighbours than this is a hub, and what lies past them is not its neighbour. */
const MOST_DETOURS = 40;

const WEIGHT = { label: 1, place: 0.5, type: 0.5, lineage: 1.5, neighbourhood: 0.5, movedEdge: 0.5, detour: 0.7 };

/** The far end of an edge, and the input that the edge fills. */
interface End {
  readonly row: NodeRow;
  readonly index: number;
}

type Direction = 'inputs' | 'users';

const NARROWINGS: readonly ((features: NodeFeatures, end: End) => number)[] = [
  ({ kinds }, { row }) => kinds[row],
  ({ labels }, { row }) => labels[row],
  (_, { index }) => index,
];

/** Spreads a pairing along edges: each pair votes for its neighbours, and the best supported are paired next. */
export class Growth {
  readonly #pairing: Pairing;
  readonly #before: NodeFeatures;
  readonly #after: NodeFeatures;
  readonly #neighbourhoods: readonly BothHashes[];
  readonly #candidates: Candidates;

  constructor(pairing: Pairing, features: BothFeatures, neighbourhoods: readonly BothHashes[]) {
    this.#pairing = pairing;
    [this.#before, this.#after] = features;
    this.#neighbourhoods = neighbourhoods;
    this.#candidates = new Candidates(pairing, (old, now) => this.#likeness(old, now));
  }

  /** Lets the given pairs vote, and then each pair that follows from them. */
  spreadFrom(pairs: Iterable<RowPair>): void {
    for (const [old, now] of pairs) this.#voteAround(old, now);
    for (let best = this.#candidates.takeBest(); best; best = this.#candidates.takeBest()) {
      this.#pairing.add(best.old, best.now);
      this.#voteAround(best.old, best.now);
    }
  }

  #voteAround(old: NodeRow, now: NodeRow): void {
    this.#voteAlong(old, now, 'inputs');
    this.#voteAlong(old, now, 'users');
  }

  #voteAlong(old: NodeRow, now: NodeRow, direction: Direction): void {
    const before = this.#before;
    const after = this.#after;
    const olds = this.#freeEnds(before, old, direction);
    const nows = olds.length === 0 ? [] : this.#freeEnds(after, now, direction);
    if (nows.length === 0) return;
    this.#voteAmong(olds, nows, direction, 1);

    // A neighbour whose kind the other phase lacks may lie between two nodes: a region, a spill copy, a Bool.
    const oddOlds = withoutLike(before, olds, after, nows);
    const oddNows = oddOlds.length === 0 ? [] : withoutLike(after, nows, before, olds);
    if (oddNows.length === 0 || oddOlds.length + oddNows.length > MOST_DETOURS) return;
    const nextOlds = this.#endsPast(before, oddOlds, direction);
    const nextNows = this.#endsPast(after, oddNows, direction);
    this.#voteAmong(oddOlds, nextNows, direction, WEIGHT.detour);
    this.#voteAmong(nextOlds, oddNows, direction, WEIGHT.detour);
    this.#voteAmong(nextOlds, nextNows, direction, WEIGHT.detour ** 2);
  }

  #endsPast(side: NodeFeatures, ends: readonly End[], direction: Direction): End[] {
    return ends.flatMap(({ row, index }) =>
      this.#freeEnds(side, row, direction).map((end) => (direction === 'inputs' ? { row: end.row, index } : end)),
    );
  }

  #freeEnds(side: NodeFeatures, from: NodeRow, direction: Direction): End[] {
    const ends: End[] = [];
    const { inputStarts, inputs, useStarts, users, useIndexes } = side.edges;
    if (direction === 'users') {
      for (let at = useStarts[from]; at < useStarts[from + 1]; at++) {
        const row = users[at] as NodeRow;
        if (this.#isFree(side, row)) ends.push({ row, index: useIndexes[at] });
      }
    } else {
      for (let at = inputStarts[from]; at < inputStarts[from + 1]; at++) {
        const row = inputs[at] as NodeRow;
        if (row !== NO_ROW && this.#isFree(side, row)) ends.push({ row, index: at - inputStarts[from] });
      }
    }
    return ends;
  }

  #isFree(side: NodeFeatures, row: NodeRow): boolean {
    return (side === this.#before ? this.#pairing.forward(row) : this.#pairing.backward(row)) === undefined;
  }

  /** Votes for the ends of edges that could be one node, narrowing large groups by label and then by index. */
  #voteAmong(olds: readonly End[], nows: readonly End[], direction: Direction, weight: number, narrowing = 0): void {
    if (olds.length === 0 || nows.length === 0 || narrowing === NARROWINGS.length) return;
    if (olds.length === 1 && nows.length === 1) {
      // Most votes are of this kind, and need no groups.
      const isAlike = NARROWINGS[narrowing](this.#before, olds[0]) === NARROWINGS[narrowing](this.#after, nows[0]);
      return isAlike ? this.#voteForEach(olds, nows, direction, weight) : undefined;
    }
    const newGroups = groupBy(nows, (end) => NARROWINGS[narrowing](this.#after, end));
    groupBy(olds, (end) => NARROWINGS[narrowing](this.#before, end)).forEach((oldEnds, key) => {
      const newEnds = newGroups.get(key) ?? [];
      if (oldEnds.length * newEnds.length <= MOST_RIVALS) this.#voteForEach(oldEnds, newEnds, direction, weight);
      else this.#voteAmong(oldEnds, newEnds, direction, weight, narrowing + 1);
    });
  }

  #voteForEach(olds: readonly End[], nows: readonly End[], direction: Direction, weight: number): void {
    const share = weight / Math.max(olds.length, nows.length);
    const inPlace = direction === 'inputs' ? weight : share;
    for (const old of olds) {
      for (const now of nows) {
        this.#candidates.vote(old.row, now.row, old.index === now.index ? inPlace : share * WEIGHT.movedEdge);
      }
    }
  }

  #likeness(old: NodeRow, now: NodeRow): number {
    const before = this.#before;
    const after = this.#after;
    const sameLabel = before.labels[old] === after.labels[now];
    if (!sameLabel && areOtherConstants(before, old, after, now)) return -Infinity;
    let score = sameLabel ? WEIGHT.label : 0;
    if (before.places[old] === after.places[now]) score += WEIGHT.place;
    if (before.types[old] === after.types[now]) score += WEIGHT.type;
    score += WEIGHT.lineage / (1 + 2 * lineageDistance(before.lineage(), old, after.lineage(), now));
    for (const hashes of this.#neighbourhoods) if (hashes[0][old] === hashes[1][now]) score += WEIGHT.neighbourhood;
    return score;
  }
}

/** The ends that have no node of their kind among the other phase's. */
function withoutLike(side: NodeFeatures, ends: readonly End[], otherSide: NodeFeatures, others: readonly End[]): End[] {
  if (others.length === 1) return ends.filter(({ row }) => side.kinds[row] !== otherSide.kinds[others[0].row]);
  const kinds = new Set(others.map(({ row }) => otherSide.kinds[row]));
  return ends.filter(({ row }) => !kinds.has(side.kinds[row]));
}
