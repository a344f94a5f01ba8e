/**
 * Walks depth first from each start that is not yet seen, and lists a vertex after all that it leads to.
 * Vertices are numbers below `size`; `next` may have gaps.
 */
export function postorder<Vertex extends number>(
  size: number,
  starts: Iterable<Vertex>,
  next: (vertex: Vertex) => readonly (Vertex | null)[],
): Vertex[] {
  const order: Vertex[] = [];
  const seen = new Uint8Array(size);
  // The path from the start: each vertex, its targets, and how many of those have been tried.
  const path: Vertex[] = [];
  const targetsOnPath: (readonly (Vertex | null)[])[] = [];
  const tried: number[] = [];
  let depth = -1;
  const enter = (vertex: Vertex | null): void => {
    if (vertex === null || seen[vertex]) return;
    seen[vertex] = 1;
    path[++depth] = vertex;
    targetsOnPath[depth] = next(vertex);
    tried[depth] = 0;
  };
  for (const start of starts) {
    enter(start);
    while (depth >= 0) {
      const targets = targetsOnPath[depth];
      if (tried[depth] < targets.length) enter(targets[tried[depth]++]);
      else order.push(path[depth--]);
    }
  }
  return order;
}
