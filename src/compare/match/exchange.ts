import type { StructureRules } from '../../dialect/comparison.ts';
import { groupBy, Pairing } from '../../graph/pairing.ts';
import type { NodeRow } from '../../model/phase.ts';
import { Agreement } from './agreement.ts';
import { NO_ROW } from './edges.ts';
import type { BothFeatures } from './features.ts';
import { PriorityQueue } from './queue.ts';

const ROUNDS = 2;
/** A trial ends after this many moves without a new best sum, or once it is this far below the best. */
const MOST_FRUITLESS_MOVES = 30;
const MOST_LOSS = 16;
/** The users of a node with more than this many do not follow it, since each could go with too many others. */
const MOST_USES = 8;
const MOST_LOOK_ALIKES = 8;
/** No trial starts after this much work for each node and edge, which keeps the time linear for any graph. */
const WORK_PER_ITEM = 200;
/** A node leaves a partner only for a clear gain, since a fresh clone often looks a little more alike than the original. */
const COST_OF_PARTING = 0.4;
/** Only the first partings of a trial cost that, or a large group could never follow the few edges that place it. */
const MOST_CHARGED_PARTINGS = 8;
/** Sums of scores differ by rounding alone below this. */
const LEAST_GAIN = 1e-6;

/** The inputs of a node with a control input and two operands, which may have been swapped. */
const BINARY = 3;

type Visit = (old: number, now: number) => void;

/**
 * Improves a pairing by exchanging partners, in the manner of Kernighan and Lin. Where a loop's body has been copied,
 * no single node gains by going over to the right copy, since its neighbours hold it where it is. So a trial moves one
 * node, lets its neighbours follow even at a loss, and keeps the moves up to the point where the sum was best.
 */
class Exchange {
  readonly #agreement: Agreement;
  /** The pairs made (as old row, new row, 1) and parted (0) in the present trial, for undoing them. */
  readonly #journal: number[] = [];
  /** By row: the latest trial that moved the node. A trial moves each node once. */
  readonly #oldMovedIn: Int32Array;
  readonly #newMovedIn: Int32Array;
  /** By old row: the latest round in which its partner changed. */
  readonly #changedIn: Int32Array;
  #nextPairs = new PriorityQueue<number>();
  #trial = 0;
  #round = 0;

  constructor(agreement: Agreement) {
    this.#agreement = agreement;
    this.#oldMovedIn = new Int32Array(agreement.forward.length);
    this.#newMovedIn = new Int32Array(agreement.backward.length);
    this.#changedIn = new Int32Array(agreement.forward.length);
  }

  run(): void {
    const agreement = this.#agreement;
    const { forward, backward } = agreement;
    const mostWork = WORK_PER_ITEM * (forward.length + agreement.oldEdges.inputs.length);
    for (this.#round = 1; this.#round <= ROUNDS; this.#round++) {
      const tried = new Set<number>();
      const attempt: Visit = (old, now) => {
        if (agreement.work > mostWork || forward[old] === now) return;
        if (tried.size < tried.add(old * backward.length + now).size) this.#try(old, now);
      };
      for (let old = 0; old < forward.length; old++) {
        const isDue = this.#changedIn[old] >= this.#round - 1;
        if (isDue && forward[old] !== NO_ROW) this.#forEachNextPair(old, forward[old], attempt);
      }
      if (this.#round > 1) continue;
      this.#forEachLookAlike('labels', attempt);
      this.#forEachLookAlike('places', attempt);
    }
  }

  #try(firstOld: number, firstNow: number): void {
    const size = this.#agreement.backward.length;
    this.#trial++;
    this.#nextPairs = new PriorityQueue();
    let gain = 0;
    let bestGain = 0;
    let bestLength = 0;
    let fruitless = 0;
    let partings = 0;
    for (let key: number | undefined = firstOld * size + firstNow; key !== undefined; key = this.#nextPairs.pop()) {
      const old = Math.floor(key / size);
      const now = key % size;
      if (!this.#mayMove(old, now)) continue;
      if (this.#agreement.forward[old] !== NO_ROW && partings++ < MOST_CHARGED_PARTINGS) gain -= COST_OF_PARTING;
      gain += this.#move(old, now);
      if (gain > bestGain + LEAST_GAIN) {
        bestGain = gain;
        bestLength = this.#journal.length;
        fruitless = 0;
      } else if (++fruitless > MOST_FRUITLESS_MOVES || gain < bestGain - MOST_LOSS) break;
      this.#forEachNextPair(old, now, this.#offer);
    }
    this.#keep(bestLength);
  }

  readonly #offer: Visit = (old, now) => {
    if (!this.#mayMove(old, now)) return;
    const agreement = this.#agreement;
    const { forward, backward } = agreement;
    const loss = Math.max(agreement.scoreOf(old, forward[old]), agreement.scoreOf(backward[now], now));
    this.#nextPairs.push(old * backward.length + now, agreement.scoreOf(old, now) - loss);
  };

  #mayMove(old: number, now: number): boolean {
    const isUnmoved = this.#oldMovedIn[old] !== this.#trial && this.#newMovedIn[now] !== this.#trial;
    return isUnmoved && this.#agreement.forward[old] !== now;
  }

  /** Pairs two nodes, and their former partners with each other if that is worth anything. Returns the gain. */
  #move(old: number, now: number): number {
    const agreement = this.#agreement;
    const leftNow = agreement.forward[old];
    const leftOld = agreement.backward[now];
    this.#oldMovedIn[old] = this.#newMovedIn[now] = this.#trial;
    let gain = -agreement.scoreOf(old, leftNow);
    this.#record(old, leftNow, false);
    gain -= agreement.scoreOf(leftOld, now);
    this.#record(leftOld, now, false);
    gain += agreement.scoreOf(old, now);
    this.#record(old, now, true);
    if (!agreement.canPair(leftOld, leftNow)) return gain;
    const score = agreement.scoreOf(leftOld, leftNow);
    if (score <= 0) return gain;
    this.#record(leftOld, leftNow, true);
    return gain + score;
  }

