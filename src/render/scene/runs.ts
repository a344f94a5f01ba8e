import { postorder } from '../../graph/postorder.ts';
import type { LayoutEdge } from '../../layout/graph.ts';

type Flow = Pick<LayoutEdge, 'from' | 'to' | 'back' | 'spine'>;

/**
 * Divides the control flow into runs that are drawn straight down: the likeliest way first, and then the longest
 * ways through what is left. Gives the positions of their edges, of which no two leave or enter the same node.
 */
export function straightRuns(size: number, edges: readonly Flow[]): Set<number> {
  const control: number[] = [];
  const successors = new Map<number, number[]>();
  edges.forEach(({ from, to, back, spine }, edge) => {
    if (spine === 0 || back || from === to) return;
    control.push(edge);
    if (!successors.get(from)?.push(to)) successors.set(from, [to]);
  });
  const after = (node: number): number[] => successors.get(node) ?? [];
  const exitsFirst = postorder(size, [...successors.keys()], after);
  const above = new Int32Array(size);
  const below = new Int32Array(size);
  for (const node of exitsFirst) for (const next of after(node)) below[node] = Math.max(below[node], below[next] + 1);
  for (const node of exitsFirst.toReversed()) {
    for (const next of after(node)) above[next] = Math.max(above[next], above[node] + 1);
  }

  const length = (edge: number): number => above[edges[edge].from] + below[edges[edge].to];
  control.sort((a, b) => edges[b].spine - edges[a].spine || length(b) - length(a));
  const left = new Uint8Array(size);
  const entered = new Uint8Array(size);
  const runs = new Set<number>();
  for (const edge of control) {
    const { from, to } = edges[edge];
    if (left[from] || entered[to]) continue;
    left[from] = entered[to] = 1;
    runs.add(edge);
  }
  return runs;
}
