import type { Loop } from '../../dialect/loops.ts';
import type { NodeRow } from '../../model/phase.ts';
import type { CallSite } from './call-sites.ts';

/** A part of a graph that can be drawn as one box. Groups nest, and two groups never overlap in part. */
export interface Group {
  readonly kind: 'loop' | 'method' | 'cold' | 'section';
  /** The node that stands for the group: a loop's head, a trap, or else the first node that runs. */
  anchor: NodeRow;
  parent: Group | null;
  children: Group[];
  /** The nodes that are in no inner group. */
  ownRows: NodeRow[];
  /** Where the group starts in the order of the blocks. */
  rank: number;
  readonly loop?: Loop;
  /** The inlined method that the group is, or that it lies in as a whole. */
  readonly site?: CallSite;
}

/** What holds groups and nodes: a group, or the whole graph. */
export type Container = Pick<Group, 'children' | 'ownRows'>;

export function newGroup(kind: Group['kind'], anchor: NodeRow, more: Pick<Group, 'loop' | 'site'> = {}): Group {
  return { kind, anchor, parent: null, children: [], ownRows: [], rank: Infinity, ...more };
}

/** The groups inside a container, each followed by those inside it. */
export function groupsWithin({ children }: Container): Group[] {
  const groups: Group[] = [];
  const pending = children.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    groups.push(next);
    for (const child of next.children.toReversed()) pending.push(child);
  }
  return groups;
}

/** The nodes of a container, with those of the groups inside it. */
export function rowsWithin(container: Container): NodeRow[] {
  return [container, ...groupsWithin(container)].flatMap(({ ownRows }) => ownRows);
}

/** A group and the groups around it, from the inside outwards. */
export function ancestryOf(group: Group | null): Group[] {
  const groups: Group[] = [];
  for (let next = group; next; next = next.parent) groups.push(next);
  return groups;
}

/** The innermost group that holds both; null if there is none. */
export function commonGroup(first: Group | null, second: Group | null): Group | null {
  if (first === second) return first;
  const around = new Set(ancestryOf(first));
  return ancestryOf(second).find((group) => around.has(group)) ?? null;
}
