import type { StructureRules } from '../../dialect/comparison.ts';
import type { Pairing } from '../../graph/pairing.ts';
import { NO_ROW, type EdgeColumns } from './edges.ts';
import { areOtherConstants, type BothFeatures, type NodeFeatures } from './features.ts';
import { lineageDistance, type Lineage } from './lineage.ts';

/** What a pair is worth for each look that its nodes share. A pair with no look or edge in common is worth less than none. */
const NODE_WEIGHT = { pair: -0.7, label: 2.5, place: 1.5, type: 0.5, otherLineage: -1 };

/**
 * An edge that both phases have is worth `each`, and its share of `allUses` among the uses of its input. An edge out of a
 * merge counts for little, since unrolling hands a loop's head and phis over to the new copy of the body.
 */
const EDGE_WEIGHT = { each: 0.3, allUses: 1.5, outOfMerge: 0.3, atOtherIndex: 0.8 };

/** The operands of a node with at most this many inputs may have changed places. */
const MOST_COMMUTING = 4;

/** A pairing that can be changed, and the measure of how well two nodes agree under it. */
export class Agreement {
  readonly before: NodeFeatures;
  readonly after: NodeFeatures;
  readonly oldEdges: EdgeColumns;
  readonly newEdges: EdgeColumns;
  /** By row: the partner, or `NO_ROW`. */
  readonly forward: Int32Array;
  readonly backward: Int32Array;
  /** The number of edges that have been looked at. */
  work = 0;

  readonly #oldLineage: Lineage;
  readonly #newLineage: Lineage;
  /** By row of `before`: what each edge out of it is worth. */
  readonly #edgeWeights: Float64Array;

  constructor(rules: StructureRules, [before, after]: BothFeatures, pairing: Pairing) {
    this.before = before;
    this.after = after;
    this.#oldLineage = before.lineage();
    this.#newLineage = after.lineage();
    this.oldEdges = before.edges;
    this.newEdges = after.edges;
    this.forward = new Int32Array(before.phase.rows.map((row) => pairing.forward(row) ?? NO_ROW));
    this.backward = new Int32Array(after.phase.rows.map((row) => pairing.backward(row) ?? NO_ROW));
    this.#edgeWeights = new Float64Array(before.phase.size);
    for (const row of before.phase.rows) {
      const weight = EDGE_WEIGHT.each + EDGE_WEIGHT.allUses / Math.max(1, this.oldEdges.useCountOf(row));
      this.#edgeWeights[row] = rules.isMerge(before.phase, row) ? weight * EDGE_WEIGHT.outOfMerge : weight;
    }
  }

  /** Two nodes may be one if they are of a kind, and are not constants with different values. */
  canPair(old: number, now: number): boolean {
    const { before, after } = this;
    if (old === NO_ROW || now === NO_ROW || before.kinds[old] !== after.kinds[now]) return false;
    return before.labels[old] === after.labels[now] || !areOtherConstants(before, old, after, now);
  }

  /** What a pair is worth: the properties that its nodes share, and the edges that they share with other pairs. */
  scoreOf(old: number, now: number): number {
    if (old === NO_ROW || now === NO_ROW) return 0;
    const { inputStarts, inputs, originals, useStarts, users, useIndexes } = this.oldEdges;
    const { forward } = this;
    let inputScore = 0;
    for (let first = inputStarts[old], at = first; at < inputStarts[old + 1]; at++) {
      const input = inputs[at];
      if (input === NO_ROW) continue;
      inputScore += this.#edgeWeights[input] * this.shareOfEdge(forward[input], now, at - first);
      const original = originals[at];
      if (original === NO_ROW) continue;
      inputScore += this.#edgeWeights[original] * this.shareOfEdge(forward[original], now, at - first);
    }
    let useScore = 0;
    for (let at = useStarts[old]; at < useStarts[old + 1]; at++) {
      useScore += this.shareOfEdge(now, forward[users[at]], useIndexes[at]);
    }
    this.work += 4 + inputStarts[old + 1] - inputStarts[old] + useStarts[old + 1] - useStarts[old];
    return this.#likeness(old, now) + inputScore + useScore * this.#edgeWeights[old];
  }

  /** 1 if `after` has this edge, less if it has it at another index, and otherwise 0. */
  shareOfEdge(input: number, user: number, index: number): number {
    if (input === NO_ROW || user === NO_ROW) return 0;
    const edges = this.newEdges;
    if (edges.hasInput(user, index, input)) return 1;
    const count = edges.inputCountOf(user);
    if (count > MOST_COMMUTING) return 0;
    for (let other = 0; other < count; other++) if (edges.hasInput(user, other, input)) return EDGE_WEIGHT.atOtherIndex;
    return 0;
  }

  #likeness(old: number, now: number): number {
    const { before, after } = this;
    let score = NODE_WEIGHT.pair;
    if (before.labels[old] === after.labels[now]) score += NODE_WEIGHT.label;
    if (before.places[old] === after.places[now]) score += NODE_WEIGHT.place;
    if (before.types[old] === after.types[now]) score += NODE_WEIGHT.type;
    return score + NODE_WEIGHT.otherLineage * lineageDistance(this.#oldLineage, old, this.#newLineage, now);
  }
}
