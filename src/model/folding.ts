import type { NodeId } from './phase.ts';

/** What a graph can be folded by. Sections are stretches of the control flow, which divide whatever else is too large. */
export const FOLD_KINDS = ['loops', 'methods', 'cold', 'sections'] as const;
export type FoldKind = (typeof FOLD_KINDS)[number];

/** A phase with more nodes than this is folded unless the user has chosen otherwise. */
export const MOST_UNFOLDED_NODES = 300;

/** What such a phase is folded by. */
export const OVERVIEW_KINDS: readonly FoldKind[] = ['loops', 'cold', 'sections'];

/** Names a group in one phase. It is made of a tag, such as `loop`, a colon, and the id of the group's anchor node. */
export type GroupKey = string;

export function groupKey(tag: string, anchor: NodeId): GroupKey {
  return `${tag}:${anchor}`;
}

export function splitGroupKey(key: GroupKey): { tag: string; anchor: NodeId } {
  const colon = key.indexOf(':');
  return { tag: key.slice(0, Math.max(0, colon)), anchor: key.slice(colon + 1) };
}

/** The key that a group has in another phase, given the ids that nodes have there. Undefined if its anchor is not there. */
export function renamedKey(key: GroupKey, ids: ReadonlyMap<NodeId, NodeId>): GroupKey | undefined {
  const { tag, anchor } = splitGroupKey(key);
  const id = ids.get(anchor);
  return id === undefined ? undefined : groupKey(tag, id);
}

/** A group that the user has opened or closed. */
export interface GroupToggle {
  readonly key: GroupKey;
  readonly open: boolean;
}

/** The kinds to fold a phase by, where null leaves the choice to its size. */
export function foldKindsFor(chosen: readonly FoldKind[] | null, nodeCount: number): readonly FoldKind[] {
  return chosen ?? (nodeCount > MOST_UNFOLDED_NODES ? OVERVIEW_KINDS : []);
}
