import type { StructureRules } from '../../dialect/comparison.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';

export const NO_ROW = -1;

/** A chain of copies is followed only this far, so that a cycle of them in a damaged graph ends. */
const MOST_COPIES = 8;

/**
 * A phase's edges as columns, without those from a node to itself or into the root. Where an input is a copy, the node
 * that it copies counts as an input too, since the other phase may lack the copy.
 */
export class EdgeColumns {
  /** The inputs of row `r` are those from `inputStarts[r]` up to `inputStarts[r + 1]`. A gap is `NO_ROW`. */
  readonly inputStarts: Int32Array;
  readonly inputs: Int32Array;
  /** Beside each input: the node that it copies, or `NO_ROW`. */
  readonly originals: Int32Array;
  /** The uses of row `r` are those from `useStarts[r]` up to `useStarts[r + 1]`. */
  readonly useStarts: Int32Array;
  readonly users: Int32Array;
  readonly useIndexes: Int32Array;

  constructor(rules: StructureRules, phase: Phase) {
    const { size } = phase;
    this.inputStarts = new Int32Array(size + 1);
    for (const row of phase.rows) this.inputStarts[row + 1] = this.inputStarts[row] + phase.inputs(row).length;
    this.inputs = new Int32Array(this.inputStarts[size]).fill(NO_ROW);
    this.originals = this.inputs.slice();
    this.useStarts = new Int32Array(size + 1);
    const originalOf = originalsIn(rules, phase);
    for (const row of phase.rows) if (!rules.isRoot(phase, row)) this.#addInputs(row, phase.inputs(row), originalOf);
    for (let row = 0; row < size; row++) this.useStarts[row + 1] += this.useStarts[row];
    this.users = new Int32Array(this.useStarts[size]);
    this.useIndexes = new Int32Array(this.useStarts[size]);
    const next = this.useStarts.slice();
    for (let row = 0; row < size; row++) {
      this.#addUses(row, this.inputs, next);
      this.#addUses(row, this.originals, next);
    }
  }

  inputCountOf(row: number): number {
    return this.inputStarts[row + 1] - this.inputStarts[row];
  }

  useCountOf(row: number): number {
    return this.useStarts[row + 1] - this.useStarts[row];
  }

  /** Whether a node has this input at this index, directly or through copies. */
  hasInput(user: number, index: number, input: number): boolean {
    const at = this.inputStarts[user] + index;
    return at < this.inputStarts[user + 1] && (this.inputs[at] === input || this.originals[at] === input);
  }

  #addInputs(row: NodeRow, inputs: readonly (NodeRow | null)[], originalOf: Int32Array): void {
    for (let index = 0, at = this.inputStarts[row]; index < inputs.length; index++, at++) {
      const input = inputs[index];
      if (input === null || input === row) continue;
      this.inputs[at] = input;
      this.useStarts[input + 1]++;
      if (originalOf[input] === NO_ROW || originalOf[input] === row) continue;
      this.originals[at] = originalOf[input];
      this.useStarts[originalOf[input] + 1]++;
    }
  }

  #addUses(user: number, inputs: Int32Array, next: Int32Array): void {
    for (let first = this.inputStarts[user], at = first; at < this.inputStarts[user + 1]; at++) {
      if (inputs[at] === NO_ROW) continue;
      this.users[next[inputs[at]]] = user;
      this.useIndexes[next[inputs[at]]++] = at - first;
    }
  }
}

/** By row: the first node of the chain of copies that ends in it, or `NO_ROW` if it is no copy. */
function originalsIn(rules: StructureRules, phase: Phase): Int32Array {
  const copied = new Int32Array(phase.rows.map((row) => rules.copiedBy(phase, row) ?? NO_ROW));
  return copied.map((source) => {
    let original = source;
    for (let step = 0; step < MOST_COPIES && original !== NO_ROW && copied[original] !== NO_ROW; step++) {
      original = copied[original];
    }
    return original;
  });
}
