/** The dominators of a graph whose entry is vertex 0. It is built in O(E log V) and answers in O(log V). */
export class DominatorTree {
  readonly #parent: Int32Array;
  readonly #depth: Int32Array;
  /** A farther ancestor, spaced as in Myers' skew-binary lists, so that any climb takes few jumps. */
  readonly #jump: Int32Array;

  constructor(successors: readonly (readonly number[])[]) {
    this.#parent = new Int32Array(successors.length);
    this.#jump = new Int32Array(successors.length);
    this.#depth = new Int32Array(successors.length).fill(-1);
    this.#depth[0] = 0;
    const search = searchDepthFirst(successors);
    const semidominators = findSemidominators(search);
    const { vertices, parents } = search;
    for (let at = 1; at < vertices.length; at++) {
      this.#attach(vertices[at], this.common(vertices[parents[at]], vertices[semidominators[at]]));
    }
  }

  /** How many vertices strictly dominate this one; -1 if the entry does not reach it. */
  depth(vertex: number): number {
    return this.#depth[vertex];
  }

  /** Null for the entry, and for a vertex that it does not reach. */
  immediateDominator(vertex: number): number | null {
    return this.#depth[vertex] > 0 ? this.#parent[vertex] : null;
  }

  /** The nearest common dominator of two vertices that the entry reaches. */
  common(first: number, second: number): number {
    let one = this.#climb(first, this.#depth[second]);
    let other = this.#climb(second, this.#depth[first]);
    while (one !== other) {
      const steps = this.#jump[one] === this.#jump[other] ? this.#parent : this.#jump;
      one = steps[one];
      other = steps[other];
    }
    return one;
  }

  dominates(upper: number, lower: number): boolean {
    return this.#climb(lower, this.#depth[upper]) === upper;
  }

  #climb(from: number, depth: number): number {
    let vertex = from;
    while (this.#depth[vertex] > depth) {
      vertex = this.#depth[this.#jump[vertex]] >= depth ? this.#jump[vertex] : this.#parent[vertex];
    }
    return vertex;
  }

  #attach(vertex: number, parent: number): void {
    const depth = this.#depth;
    const near = this.#jump[parent];
    const far = this.#jump[near];
    this.#parent[vertex] = parent;
    this.#jump[vertex] = depth[parent] - depth[near] === depth[near] - depth[far] ? far : parent;
    depth[vertex] = depth[parent] + 1;
  }
}

/** The reached vertices in preorder. Parents and predecessors are positions in that order. */
interface Search {
  readonly vertices: number[];
  readonly parents: number[];
  readonly predecessors: number[][];
}

function searchDepthFirst(successors: readonly (readonly number[])[]): Search {
  const search: Search = { vertices: [], parents: [], predecessors: [] };
  const positions = new Int32Array(successors.length).fill(-1);
  const pending = [{ vertex: 0, from: 0 }];
  for (let edge = pending.pop(); edge; edge = pending.pop()) {
    const { vertex, from } = edge;
    if (positions[vertex] < 0) {
      positions[vertex] = search.vertices.push(vertex) - 1;
      search.parents.push(from);
      search.predecessors.push([]);
      for (const successor of successors[vertex]) pending.push({ vertex: successor, from: positions[vertex] });
    }
    search.predecessors[positions[vertex]].push(from);
  }
  return search;
}

/** Lengauer and Tarjan's first pass, with path compression. */
function findSemidominators({ parents, predecessors }: Search): number[] {
  const semidominators = parents.map((_, at) => at);
  const lowest = [...semidominators];
  const ancestors = [...parents];
  const path: number[] = [];
  for (let at = parents.length - 1; at > 0; at--) {
    for (const predecessor of predecessors[at]) {
      for (let step = predecessor; step > at && ancestors[step] > at; step = ancestors[step]) path.push(step);
      for (let step = path.pop(); step !== undefined; step = path.pop()) {
        lowest[step] = Math.min(lowest[step], lowest[ancestors[step]]);
        ancestors[step] = ancestors[ancestors[step]];
      }
      semidominators[at] = Math.min(semidominators[at], lowest[predecessor]);
    }
    lowest[at] = semidominators[at];
  }
  return semidominators;
}
