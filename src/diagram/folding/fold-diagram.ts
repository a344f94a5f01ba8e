import type { PropertyLayer } from '../../dialect/annotated-phase.ts';
import type { Schedule } from '../../dialect/control-flow.ts';
import { samplesIn } from '../../dialect/sample-shares.ts';
import { groupKey, type FoldKind, type GroupToggle } from '../../model/folding.ts';
import type { NodeId, NodeRow } from '../../model/phase.ts';
import { count } from '../../model/text.ts';
import type { Diagram, DrawnGroup, Figure } from '../diagram.ts';
import { HEAT } from '../filters/recording.ts';
import { colorAt } from '../gradient.ts';
import { coldTitle, describeGroup } from '../outline/describe-group.ts';
import { ancestryOf, rowsWithin, type Group } from '../outline/group.ts';
import { keyOf, openGroupsOf } from '../outline/open-groups.ts';
import { outlineOf, type Outline } from '../outline/outline.ts';
import type { Structure } from '../outline/structure.ts';
import { BUNDLE_KINDS, bundleConnections } from './bundle-connections.ts';
import { foldBlocks } from './fold-blocks.ts';
import { homesOf, type Homes } from './homes.ts';

export interface FoldOptions {
  /** Of the real phase. For an overlay, that is the later one. */
  readonly structure: Structure;
  readonly kinds: readonly FoldKind[];
  readonly toggles: readonly GroupToggle[];
  /** A node whose groups are open unless the toggles close them. */
  readonly focus?: NodeId;
  /** Nodes whose groups are open whatever the toggles say. */
  readonly reveal: readonly NodeId[];
  /** The blocks of all nodes, in the views that have blocks. */
  readonly schedule?: Schedule;
  readonly derived: PropertyLayer;
  /** Whether the nodes that filters leave out get a group too, so that the picture accounts for every node. */
  readonly groupsHiddenNodes?: boolean;
}

/** Replaces the content of each closed group by one box, and encloses the content of each open one. */
export function foldDiagram(diagram: Diagram, options: FoldOptions): Diagram {
  const outline = outlineOf(options.structure, options.kinds);
  const homes = homesOf(diagram, outline, options.schedule);
  const closedAround = findClosedGroups(diagram, outline, homes, options);
  const closedOf = homes.ofFigure.map(closedAround);
  const visible = [...diagram.figures.keys()].filter((figure) => !closedOf[figure]);
  const { members, hidden } = findMembers(diagram, visible, homes, closedAround);
  // A closed group whose blocks have no nodes of their own must still carry the control flow through them.
  for (const group of homes.ofBlock.map(closedAround)) if (group && !members.has(group)) members.set(group, []);

  const draw = groupDrawer(diagram, outline, members, options);
  const closed = outline.groups.filter((group) => members.has(group));
  const open = new Map<Group, number>();
  const enclosureOf = (group: Group | null): number => {
    for (const outer of ancestryOf(group).reverse()) if (!open.has(outer)) open.set(outer, open.size);
    return (group && open.get(group)) ?? -1;
  };
  const figures = [
    ...visible.map((figure) => diagram.figures[figure]),
    ...closed.map((group) => figureOf(draw(group))),
  ];
  const figureParents = [...visible.map((figure) => homes.ofFigure[figure]), ...closed.map(({ parent }) => parent)].map(
    enclosureOf,
  );

  const boxOf = new Map(closed.map((group, at) => [group, visible.length + at]));
  const positionOf = Int32Array.from(closedOf, (group) => (group && boxOf.get(group)) ?? -1);
  visible.forEach((figure, at) => (positionOf[figure] = at));
  const isOverview = options.kinds.includes('sections');
  const connections = bundleConnections(
    diagram,
    { figures, positionOf, homeOf: homes.ofFigure, closedOf, phase: outline.phase, isOverview },
    (cold) => coldTitle(outline, cold),
  );
  const { blocks, parents } = foldBlocks(diagram, figures, positionOf, homes, (home) => {
    const group = closedAround(home);
    return group ? { parent: group.parent, box: boxOf.get(group) } : { parent: home };
  });
  const blockParents = parents.map(enclosureOf);

  if (options.groupsHiddenNodes && hidden.length > 0) {
    const group = hiddenGroup(hidden.map((row) => diagram.phase.ids[row]));
    if (blocks.length > 0) {
      blocks.push({ name: group.key, figures: [figures.length], rank: Infinity, successors: [], group });
      blockParents.push(-1);
    }
    figures.push(figureOf(group));
    figureParents.push(-1);
  }
  const openGroups = [...open.keys()];
  const groupParents = openGroups.map(({ parent }) => enclosureOf(parent));
  const enclosures = { groups: openGroups.map(draw), groupParents, figureParents, blockParents };
  return { ...diagram, figures, connections, blocks, enclosures };
}

