import type { NodeRow } from '../../model/phase.ts';
import { prevailingSite, siteAtDepth, type CallSite } from './call-sites.ts';
import { groupsWithin, newGroup, rowsWithin, type Container, type Group } from './group.ts';
import type { Structure } from './structure.ts';

/** Content of up to this many nodes, not counting cold paths, is shown as nodes unless it holds a loop. */
const MOST_LOOSE_NODES = 90;
/** Sections are not cut into parts that have fewer nodes than this on average. */
const LEAST_SECTION = 30;
/** How many parts the whole graph and a group are cut into. The largest loops are parts of their own, up to `most` parts. */
const TOP_PARTS = { usual: 10, most: 15 };
const INNER_PARTS = { usual: 6, most: 9 };
/** What a cut costs for each control edge that crosses it, inside one inlined call or source line, and for being off centre. */
const CUT_COSTS = { edge: 1, withinCall: 2, withinLine: 1, offCentre: 5 };
/** A section lies in an inlined method if this share of its nodes come from there. */
const SECTION_SHARE = 0.85;

/** What a section cannot divide: the nodes of one block with its cold paths, or one loop. */
interface Unit extends Container {
  readonly rank: number;
  /** The number of nodes, not counting cold paths. */
  weight: number;
  readonly isLoop: boolean;
}

/**
 * Wraps the content of the graph and of each large group in sections, which are ranges of the order of the blocks. Each
 * level of the outline then has few enough boxes to be read at once.
 */
export function addSections(structure: Structure, top: Container): void {
  const crossings = controlEdgesAcross(structure, top);
  const pending: (Group | null)[] = [null];
  for (const owner of pending) {
    const container = owner ?? top;
    const units = unitsOf(structure, container, owner);
    const needsSections = weightOf(units) > MOST_LOOSE_NODES || units.some(({ isLoop }) => isLoop);
    const site = owner?.site ?? structure.sites.root;
    const parts = needsSections
      ? divide(units, owner ? INNER_PARTS : TOP_PARTS, cutCosts(structure, units, site, crossings))
      : [];
    if (parts.length > 1) {
      container.ownRows = [];
      container.children = parts.map((part) => groupOfPart(structure, part, site));
      for (const child of container.children) child.parent = owner;
    }
    for (const child of container.children) if (child.kind !== 'cold') pending.push(child);
  }
}

const weightOf = (units: readonly Unit[]): number => units.reduce((sum, { weight }) => sum + weight, 0);

function warmWeightOf(group: Group): number {
  const warm = [group, ...groupsWithin(group)].filter(({ kind }) => kind !== 'cold');
  return warm.reduce((sum, { ownRows }) => sum + ownRows.length, 0);
}

/** By rank: how many control edges lead from an earlier block to this or a later one. Cold paths do not count. */
function controlEdgesAcross({ order }: Structure, top: Container): Int32Array {
  const cold = groupsWithin(top).filter(({ kind }) => kind === 'cold');
  const coldRows = new Set(cold.flatMap(({ ownRows }) => ownRows));
  const crossings = new Int32Array(order.blocks.length + 1);
  order.blocks.forEach(({ successors }, rank) => {
    for (const next of successors) {
      if (next <= rank || coldRows.has(order.blocks[next].controlRows[0])) continue;
      crossings[rank + 1]++;
      crossings[next + 1]--;
    }
  });
  for (let rank = 1; rank < crossings.length; rank++) crossings[rank] += crossings[rank - 1];
  return crossings;
}

function unitsOf({ dialect, phase, order }: Structure, { children, ownRows }: Container, owner: Group | null): Unit[] {
  const units: Unit[] = [];
  const blockUnits = new Map<number, Unit>();
  const isControl = (row: NodeRow): boolean => dialect.controlFlow.isControl(phase, row);
  const loops = children.filter(({ kind }) => kind === 'loop');
  for (const loop of loops)
    units.push({ rank: loop.rank, children: [loop], ownRows: [], weight: warmWeightOf(loop), isLoop: true });

  // A block of an inner loop may hold nodes that are not in that loop: values that do not vary, and the arms that leave.
  const innerLoopAt = new Map<number, Group>();
  for (const loop of loops) {
    for (const { kind, ownRows: rows } of [loop, ...groupsWithin(loop)]) {
      if (kind !== 'cold') for (const row of rows) if (isControl(row)) innerLoopAt.set(order.rankOf[row], loop);
    }
  }
  const own = [
    ...ownRows.filter(isControl).map((row) => order.rankOf[row]),
    ...children.filter(({ kind }) => kind === 'method').map(({ rank }) => rank),
  ];
  const ranks = [...new Set(own)].filter((rank) => !innerLoopAt.has(rank)).sort((a, b) => a - b);
  if (ranks.length === 0) ranks.push(owner?.rank ?? 0);
  for (const rank of ranks) blockUnits.set(rank, { rank, children: [], ownRows: [], weight: 0, isLoop: false });
  const unitAt = (rank: number, side: 'before' | 'after'): Unit => {
    const at = countLess(ranks, rank) - (side === 'before' ? 1 : 0);
    return blockUnits.get(ranks[Math.max(0, Math.min(ranks.length - 1, at))]) as Unit;
  };

  for (const row of ownRows) {
    const unit = blockUnits.get(order.rankOf[row]) ?? unitAt(order.rankOf[row], isControl(row) ? 'after' : 'before');
    unit.ownRows.push(row);
    unit.weight++;
  }
  for (const child of children) {
    if (child.kind === 'loop') continue;
    const unit = blockUnits.get(child.rank) ?? unitAt(child.rank, 'after');
    unit.children.push(child);
    unit.weight += warmWeightOf(child);
  }
  const filled = [...blockUnits.values()].filter((unit) => unit.ownRows.length + unit.children.length > 0);
  return [...units, ...filled].sort((a, b) => a.rank - b.rank);
}

