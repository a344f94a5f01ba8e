import type { Digraph } from '../digraph.ts';

/**
 * Orders the nodes so that nearly all edges run forwards. Those that do not should be the ones that a reader calls
 * back edges: the edges that are known to be, those that close a loop of control, and the last inputs of its phis.
 * Returns the order, and for each edge whether it is left out of the layering.
 */
export function breakCycles(graph: Digraph): { order: Int32Array; back: Uint8Array } {
  const back = graph.back.slice();
  const closing = search(graph, (edge) => !back[edge] && graph.spine[edge] > 0 && !!graph.isControl[graph.to[edge]]);
  for (const edge of closing.backEdges) back[edge] = 1;
  return { order: sortTopologically(graph, back), back };
}

/** Takes nodes whose inputs are all taken. Where a cycle leaves none, takes one anyway and adds to `back`. */
function sortTopologically(graph: Digraph, back: Uint8Array): Int32Array {
  const { size, from, to, incoming, outgoing } = graph;
  const waiting = new Int32Array(size);
  const isLoopHead = new Uint8Array(size);
  for (let edge = 0; edge < to.length; edge++) {
    if (!back[edge]) waiting[to[edge]]++;
    else if (graph.spine[edge] > 0 && from[edge] !== to[edge]) isLoopHead[to[edge]] = 1;
  }

  const order = new Int32Array(size);
  const done = new Uint8Array(size);
  let taken = 0;
  for (let node = 0; node < size; node++) if (waiting[node] === 0) order[taken++] = node;
  const likelyPhis: number[] = [];
  let nextPhi = 0;
  let nextResort = 0;
  let lastResorts: number[] | undefined;

  const enterCycle = (): number => {
    while (nextPhi < likelyPhis.length) if (waiting[likelyPhis[nextPhi++]] === 1) return likelyPhis[nextPhi - 1];
    lastResorts ??= search(graph, (edge) => !back[edge]).finished.reverse();
    while (waiting[lastResorts[nextResort]] === 0) nextResort++;
    return lastResorts[nextResort];
  };

  for (let next = 0; next < size; next++) {
    if (next === taken) {
      const entry = enterCycle();
      for (let at = incoming.starts[entry]; at < incoming.starts[entry + 1]; at++) {
        if (!done[from[incoming.members[at]]]) back[incoming.members[at]] = 1;
      }
      waiting[entry] = 0;
      order[taken++] = entry;
    }
    const node = order[next];
    done[node] = 1;
    // Root is the target of back edges too, but it has no way in and no phis.
    const hasPhis = isLoopHead[node] && next > 0;
    for (let at = outgoing.starts[node]; at < outgoing.starts[node + 1]; at++) {
      const edge = outgoing.members[at];
      if (back[edge]) continue;
      if (--waiting[to[edge]] === 0) order[taken++] = to[edge];
      else if (hasPhis && !graph.isControl[to[edge]]) likelyPhis.push(to[edge]);
    }
  }
  return order;
}

/** A depth-first search along some of the edges: from the sources, then from the first node of what is left. */
function search(graph: Digraph, follows: (edge: number) => boolean): { finished: number[]; backEdges: number[] } {
  const { size, to, outgoing } = graph;
  const NEW = 0;
  const OPEN = 1;
  const FINISHED = 2;
  const state = new Uint8Array(size);
  const cursor = outgoing.starts.slice();
  const followed = new Uint8Array(to.length);
  const hasInput = new Uint8Array(size);
  for (let edge = 0; edge < to.length; edge++) if (follows(edge)) followed[edge] = hasInput[to[edge]] = 1;

  const finished: number[] = [];
  const backEdges: number[] = [];
  const visit = (root: number): void => {
    const path = [root];
    state[root] = OPEN;
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (cursor[node] === outgoing.starts[node + 1]) {
        state[node] = FINISHED;
        finished.push(node);
        path.pop();
        continue;
      }
      const edge = outgoing.members[cursor[node]++];
      if (!followed[edge]) continue;
      if (state[to[edge]] === OPEN) backEdges.push(edge);
      if (state[to[edge]] !== NEW) continue;
      state[to[edge]] = OPEN;
      path.push(to[edge]);
    }
  };
  for (let node = 0; node < size; node++) if (state[node] === NEW && !hasInput[node]) visit(node);
  for (let node = 0; node < size; node++) if (state[node] === NEW) visit(node);
  return { finished, backEdges };
}
