import type { NodeId } from '../model/phase.ts';
import type { LoopDescription } from './loops.ts';

/** The same tree, with the loops under each parent in the order of their samples. */
export function hottestFirst(loops: readonly LoopDescription[]): LoopDescription[] {
  const children = new Map<NodeId | null, LoopDescription[]>(loops.map(({ parent }) => [parent, []]));
  const coldestFirst = loops
    .toReversed()
    .sort((one, other) => (one.samples?.samples ?? 0) - (other.samples?.samples ?? 0));
  for (const loop of coldestFirst) children.get(loop.parent)?.push(loop);
  const ordered: LoopDescription[] = [];
  const pending = children.get(null) ?? [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    ordered.push(next);
    for (const child of children.get(next.head.ref.id) ?? []) pending.push(child);
  }
  return ordered;
}
