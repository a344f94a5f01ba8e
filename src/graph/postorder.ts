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
  const path: { vertex: Vertex; targets: readonly (Vertex | null)[]; at: number }[] = [];
  const enter = (vertex: Vertex | null): void => {
    if (vertex === null || seen[vertex]) return;
    seen[vertex] = 1;
    path.push({ vertex, targets: next(vertex), at: 0 });
  };
  for (const start of starts) {
    enter(start);
    while (path.length > 0) {
      const top = path[path.length - 1];
      if (top.at < top.targets.length) {
        enter(top.targets[top.at++]);
      } else {
        order.push(top.vertex);
        path.pop();
      }
    }
  }
  return order;
}
