import type { Digraph } from '../digraph.ts';
import { bucketBy, largest } from '../buckets.ts';
import { layersOf, type Seed } from '../seed.ts';
import { breakCycles } from './break-cycles.ts';

/** A node keeps its former layer unless moving brings it more than this many layers closer to its users. */
const TOLERATED_SLACK = 2;
const NEVER = 2 ** 30;

/** Gives each node a layer, counted from the top, so that all edges but back edges run downwards. */
export function assignLayers(graph: Digraph, seed?: Seed): Int32Array {
  const former = seed ? layersOf(seed) : new Int32Array(graph.size).fill(-1);
  if (seed?.keeps === 'order' && !former.includes(-1)) return former;
  const layers = highestLayers(graph, former);
  sinkTowardsUsers(graph, layers, former);
  return withoutEmptyLayers(layers);
}

/** The length of the longest path to each node. A control node never rises above its former layer, so that little moves. */
function highestLayers(graph: Digraph, former: Int32Array): Int32Array {
  const { to, outgoing, isControl } = graph;
  const { order, back } = breakCycles(graph);
  const layers = former.map((layer, node) => (isControl[node] ? Math.max(layer, 0) : 0));
  for (let next = 0; next < order.length; next++) {
    const node = order[next];
    for (let at = outgoing.starts[node]; at < outgoing.starts[node + 1]; at++) {
      const edge = outgoing.members[at];
      if (!back[edge] && layers[to[edge]] <= layers[node]) layers[to[edge]] = layers[node] + 1;
    }
  }
  return layers;
}

/**
 * Moves values down to their first user, as far as that makes the trunks no longer in sum: a node's own trunk gets
 * shorter, and that of each input gets longer once the node is its last user.
 */
function sinkTowardsUsers(graph: Digraph, layers: Int32Array, former: Int32Array): void {
  const { from, to, incoming, outgoing, isControl } = graph;
  const lastUse = new Int32Array(graph.size);
  for (let edge = 0; edge < to.length; edge++) lastUse[from[edge]] = Math.max(lastUse[from[edge]], layers[to[edge]]);

  const closesLoop = new Uint8Array(graph.size);
  for (let edge = 0; edge < to.length; edge++)
    if (graph.back[edge] && from[edge] !== to[edge]) closesLoop[to[edge]] = 1;

  const aboveFirstUser = (node: number): number => {
    let first = NEVER;
    for (let at = outgoing.starts[node]; at < outgoing.starts[node + 1]; at++) {
      const layer = layers[to[outgoing.members[at]]];
      if (layer > layers[node] && layer < first) first = layer;
    }
    return first === NEVER ? layers[node] : first - 1;
  };
  const whereTwoInputsEnd = (node: number): number => {
    let first = NEVER;
    let second = NEVER;
    let firstSource = -1;
    for (let at = incoming.starts[node]; at < incoming.starts[node + 1]; at++) {
      const source = from[incoming.members[at]];
      if (source === firstSource || layers[source] >= layers[node]) continue;
      second = Math.min(second, Math.max(first, lastUse[source]));
      if (lastUse[source] >= first) continue;
      first = lastUse[source];
      firstSource = source;
    }
    return second;
  };

  const sink = (node: number): void => {
    if (isControl[node] && (former[node] >= 0 || incoming.starts[node + 1] > incoming.starts[node])) return;
    // A loop's phis stay at its head, where a reader looks for them.
    const lowest = closesLoop[node] ? layers[node] : aboveFirstUser(node);
    const best = lowest === layers[node] ? lowest : Math.min(lowest, whereTwoInputsEnd(node));
    const kept = Math.max(layers[node], Math.min(lowest, former[node]));
    layers[node] = former[node] >= 0 && Math.abs(best - kept) <= TOLERATED_SLACK ? kept : best;
    for (let at = incoming.starts[node]; at < incoming.starts[node + 1]; at++) {
      const source = from[incoming.members[at]];
      lastUse[source] = Math.max(lastUse[source], layers[node]);
    }
  };
  bucketBy(layers, largest(layers, 0) + 1)
    .members.reverse()
    .forEach(sink);
}

function withoutEmptyLayers(layers: Int32Array): Int32Array {
  const renumbered = new Int32Array(largest(layers, 0) + 1);
  for (let node = 0; node < layers.length; node++) renumbered[layers[node]] = 1;
  let count = 0;
  for (let layer = 0; layer < renumbered.length; layer++) if (renumbered[layer]) renumbered[layer] = count++;
  return layers.map((layer) => renumbered[layer]);
}
