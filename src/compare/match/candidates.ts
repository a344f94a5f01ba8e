import type { NodeRow } from '../../model/phase.ts';
import type { Pairing } from '../../graph/pairing.ts';
import { PriorityQueue } from './queue.ts';

interface Candidate {
  readonly old: NodeRow;
  readonly now: NodeRow;
  score: number;
  /** The score at which it last gave way to clearer pairs. */
  deferredAt: number;
  /** Its place among the contested pairs. */
  urgency: number;
}

/** A pair that leads its best rival by this much is taken at once. */
const CLEAR_LEAD = 2;

/** Among contested pairs the lead decides, and the score counts for this much beside it. */
const WEIGHT_OF_SCORE = 0.05;

/** The pairs that have had votes, to be taken the clearest first. */
export class Candidates {
  readonly #pairing: Pairing;
  readonly #likeness: (old: NodeRow, now: NodeRow) => number;
  readonly #byRows = new Map<number, Candidate>();
  readonly #ofOld: (Candidate[] | undefined)[];
  readonly #ofNow: (Candidate[] | undefined)[];
  readonly #queue = new PriorityQueue<Candidate>();
  readonly #contested = new PriorityQueue<Candidate>();

  constructor(pairing: Pairing, likeness: (old: NodeRow, now: NodeRow) => number) {
    this.#pairing = pairing;
    this.#likeness = likeness;
    this.#ofOld = pairing.before.rows.map(() => undefined);
    this.#ofNow = pairing.after.rows.map(() => undefined);
  }

  vote(old: NodeRow, now: NodeRow, weight: number): void {
    const key = old * this.#pairing.after.size + now;
    let candidate = this.#byRows.get(key);
    if (!candidate) {
      this.#byRows.set(key, (candidate = { old, now, score: this.#likeness(old, now), deferredAt: 0, urgency: 0 }));
      (this.#ofOld[old] ??= []).push(candidate);
      (this.#ofNow[now] ??= []).push(candidate);
    }
    candidate.score += weight;
    if (candidate.score > 0) this.#queue.push(candidate, candidate.score);
  }

  /** A pair with a close rival waits, since the votes that tell the two apart may still come. */
  takeBest(): Candidate | undefined {
    for (let best = this.#queue.pop(); best; best = this.#queue.pop()) {
      if (!this.#isOpen(best) || best.deferredAt === best.score) continue;
      if (this.#lead(best) >= CLEAR_LEAD) return best;
      best.deferredAt = best.score;
      this.#defer(best, this.#urgency(best));
    }
    for (let best = this.#contested.pop(); best; best = this.#contested.pop()) {
      if (!this.#isOpen(best)) continue;
      // A rival may have gained on it while it waited.
      const urgency = this.#urgency(best);
      if (urgency >= best.urgency) return best;
      this.#defer(best, urgency);
    }
    return undefined;
  }

  #defer(candidate: Candidate, urgency: number): void {
    candidate.urgency = urgency;
    this.#contested.push(candidate, urgency);
  }

  /** A tie is a guess however high the score, so every pair that leads at all goes before it. */
  #urgency(candidate: Candidate): number {
    const lead = this.#lead(candidate);
    return lead + WEIGHT_OF_SCORE * candidate.score + (lead > 0 ? CLEAR_LEAD : 0);
  }

  #lead(candidate: Candidate): number {
    const { old, now, score } = candidate;
    return score - Math.max(this.#bestRival(candidate, this.#ofOld[old]), this.#bestRival(candidate, this.#ofNow[now]));
  }

  #bestRival(candidate: Candidate, rivals: readonly Candidate[] = []): number {
    let best = 0;
    for (const rival of rivals)
      if (rival !== candidate && rival.score > best && this.#isOpen(rival)) best = rival.score;
    return best;
  }

  #isOpen({ old, now }: Candidate): boolean {
    return this.#pairing.areFree(old, now);
  }
}