  #record(old: number, now: number, paired: boolean): void {
    if (old === NO_ROW || now === NO_ROW) return;
    this.#journal.push(old, now, paired ? 1 : 0);
    this.#set(old, now, paired);
  }

  #set(old: number, now: number, paired: boolean): void {
    this.#agreement.forward[old] = paired ? now : NO_ROW;
    this.#agreement.backward[now] = paired ? old : NO_ROW;
  }

  /** Ends a trial by undoing all but the start of its journal. */
  #keep(length: number): void {
    const journal = this.#journal;
    for (let at = journal.length - 3; at >= length; at -= 3) this.#set(journal[at], journal[at + 1], !journal[at + 2]);
    for (let at = 0; at < length; at += 3) this.#changedIn[journal[at]] = this.#round;
    journal.length = 0;
  }

  /** Visits the pairs of neighbours that would give this pair an edge in common which it lacks. */
  #forEachNextPair(old: number, now: number, visit: Visit): void {
    const { oldEdges, newEdges } = this.#agreement;
    this.#forEachPairOfInputs(old, now, visit);
    if (oldEdges.useCountOf(old) > MOST_USES || newEdges.useCountOf(now) > MOST_USES) return;
    this.#forEachPairOfUsers(old, now, visit);
  }

  #forEachPairOfInputs(old: number, now: number, visit: Visit): void {
    const agreement = this.#agreement;
    const { oldEdges, newEdges, forward } = agreement;
    const count = Math.min(oldEdges.inputCountOf(old), newEdges.inputCountOf(now));
    const oldStart = oldEdges.inputStarts[old];
    const newStart = newEdges.inputStarts[now];
    agreement.work += count;
    for (let index = 0; index < count; index++) {
      const oldInput = oldEdges.inputs[oldStart + index];
      if (oldInput === NO_ROW || agreement.shareOfEdge(forward[oldInput], now, index) > 0) continue;
      const newInput = newEdges.inputs[newStart + index];
      const oldOriginal = oldEdges.originals[oldStart + index];
      const newOriginal = newEdges.originals[newStart + index];
      const swapped = count === BINARY && index > 0 ? newEdges.inputs[newStart + BINARY - index] : NO_ROW;
      if (agreement.canPair(oldInput, newInput)) visit(oldInput, newInput);
      else if (agreement.canPair(oldOriginal, newInput)) visit(oldOriginal, newInput);
      else if (agreement.canPair(oldInput, newOriginal)) visit(oldInput, newOriginal);
      else if (agreement.canPair(oldInput, swapped)) visit(oldInput, swapped);
    }
  }

  #forEachPairOfUsers(old: number, now: number, visit: Visit): void {
    const agreement = this.#agreement;
    const { oldEdges, newEdges, forward } = agreement;
    for (let use = oldEdges.useStarts[old]; use < oldEdges.useStarts[old + 1]; use++) {
      const user = oldEdges.users[use];
      const index = oldEdges.useIndexes[use];
      if (agreement.shareOfEdge(now, forward[user], index) > 0) continue;
      agreement.work += newEdges.useCountOf(now);
      for (let other = newEdges.useStarts[now]; other < newEdges.useStarts[now + 1]; other++) {
        const newUser = newEdges.users[other];
        const fits = newEdges.useIndexes[other] === index || oldEdges.inputCountOf(user) === BINARY;
        if (fits && agreement.canPair(user, newUser)) visit(user, newUser);
      }
    }
  }

  /** Visits nodes that look alike, of which neither has such a partner. No edge need lead to them from a pair. */
  #forEachLookAlike(look: 'labels' | 'places', visit: Visit): void {
    const { before, after, forward, backward } = this.#agreement;
    const oldLooks = before[look];
    const newLooks = after[look];
    const olds = before.phase.rows.filter((row) => forward[row] === NO_ROW || oldLooks[row] !== newLooks[forward[row]]);
    const nows = after.phase.rows.filter(
      (row) => backward[row] === NO_ROW || newLooks[row] !== oldLooks[backward[row]],
    );
    const newGroups = groupBy(nows, (row) => newLooks[row]);
    for (const old of olds) {
      const group = newGroups.get(oldLooks[old]) ?? [];
      if (group.length > MOST_LOOK_ALIKES) continue;
      for (const now of group) if (this.#agreement.canPair(old, now)) visit(old, now);
    }
  }
}

/** A pairing under which the two phases have at least as much in common as under the given one. */
export function improveByExchange(rules: StructureRules, features: BothFeatures, pairing: Pairing): Pairing {
  const agreement = new Agreement(rules, features, pairing);
  new Exchange(agreement).run();
  const improved = new Pairing(pairing.before, pairing.after);
  agreement.forward.forEach((now, old) => now !== NO_ROW && improved.add(old as NodeRow, now as NodeRow));
  return improved;
}
