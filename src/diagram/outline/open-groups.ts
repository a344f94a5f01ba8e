import { groupKey, splitGroupKey, type GroupKey, type GroupToggle } from '../../model/folding.ts';
import type { CallSite } from './call-sites.ts';
import { ancestryOf, groupsWithin, rowsWithin, type Container, type Group } from './group.ts';
import type { Outline } from './outline.ts';

/** How many boxes, one below the other, can be read when they are fitted into a window. */
const READABLE_ROWS = 16;
/** The title and the padding of an open group, in boxes. */
const FRAME_ROWS = 0.6;
/** The box of a smaller group says enough, unless there are loops inside it or it is this share of the whole graph. */
const LEAST_OPENED = { nodes: 300, share: 0.4 };

/** The tag tells apart the groups that hold one anchor: sections by their depth, and methods by the way to their call. */
function tagOf(group: Group): string {
  if (group.kind === 'section') return `section${ancestryOf(group).filter(({ kind }) => kind === 'section').length}`;
  if (group.kind !== 'method') return group.kind;
  const calls: number[] = [];
  for (let site: CallSite | undefined = group.site; site?.caller; site = site.caller) calls.unshift(site.bci);
  return `method${calls.join('.')}`;
}

export function keyOf({ phase }: Outline, group: Group): GroupKey {
  return groupKey(tagOf(group), phase.ids[group.anchor]);
}

/** The groups that a key names. The key may have been made in another phase, where the group had other nodes. */
export function groupsNamed({ phase, groups, groupOf }: Outline, key: GroupKey): Group[] {
  const { tag, anchor } = splitGroupKey(key);
  if (tag.startsWith('method')) return groups.filter((group) => group.kind === 'method' && tagOf(group) === tag);
  const row = phase.rowOf(anchor);
  const around = row === undefined ? [] : ancestryOf(groupOf[row]);
  return around.filter((group) => tagOf(group) === tag && (group.kind !== 'loop' || group.anchor === row));
}

/** The groups that are open: those of the first view and those around `focus`, changed by the user's toggles. */
export function openGroupsOf(outline: Outline, toggles: readonly GroupToggle[], focus: Group | null): Set<Group> {
  const open = new Set([...openAtFirst(outline), ...ancestryOf(focus)]);
  for (const toggle of toggles) {
    for (const group of groupsNamed(outline, toggle.key)) {
      if (!toggle.open) open.delete(group);
      // Sections are cut anew in each phase, so an opened group may now lie in one that the user has never seen.
      else for (const outer of ancestryOf(group)) if (outer === group || outer.kind === 'section') open.add(outer);
    }
  }
  return open;
}

/** Opens the largest groups that show more loops or sections, for as long as the drawing can be read as a whole. */
function openAtFirst(outline: Outline): Set<Group> {
  const isDivided = ({ ownRows, children }: Container): boolean => ownRows.length === 0 && children.length > 1;
  const open = new Set<Group>();
  if (!isDivided(outline)) return open;
  const least = Math.min(LEAST_OPENED.nodes, LEAST_OPENED.share * outline.phase.size);
  const priorityOf = (group: Group): number => {
    const size = rowsWithin(group).length;
    return groupsWithin(group).some(({ loop }) => loop) ? 10 * size : size >= least ? size : 0;
  };
  const withPriority = (group: Group): { group: Group; priority: number } => ({ group, priority: priorityOf(group) });
  const candidates = outline.children.map(withPriority);
  let rows = outline.children.length;
  while (candidates.length > 0) {
    const { group, priority } = candidates.sort((a, b) => b.priority - a.priority).splice(0, 1)[0];
    const added = group.children.length - 1 + FRAME_ROWS;
    if (priority === 0 || !isDivided(group) || rows + added > READABLE_ROWS) continue;
    rows += added;
    open.add(group);
    candidates.push(...group.children.map(withPriority));
  }
  return open;
}
