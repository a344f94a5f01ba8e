import { type LoopForest, NO_LOOP } from '../graph/loop-forest.ts';
import type { NodeRow, Phase } from '../model/phase.ts';
import { addCounts, countNodes, type NodeClasses, type NodeCounts, zeroCounts } from './node-classes.ts';

export type LoopKind = 'plain' | 'counted' | 'long-counted' | 'strip-mined outer' | 'irreducible';
export type LoopRole = 'pre' | 'main' | 'post';

/** What a compiler's graph tells about a loop. What it does not tell is null. */
export interface LoopFacts {
  readonly kind: LoopKind;
  readonly role: LoopRole | null;
  /** The counter's first value. */
  readonly start: LoopBound | null;
  /** What the counter is compared with. */
  readonly limit: LoopBound | null;
  readonly stride: number | null;
}

/** A node, a constant, or both. A machine instruction may hold a constant that has no node of its own. */
export interface LoopBound {
  readonly row: NodeRow | null;
  /** In decimal. It is text because a long may not fit in a number. */
  readonly constant: string | null;
}

export interface Loop extends LoopFacts {
  /** The control node at which the loop is entered. */
  readonly head: NodeRow;
  readonly parent: Loop | null;
  readonly children: readonly Loop[];
  /** 1 for an outermost loop. */
  readonly depth: number;
  /** The nodes of the body that are in no inner loop. */
  readonly ownNodes: readonly NodeRow[];
  /** The traps that those nodes branch to. A trap never comes back, so it is not a node of the body. */
  readonly ownTraps: readonly NodeRow[];
  /** Of the body with its inner loops, and of their traps. `loops` counts the inner loops. */
  readonly counts: Readonly<NodeCounts>;
}

/** Something in a loop that usually keeps a compiler from vectorizing it. */
export interface VectorObstacle {
  readonly kind: 'not-counted' | 'call' | 'allocation' | 'lock' | 'range-check' | 'branch' | 'carried-value';
  /** The first node that shows it. */
  readonly row: NodeRow;
  /** A clause about the loop, such as `it holds a call`. */
  readonly text: string;
}

/** What a dialect finds out about the nodes that are not control flow. */
export interface LoopRules {
  readonly classes: NodeClasses;
  factsOf(head: NodeRow, nest: LoopNest): LoopFacts;
  /** The innermost loop of a node that is no vertex of the forest; undefined for one that is. */
  placeNode(row: NodeRow, nest: LoopNest): Loop | null | undefined;
  /** The branches that lead straight to a trap. */
  branchesTo(trap: NodeRow): readonly NodeRow[];
  /** The control nodes that can really run next. It is empty for a node that is not control. */
  nextAfter(row: NodeRow): readonly NodeRow[];
  /** Absent for a compiler of whose vectorizer too little is known. */
  vectorObstaclesOf?(loop: Loop): readonly VectorObstacle[] | null;
}

/** The loops as far as the control nodes give them. */
export interface LoopNest {
  /** The innermost loop of a control node. */
  loopOfControl(row: NodeRow): Loop | null;
}

interface LoopDraft extends Loop {
  readonly parent: LoopDraft | null;
  readonly children: LoopDraft[];
  readonly ownNodes: NodeRow[];
  readonly ownTraps: NodeRow[];
  readonly counts: NodeCounts;
}

const UNKNOWN_FACTS: LoopFacts = { kind: 'plain', role: null, start: null, limit: null, stride: null };

/** The loops of one phase. */
export class LoopTree {
  /** All loops, each followed by those inside it. Loops with one parent are in the order of the control flow. */
  readonly loops: readonly Loop[];
  readonly outermost: readonly Loop[];
  readonly #loopByRow: (LoopDraft | null)[];
  readonly #loopByTrap = new Map<NodeRow, LoopDraft>();
  readonly #rules: LoopRules;

