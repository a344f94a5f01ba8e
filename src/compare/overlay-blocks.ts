import type { Block, NodeId } from '../model/phase.ts';
import { groupBy } from '../graph/pairing.ts';
import { distinctName, type EdgeChange, type Overlay } from './overlay.ts';

/** A block is changed when it holds other nodes, or the same in another order. */
export type BlockChange = 'added' | 'removed' | 'changed' | undefined;

export interface BlockChanges {
  blockChange(name: string): BlockChange;
  edgeChange(from: string, to: string): EdgeChange;
}

export interface OverlayBlocks extends BlockChanges {
  /** The blocks of `after` under their own names, then the removed ones. Nodes have the overlay's ids. */
  readonly blocks: readonly Block[];
  /** The same changes by each phase's own block names, for showing the two side by side. */
  readonly before: BlockChanges;
  readonly after: BlockChanges;
  /** For each block that both phases have, its name in `after` by its name in `before`. */
  readonly forward: ReadonlyMap<string, string>;
}

/** Names shift from phase to phase, so a block is the one with the same first node, else with the most in common. */
function pairBlocks(olds: readonly Block[], nows: readonly Block[]): Map<string, string> {
  const blockOf = new Map(nows.flatMap((block) => block.nodes.map((id) => [id, block] as const)));
  const empty = new Set(nows.filter(({ nodes }) => nodes.length === 0).map(({ name }) => name));
  const candidates = olds.flatMap(({ name, nodes }) => {
    if (nodes.length === 0) return empty.has(name) ? [{ old: name, now: name, head: 0, shared: 0 }] : [];
    return [...groupBy(nodes, (id) => blockOf.get(id))].map(([now, shared]) => {
      return { old: name, now: now.name, head: Number(now.nodes[0] === nodes[0]), shared: shared.length };
    });
  });
  const forward = new Map<string, string>();
  const taken = new Set<string>();
  for (const { old, now } of candidates.sort((a, b) => b.head - a.head || b.shared - a.shared)) {
    if (forward.has(old) || taken.has(now)) continue;
    forward.set(old, now);
    taken.add(now);
  }
  return forward;
}

function mergedNames(
  olds: readonly Block[],
  nows: readonly Block[],
  forward: ReadonlyMap<string, string>,
): Map<string, string> {
  const names = new Map(forward);
  const taken = new Set(nows.map(({ name }) => name));
  for (const { name } of olds.filter((block) => !forward.has(block.name))) {
    const distinct = distinctName(name, (one) => taken.has(one));
    taken.add(distinct);
    names.set(name, distinct);
  }
  return names;
}

/** Puts each removed node after the node that it followed. */
function mergeNodes(old: readonly NodeId[], now: readonly NodeId[], isRemoved: (id: NodeId) => boolean): NodeId[] {
  const staying = new Set(now);
  let last: NodeId | null = null;
  const placedAfter = groupBy(old, (id) => {
    if (staying.has(id)) last = id;
    return isRemoved(id) ? last : undefined;
  });
  return [...(placedAfter.get(null) ?? []), ...now.flatMap((id) => [id, ...(placedAfter.get(id) ?? [])])];
}

function changesBetween(olds: ReadonlyMap<string, Block>, nows: ReadonlyMap<string, Block>): BlockChanges {
  return {
    blockChange(name) {
      const old = olds.get(name)?.nodes;
      const now = nows.get(name)?.nodes;
      if (!old || !now) return now ? 'added' : old && 'removed';
      return old.length === now.length && old.every((id, i) => id === now[i]) ? undefined : 'changed';
    },
    edgeChange(from, to) {
      const [was, is] = [olds, nows].map((blocks) => blocks.get(from)?.successors.includes(to) ?? false);
      return was === is ? undefined : is ? 'added' : 'removed';
    },
  };
}

/** Compares the blocks of two phases, whether they are the dump's or estimated. */
export function overlayBlocks(
  overlay: Overlay,
  blocksOfBefore: readonly Block[],
  blocksOfAfter: readonly Block[],
): OverlayBlocks {
  const translated = blocksOfBefore.map((block) => {
    return { ...block, nodes: block.nodes.flatMap((id) => overlay.fromBefore(id) ?? []) };
  });
  const forward = pairBlocks(translated, blocksOfAfter);
  const names = mergedNames(translated, blocksOfAfter, forward);
  const nameOf = (name: string): string => names.get(name) ?? name;
  const renamed = translated.map((block) => {
    return {
      ...block,
      name: nameOf(block.name),
      successors: block.successors.flatMap((name) => names.get(name) ?? []),
    };
  });
  const [olds, nows] = [renamed, blocksOfAfter].map((blocks) => new Map(blocks.map((block) => [block.name, block])));

  const isRemoved = (id: NodeId): boolean => overlay.nodeChange(id).removed;
  const kept = blocksOfAfter.map((now) => {
    const old = olds.get(now.name);
    if (!old) return now;
    const successors = [...new Set([...now.successors, ...old.successors])];
    return { ...now, nodes: mergeNodes(old.nodes, now.nodes, isRemoved), successors };
  });
  const removed = renamed
    .filter(({ name }) => !nows.has(name))
    .map((old) => ({ ...old, nodes: old.nodes.filter(isRemoved) }));

  const changes = changesBetween(olds, nows);
  const before: BlockChanges = {
    blockChange: (name) => changes.blockChange(nameOf(name)),
    edgeChange: (from, to) => changes.edgeChange(nameOf(from), nameOf(to)),
  };
  return { ...changes, blocks: [...kept, ...removed], before, after: changes, forward };
}
