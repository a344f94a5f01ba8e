import { compare } from '../src/compare/compare.ts';
import { dialectOf } from '../src/dialect/registry.ts';
import { buildPhase, type NodeId, type NodeRow, type Phase } from '../src/model/phase.ts';

/** A phase that differs from its original only in what varies from run to run. */
export interface Scrambled {
  readonly phase: Phase;
  /** The new id of each node of the original. */
  readonly ids: ReadonlyMap<NodeId, NodeId>;
}

function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  let state = seed;
  const random = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0);
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** Shuffles ids, `idx` and the order of nodes. No number that named a node is left, as in `debug_orig`. */
export function scramble(phase: Phase, seed: number): Scrambled {
  const ids = new Map(shuffled(phase.ids, seed).map((id, i) => [id, String(i)]));
  const idOf = (id: NodeId): NodeId => ids.get(id) ?? id;
  const idxs = shuffled(phase.rows, seed + 1);
  const nodes = shuffled(phase.rows, seed + 2).map((row) => {
    const properties = new Map(phase.properties(row)).set('idx', String(idxs[row]));
    for (const name of ['debug_idx', 'debug_orig', 'old_node_idx']) {
      const value = properties.get(name);
      if (value !== undefined) properties.set(name, value.replace(/\d+/g, '0'));
    }
    return { id: idOf(phase.ids[row]), properties };
  });
  const edges = phase.edges.map(({ from, to, index }) => ({ from: idOf(from), to: idOf(to), index }));
  return { phase: buildPhase(nodes, { name: phase.name, edges }), ids };
}

/** A phase as a JVM prints it that does not record which node another was made from. */
export function withoutOrigins(phase: Phase): Phase {
  const nodes = phase.rows.map((row) => ({
    id: phase.ids[row],
    properties: [...phase.properties(row)].filter(([name]) => name !== 'debug_orig'),
  }));
  return buildPhase(nodes, { name: phase.name, edges: phase.edges });
}

/** Whether nothing but their numbers tells two nodes apart, as with two unused constants of one value. */
function areTwins(phase: Phase, one: NodeRow | undefined, other: NodeRow | undefined): boolean {
  if (one === undefined || other === undefined) return false;
  const lookOf = (row: NodeRow): string =>
    JSON.stringify([[...phase.properties(row)].filter(([name]) => name !== 'idx'), phase.inputs(row), phase.uses(row)]);
  return lookOf(one) === lookOf(other);
}

export interface FoundPairs {
  readonly all: number;
  readonly found: number;
  /** The true pairs that were missed by taking a twin, which no method without ids can avoid. */
  readonly twins: number;
}

/** How many of the pairs that ids show between two phases are found with the second one scrambled. */
export function truePairsFound(before: Phase, after: Phase, { phase, ids }: Scrambled): FoundPairs {
  const truth = compare(dialectOf(before), before, after).matched;
  const { forward } = compare(dialectOf(before), before, phase, { acrossRuns: true });
  const missed = truth.filter(([old, now]) => forward.get(old) !== ids.get(now));
  const rowOf = (id: NodeId | undefined): NodeRow | undefined => (id === undefined ? undefined : phase.rowOf(id));
  const twins = missed.filter(([old, now]) => areTwins(phase, rowOf(forward.get(old)), rowOf(ids.get(now))));
  return { all: truth.length, found: truth.length - missed.length, twins: twins.length };
}
