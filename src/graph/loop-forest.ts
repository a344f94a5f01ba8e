/** In place of a vertex, where there is no loop. */
export const NO_LOOP = -1;

/** The loops of a graph. A loop is known by its head, the vertex at which a search first enters it. */
export interface LoopForest<Vertex extends number> {
  /** Each head comes after the heads of the loops around it. */
  readonly heads: readonly Vertex[];
  /** By vertex: the head of the innermost loop around it. For a head, that is the loop around its own. */
  readonly enclosing: Int32Array;
  /** The heads of the loops that can also be entered at another vertex. */
  readonly irreducible: ReadonlySet<Vertex>;
}

/**
 * Finds the nested loops that the entries reach, by Havlak's algorithm. Vertices are numbers below `size`.
 * Each loop is collapsed into its head once it is found, so a reducible graph takes nearly linear time.
 */
export function findLoopForest<Vertex extends number>(
  size: number,
  entries: Iterable<Vertex>,
  successorsOf: (vertex: Vertex) => readonly Vertex[],
): LoopForest<Vertex> {
  const { vertices, lastDescendants, predecessors } = searchDepthFirst(size, entries, successorsOf);
  const enclosing = new Int32Array(size).fill(NO_LOOP);
  const heads: Vertex[] = [];
  const irreducible = new Set<Vertex>();
  const collapsedInto = vertices.map((_, at) => at);
  const representative = (start: number): number => {
    let at = start;
    while (collapsedInto[at] !== at) at = collapsedInto[at] = collapsedInto[collapsedInto[at]];
    return at;
  };

  for (let head = vertices.length - 1; head >= 0; head--) {
    const isBelowHead = (at: number): boolean => at >= head && at <= lastDescendants[head];
    if (!predecessors[head].some(isBelowHead)) continue;
    const body = new Set(predecessors[head].filter(isBelowHead).map(representative));
    const entrances = new Set(predecessors[head].filter((at) => !isBelowHead(at)));
    for (const member of body) {
      if (member === head) continue;
      for (const predecessor of predecessors[member]) {
        if (isBelowHead(predecessor)) {
          body.add(representative(predecessor));
        } else {
          irreducible.add(vertices[head]);
          entrances.add(predecessor);
        }
      }
    }
    body.delete(head);
    for (const member of body) {
      collapsedInto[member] = head;
      enclosing[vertices[member]] = vertices[head];
    }
    predecessors[head] = [...entrances];
    heads.push(vertices[head]);
  }
  return { heads: heads.reverse(), enclosing, irreducible };
}

/** The reached vertices in preorder. The other two lists hold positions in that order, and are indexed by them. */
interface Search<Vertex> {
  readonly vertices: Vertex[];
  readonly lastDescendants: number[];
  readonly predecessors: number[][];
}

function searchDepthFirst<Vertex extends number>(
  size: number,
  entries: Iterable<Vertex>,
  successorsOf: (vertex: Vertex) => readonly Vertex[],
): Search<Vertex> {
  const search: Search<Vertex> = { vertices: [], lastDescendants: [], predecessors: [] };
  const positions = new Int32Array(size).fill(-1);
  const path: { position: number; targets: readonly Vertex[]; next: number }[] = [];
  const enter = (vertex: Vertex): void => {
    const position = search.vertices.push(vertex) - 1;
    positions[vertex] = position;
    search.lastDescendants.push(position);
    search.predecessors.push([]);
    path.push({ position, targets: successorsOf(vertex), next: 0 });
  };
  for (const entry of entries) {
    if (positions[entry] >= 0) continue;
    // What an earlier entry reached is finished, so that dead code cannot make a live loop look irreducible.
    const first = search.vertices.length;
    enter(entry);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      if (top.next === top.targets.length) {
        search.lastDescendants[top.position] = search.vertices.length - 1;
        path.pop();
        continue;
      }
      const target = top.targets[top.next++];
      if (positions[target] < 0) enter(target);
      if (positions[target] >= first) search.predecessors[positions[target]].push(top.position);
    }
  }
  return search;
}