  /** `forest` is over the control nodes, by row, and its heads are in the order in which they are to be listed. */
  constructor(phase: Phase, forest: LoopForest<NodeRow>, rules: LoopRules) {
    this.#rules = rules;
    const byHead = draftLoops(forest);
    const loopOfControl = (row: NodeRow): LoopDraft | null =>
      byHead.get(row) ?? byHead.get(forest.enclosing[row] as NodeRow) ?? null;
    const nest = { loopOfControl };
    this.outermost = [...byHead.values()].filter((loop) => loop.parent === null);
    this.loops = this.outermost.flatMap(loopsWithin);
    this.#loopByRow = phase.rows.map(() => null);
    if (byHead.size === 0) return;

    for (const row of phase.rows) {
      const placed = rules.placeNode(row, nest) as LoopDraft | null | undefined;
      const loop = placed === undefined ? loopOfControl(row) : placed;
      this.#loopByRow[row] = loop;
      if (loop) loop.ownNodes.push(row);
      else if (rules.classes.trapReasonOf(phase, row) !== undefined)
        this.#addTrap(row, rules.branchesTo(row).map(loopOfControl));
    }
    for (const loop of [...byHead.values()].reverse()) {
      Object.assign(loop, rules.factsOf(loop.head, nest), forest.irreducible.has(loop.head) && { kind: 'irreducible' });
      addCounts(loop.counts, countNodes(rules.classes, phase, loop.ownNodes));
      loop.counts.traps += loop.ownTraps.length;
      if (!loop.parent) continue;
      addCounts(loop.parent.counts, loop.counts);
      loop.parent.counts.loops++;
    }
  }

  /** The innermost loop whose body holds the node. */
  loopOf(row: NodeRow): Loop | null {
    return this.#loopByRow[row];
  }

  /** The innermost loop whose counts include the node: its own loop, or for a trap the loop that branches to it. */
  countingLoopOf(row: NodeRow): Loop | null {
    return this.#loopByRow[row] ?? this.#loopByTrap.get(row) ?? null;
  }

  /** Whether no branch and no trap leaves the loop. */
  isEndless(loop: Loop): boolean {
    const staysInside = (row: NodeRow): boolean => commonLoop(loop, this.loopOf(row)) === loop;
    return loop.counts.traps === 0 && nodesOfLoop(loop).every((row) => this.#rules.nextAfter(row).every(staysInside));
  }

  /** Why a scalar loop may not have been vectorized. It is empty if its nodes show no cause, and null if none is sought. */
  vectorObstaclesOf(loop: Loop): readonly VectorObstacle[] | null {
    return this.#rules.vectorObstaclesOf?.(loop) ?? null;
  }

  /** The counts of all loops together. `loops` is the number of all loops that are inside another. */
  get countsInLoops(): NodeCounts {
    const total = zeroCounts();
    for (const loop of this.outermost) addCounts(total, loop.counts);
    return total;
  }

  #addTrap(trap: NodeRow, loops: readonly (LoopDraft | null)[]): void {
    const deepest = loops.reduce((best, loop) => ((loop?.depth ?? 0) > (best?.depth ?? 0) ? loop : best), null);
    if (!deepest) return;
    deepest.ownTraps.push(trap);
    this.#loopByTrap.set(trap, deepest);
  }
}

function draftLoops({ heads, enclosing }: LoopForest<NodeRow>): Map<NodeRow, LoopDraft> {
  const byHead = new Map<NodeRow, LoopDraft>();
  for (const head of heads) {
    const parent = enclosing[head] === NO_LOOP ? null : (byHead.get(enclosing[head] as NodeRow) ?? null);
    const depth = (parent?.depth ?? 0) + 1;
    const contents = { children: [], ownNodes: [], ownTraps: [], counts: zeroCounts() };
    const loop: LoopDraft = { ...UNKNOWN_FACTS, head, parent, depth, ...contents };
    parent?.children.push(loop);
    byHead.set(head, loop);
  }
  return byHead;
}

/** A loop and all loops inside it, each followed by its own inner loops. */
export function loopsWithin(loop: Loop): Loop[] {
  const loops: Loop[] = [];
  const pending = [loop];
  for (let next = pending.pop(); next; next = pending.pop()) {
    loops.push(next);
    for (const child of next.children.toReversed()) pending.push(child);
  }
  return loops;
}

/** The nodes of a loop's body, with those of its inner loops. */
export function nodesOfLoop(loop: Loop): NodeRow[] {
  return loopsWithin(loop).flatMap(({ ownNodes }) => ownNodes);
}

/** The innermost loop that holds both; null if there is none. */
export function commonLoop(first: Loop | null, second: Loop | null): Loop | null {
  let one = first;
  let other = second;
  while (one && other && one !== other) {
    if (one.depth >= other.depth) one = one.parent;
    else other = other.parent;
  }
  return one === other ? one : null;
}
