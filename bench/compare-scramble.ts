import { compare } from '../src/compare/compare.ts';
import { dialectOf } from '../src/dialect/registry.ts';
import { buildPhase, type NodeId, type Phase } from '../src/model/phase.ts';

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

/** How many of the pairs that ids show between two phases are found with the second one scrambled. */
export function truePairsFound(before: Phase, after: Phase, scrambled: Scrambled): { found: number; all: number } {
  const truth = compare(dialectOf(before), before, after).matched;
  const { forward } = compare(dialectOf(before), before, scrambled.phase, { acrossRuns: true });
  return { found: truth.filter(([old, now]) => forward.get(old) === scrambled.ids.get(now)).length, all: truth.length };
}