/** Returns a function that gives the outermost closed group at or around a group. */
function findClosedGroups(
  { phase }: Diagram,
  outline: Outline,
  { ofRow }: Homes,
  { toggles, focus, reveal }: FoldOptions,
): (home: Group | null) => Group | null {
  const focusRow = focus === undefined ? undefined : phase.rowOf(focus);
  const open = openGroupsOf(outline, toggles, focusRow === undefined ? null : ofRow[focusRow]);
  for (const row of reveal.flatMap((id) => phase.rowOf(id) ?? []))
    for (const group of ancestryOf(ofRow[row])) open.add(group);
  const closed = new Map<Group | null, Group | null>();
  for (const group of outline.groups) closed.set(group, closed.get(group.parent) ?? (open.has(group) ? null : group));
  return (home) => closed.get(home) ?? null;
}

/** Sorts the nodes that no visible box shows into the closed groups. Those that belong to none are `hidden`. */
function findMembers(
  { phase, figures }: Diagram,
  visible: readonly number[],
  homes: Homes,
  closedAround: (home: Group | null) => Group | null,
): { members: Map<Group, NodeRow[]>; hidden: NodeRow[] } {
  const drawn = new Set<NodeId>();
  for (const { id, inputs, outputs } of visible.map((figure) => figures[figure])) {
    drawn.add(id);
    for (const { folded } of [...inputs, ...outputs]) if (folded) drawn.add(folded.id);
  }
  // A constant outside all closed groups may have all its slots inside them. It then counts with its first user.
  const slotHomes = new Map<NodeId, Group | null>();
  figures.forEach(({ inputs }, figure) => {
    for (const { folded } of inputs)
      if (folded && !slotHomes.has(folded.id)) slotHomes.set(folded.id, homes.ofFigure[figure]);
  });
  const members = new Map<Group, NodeRow[]>();
  const hidden: NodeRow[] = [];
  for (const row of phase.rows) {
    if (drawn.has(phase.ids[row])) continue;
    const group = closedAround(homes.ofRow[row]) ?? closedAround(slotHomes.get(phase.ids[row]) ?? null);
    if (group && !members.has(group)) members.set(group, []);
    (group ? members.get(group) : hidden)?.push(row);
  }
  // A folded constant also has a box if it shares an input with another node, and that box may be in a closed group.
  for (const group of homes.ofFigure.map(closedAround)) if (group && !members.has(group)) members.set(group, []);
  return { members, hidden };
}

function groupDrawer(
  { phase, figures }: Diagram,
  outline: Outline,
  members: ReadonlyMap<Group, readonly NodeRow[]>,
  options: FoldOptions,
): (group: Group) => DrawnGroup {
  const total = samplesIn(options, phase.rows)?.samples;
  const warned = new Set(figures.flatMap(({ id, warning }) => (warning === undefined ? [] : id)));
  const { blocks, rankOf } = outline.order;
  return (group) => {
    const rows = members.get(group) ?? [];
    const share = total ? samplesIn(options, rows) : undefined;
    return {
      key: keyOf(outline, group),
      kind: group.kind,
      ...describeGroup(outline, group, rows.length),
      members: rows.map((row) => phase.ids[row]),
      isLikely: rowsWithin(group).some((row) => blocks[rankOf[row]].isLikely) && group.kind !== 'cold',
      hasWarning: rows.some((row) => warned.has(phase.ids[row])),
      samples:
        total && share?.samples ? { ...share, paint: colorAt(HEAT, Math.sqrt(share.samples / total)) } : undefined,
    };
  };
}

function hiddenGroup(members: readonly NodeId[]): DrawnGroup {
  const title = `${count(members.length, 'node')} not shown`;
  return { key: groupKey('hidden', members[0]), kind: 'hidden', title, details: [], members, isLikely: false };
}

function figureOf(group: DrawnGroup): Figure {
  const ports = isTag(group) ? [{}] : BUNDLE_KINDS.map(() => ({}));
  const { key, title, details } = group;
  return { id: key, lines: [title], details, paint: null, faint: false, inputs: ports, outputs: ports, group };
}

/** Whether a closed group is drawn as a small tag and not as a box. */
export function isTag({ kind }: DrawnGroup): boolean {
  return kind === 'cold' || kind === 'hidden';
}
