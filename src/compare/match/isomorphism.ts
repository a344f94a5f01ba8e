import type { NodeRow, Phase } from '../../model/phase.ts';
import { colorWithNeighbours, mix, type BothFeatures } from './features.ts';
import { groupBy, Pairing } from '../../graph/pairing.ts';

/** Nodes without a partner that look alike: as many of one phase as of the other. */
type Tie = readonly [old: NodeRow[], now: NodeRow[]];

/** Colour refinement: nodes are told apart by their neighbours' colours until each has one possible partner. */
class Refinement {
  readonly pairing: Pairing;
  readonly #features: BothFeatures;
  readonly #colors: readonly [Int32Array, Int32Array];
  #free: readonly [NodeRow[], NodeRow[]];

  constructor(features: BothFeatures) {
    const [before, after] = features;
    this.pairing = new Pairing(before.phase, after.phase);
    this.#features = features;
    this.#colors = [before.labels.slice(), after.labels.slice()];
    this.#free = [[...before.phase.rows], [...after.phase.rows]];
  }

  /** Whether every node found a partner with the same label and the same inputs. */
  run(): boolean {
    for (let tiesBefore = 0; this.#free[0].length > 0; this.#recolor()) {
      const ties = this.#ties();
      if (!ties) return false;
      const settled = ties.filter(([old]) => old.length === 1);
      if (!settled.every(([[old], [now]]) => this.#pair(old, now))) return false;
      const stable = settled.length === 0 && ties.length <= tiesBefore;
      if (stable && !this.#breakTies(ties)) return false;
      tiesBefore = settled.length > 0 || stable ? 0 : ties.length;
    }
    return true;
  }

  #ties(): Tie[] | null {
    const [old, now] = this.#free.map((rows, side) => groupBy(rows, (row) => this.#colors[side][row]));
    const ties = [...old].map(([color, rows]): Tie => [rows, now.get(color) ?? []]);
    return ties.every(([one, other]) => one.length === other.length) ? ties : null;
  }

  #recolor(): void {
    const { pairing } = this;
    this.#free = [
      this.#free[0].filter((row) => pairing.forward(row) === undefined),
      this.#free[1].filter((row) => pairing.backward(row) === undefined),
    ];
    this.#free.forEach((rows, side) => {
      const colors = this.#colors[side];
      const next = rows.map((row) => colorWithNeighbours(this.#features[side].edges, colors, row));
      rows.forEach((row, i) => (colors[row] = next[i]));
    });
  }

  /** Inputs are ordered, so one pair settles all that it reaches through them. */
  #pair(firstOld: NodeRow, firstNow: NodeRow): boolean {
    const [before, after] = this.#features;
    const pending: (NodeRow | null)[] = [firstOld, firstNow];
    while (pending.length > 0) {
      const now = pending.pop() ?? null;
      const old = pending.pop() ?? null;
      if (this.pairing.same(old, now)) continue;
      if (old === null || now === null || before.labels[old] !== after.labels[now]) return false;
      const oldInputs = before.phase.inputs(old);
      const newInputs = after.phase.inputs(now);
      if (oldInputs.length !== newInputs.length || !this.pairing.add(old, now)) return false;
      this.#colors[0][old] = this.#colors[1][now] = mix(before.labels[old], old);
      oldInputs.forEach((input, index) => pending.push(input, newInputs[index]));
    }
    return true;
  }

  /** What still ties is symmetric. One choice in each connected part cannot conflict with those in the others. */
  #breakTies(ties: readonly Tie[]): boolean {
    const untouched = this.#free.map((rows) => new Set(rows));
    for (const [olds, nows] of ties) {
      let next = 0;
      for (const old of olds) {
        if (!untouched[0].has(old)) continue;
        while (next < nows.length && !untouched[1].has(nows[next])) next++;
        if (next === nows.length || !this.#pair(old, nows[next])) return false;
        removeConnected(this.pairing.before, old, untouched[0]);
        removeConnected(this.pairing.after, nows[next], untouched[1]);
      }
    }
    return true;
  }
}

function removeConnected(phase: Phase, start: NodeRow, rows: Set<NodeRow>): void {
  const pending = [start];
  for (let row = pending.pop(); row !== undefined; row = pending.pop()) {
    if (!rows.delete(row)) continue;
    for (const input of phase.inputs(row)) if (input !== null) pending.push(input);
    for (const { user } of phase.uses(row)) pending.push(user);
  }
}

/** The pairing under which two phases are the same graph, if they are. */
export function findIsomorphism(features: BothFeatures): Pairing | null {
  if (features[0].phase.size !== features[1].phase.size) return null;
  const refinement = new Refinement(features);
  return refinement.run() ? refinement.pairing : null;
}