function countLess(sorted: readonly number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** By unit: what it costs to cut right before it. */
function cutCosts({ sites }: Structure, units: readonly Unit[], outer: CallSite, crossings: Int32Array): number[] {
  let previous: { call: CallSite; line: number | null } | undefined;
  return units.map((unit) => {
    const rows = rowsWithin(unit).filter((row) => sites.frameOf[row]);
    const call = siteAtDepth(prevailingSite(sites, rows, 0.5, outer), outer.depth + 1);
    const line = call === outer ? (sites.frameOf[rows[rows.length >> 1]]?.line ?? null) : call.line;
    const cost =
      CUT_COSTS.edge * crossings[unit.rank] +
      (call !== outer && call === previous?.call ? CUT_COSTS.withinCall : 0) +
      (rows.length === 0 || line === previous?.line ? CUT_COSTS.withinLine : 0);
    if (rows.length > 0) previous = { call, line };
    return cost;
  });
}

/** Cuts around the largest loops, and then cuts the heaviest part in two for as long as there is room. */
function divide(units: readonly Unit[], room: typeof TOP_PARTS, costs: readonly number[]): Unit[][] {
  const leastToCut = Math.max(2 * LEAST_SECTION, weightOf(units) / room.usual);
  const loops = [...units.keys()].filter((at) => units[at].isLoop).sort((a, b) => units[b].weight - units[a].weight);
  let cuts = new Set([0]);
  for (const loop of loops) {
    const more = new Set([...cuts, loop, loop + 1].filter((at) => at < units.length));
    if (more.size <= room.most) cuts = more;
  }
  const starts = [...cuts].sort((a, b) => a - b);
  const partAt = (at: number): Unit[] => units.slice(starts[at], starts[at + 1]);
  // The first view opens a loop that holds loops, so room is left for its parts.
  const hasNest = loops.some((at) => groupsWithin(units[at].children[0]).some(({ loop }) => loop));
  while (starts.length < (hasNest ? INNER_PARTS.usual : room.usual)) {
    const weights = starts.map((_, at) => (partAt(at).length > 1 ? weightOf(partAt(at)) : 0));
    const heaviest = weights.indexOf(Math.max(...weights));
    if (weights[heaviest] < leastToCut) break;
    const cut = cheapestCut(partAt(heaviest), costs.slice(starts[heaviest]));
    starts.splice(heaviest + 1, 0, starts[heaviest] + cut);
  }
  return starts.map((_, at) => partAt(at));
}

function cheapestCut(units: readonly Unit[], costs: readonly number[]): number {
  const total = weightOf(units);
  let best = { at: 1, cost: Infinity };
  for (let at = 1, before = units[0].weight; at < units.length; before += units[at++].weight) {
    // The cost rises without bound towards the ends, so that no cut leaves a part of only a few nodes.
    const evenness = (4 * before * (total - before)) / total ** 2;
    const cost = costs[at] - CUT_COSTS.offCentre * Math.log(evenness);
    if (cost < best.cost) best = { at, cost };
  }
  return best.at;
}

function groupOfPart({ dialect, phase, sites }: Structure, part: readonly Unit[], outer: CallSite): Group {
  if (part.length === 1 && part[0].isLoop) return part[0].children[0];
  const ownRows = part.flatMap((unit) => unit.ownRows);
  const children = part.flatMap((unit) => unit.children);
  const rows = rowsWithin({ ownRows, children });
  // Branches and calls outlast the merges and projections between them from phase to phase.
  const anchor = rows.find((row) => dialect.controlFlow.successorsOf(phase, row).length > 1) ?? rows[0];
  const section = newGroup('section', anchor, { site: prevailingSite(sites, rows, SECTION_SHARE, outer) });
  for (const child of children) child.parent = section;
  return Object.assign(section, { ownRows, children, rank: part[0].rank });
}
