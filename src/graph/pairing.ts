import type { NodeRow, Phase } from '../model/phase.ts';

const NONE = -1;

/** Which node of one phase is which node of another. A node has at most one partner. */
export class Pairing {
  readonly before: Phase;
  readonly after: Phase;
  readonly #forward: Int32Array;
  readonly #backward: Int32Array;

  constructor(before: Phase, after: Phase) {
    this.before = before;
    this.after = after;
    this.#forward = new Int32Array(before.size).fill(NONE);
    this.#backward = new Int32Array(after.size).fill(NONE);
  }

  /** The partner of a node of `before`. */
  forward(row: NodeRow): NodeRow | undefined {
    return this.#forward[row] === NONE ? undefined : (this.#forward[row] as NodeRow);
  }

  /** The partner of a node of `after`. */
  backward(row: NodeRow): NodeRow | undefined {
    return this.#backward[row] === NONE ? undefined : (this.#backward[row] as NodeRow);
  }

  areFree(old: NodeRow, now: NodeRow): boolean {
    return this.#forward[old] === NONE && this.#backward[now] === NONE;
  }

  /** Pairs two nodes unless either has a partner, and tells whether it did. */
  add(old: NodeRow, now: NodeRow): boolean {
    if (!this.areFree(old, now)) return false;
    this.#forward[old] = now;
    this.#backward[now] = old;
    return true;
  }

  /** Whether two inputs are one node, or both gaps. */
  same(old: NodeRow | null | undefined, now: NodeRow | null | undefined): boolean {
    return old === null || old === undefined ? now === null || now === undefined : this.#forward[old] === now;
  }

  /** In the order of `before`. */
  pairs(): RowPair[] {
    return this.before.rows
      .filter((row) => this.#forward[row] !== NONE)
      .map((row) => [row, this.#forward[row] as NodeRow]);
  }

  freeBefore(): NodeRow[] {
    return this.before.rows.filter((row) => this.#forward[row] === NONE);
  }

  freeAfter(): NodeRow[] {
    return this.after.rows.filter((row) => this.#backward[row] === NONE);
  }
}

export type RowPair = readonly [old: NodeRow, now: NodeRow];

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key | undefined): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

type KeyOf<Key> = (row: NodeRow) => Key | undefined;

/** By key, the only row that has it; null where several have. */
function rowsByKey<Key>(rows: readonly NodeRow[], keyOf: KeyOf<Key>): Map<Key, NodeRow | null> {
  const found = new Map<Key, NodeRow | null>();
  rows.forEach((row) => {
    const key = keyOf(row);
    if (key !== undefined) found.set(key, found.has(key) ? null : row);
  });
  return found;
}

/** The nodes without a partner whose key no other such node has, in either phase. */
export function uniquePairs<Key>(pairing: Pairing, oldKey: KeyOf<Key>, newKey: KeyOf<Key>): RowPair[] {
  const newRows = rowsByKey(pairing.freeAfter(), newKey);
  const pairs: RowPair[] = [];
  rowsByKey(pairing.freeBefore(), oldKey).forEach((old, key) => {
    const now = newRows.get(key) ?? null;
    if (old !== null && now !== null) pairs.push([old, now]);
  });
  return pairs;
}
