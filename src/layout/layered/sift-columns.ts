import { bucketBy, membersOf } from '../buckets.ts';
import { CrossingCosts } from './crossing-costs.ts';
import type { ColumnLinks } from './links.ts';
import { Sequence } from './sequence.ts';
import type { Columns } from './stack-columns.ts';

/** The former place of each column, and how strongly the column is held there. */
export interface Anchors {
  /** By column: the x that it had or is expected at. */
  readonly x: Float64Array;
  /** By column: how many crossings a move by one pixel must save. A column with Infinity stays. */
  readonly inertia: Float64Array;
}

export interface SiftingBudget {
  readonly rounds: number;
  /** Counted in elementary steps and not in time, so that a graph is always drawn alike. */
  readonly work: number;
}

/** How far beyond its outermost neighbours a column looks for a better place. */
const LOOK_BEYOND = 40;
const MOST_SLABS = 96;
/** Measuring one column costs the square of its links, so a column with more than this many stays where it is. */
const MOST_LINKS = 4000;

/**
 * Global sifting (Bachmaier and others, 2010): moves each column in turn to its best place in one left-to-right
 * order. Returns the new order, and the work that it took.
 */
export function siftColumns(
  columns: Columns,
  links: ColumnLinks,
  order: Int32Array,
  budget: SiftingBudget,
  anchors?: Anchors,
): { order: Int32Array; work: number } {
  if (budget.work <= 0) return { order, work: 0 };
  const costs = new CrossingCosts(columns, links);
  const slabs = slabsOf(columns, links, anchors);
  const sequence = new Sequence(order);
  const sifting = { costs, links, sequence, anchors, places: anchors?.x.slice() };
  for (let round = 0; round < budget.rounds; round++) {
    let saved = 0;
    for (const slab of slabs) {
      if (costs.work >= budget.work) break;
      costs.setRow(sequence.within(columns, slab.first, slab.last), slab.first, slab.last);
      costs.work += 2 * columns.count;
      for (let at = 0; at < slab.columns.length && costs.work < budget.work; at++)
        saved += sift(slab.columns[at], sifting);
      slab.columns.reverse();
    }
    if (saved === 0 && round > 0) break;
  }
  return { order: sequence.within(columns, 0, links.channelStarts.length), work: costs.work };
}

/** Columns of similar length that start near each other, and the channels that they reach. */
interface Slab {
  readonly columns: Int32Array;
  readonly first: number;
  readonly last: number;
}

/** Most columns are short and most graphs deep, so a column has to be compared with only a few of the others. */
function slabsOf({ top, bottom }: Columns, links: ColumnLinks, anchors?: Anchors): Slab[] {
  const channelCount = links.channelStarts.length - 1;
  const { starts } = links.endsByColumn;
  const slabs: Slab[] = [];
  for (let shortest = 0, height = Math.max(8, Math.ceil(channelCount / MOST_SLABS)); shortest < channelCount;) {
    const slabOf = top.map((layer, column) => {
      const linkCount = starts[column + 1] - starts[column];
      const movable = linkCount > 0 && linkCount <= MOST_LINKS && anchors?.inertia[column] !== Infinity;
      const length = bottom[column] - layer;
      return movable && length >= shortest && length < height ? Math.floor(layer / height) : -1;
    });
    const buckets = bucketBy(slabOf, Math.ceil(channelCount / height));
    for (let slab = buckets.starts.length - 2; slab >= 0; slab--) {
      const members = membersOf(buckets, slab);
      const last = members.reduce((lowest, column) => Math.max(lowest, bottom[column] + 1), 0);
      if (members.length > 0) slabs.push({ columns: members, first: slab * height, last });
    }
    shortest = height;
    height *= 4;
  }
  return slabs.reverse();
}

interface Sifting {
  readonly costs: CrossingCosts;
  readonly links: ColumnLinks;
  readonly sequence: Sequence;
  readonly anchors?: Anchors;
  /** By column: the x that it has been moved to. */
  readonly places?: Float64Array;
}

/** Moves a column to the place with the fewest crossings that is nearest its neighbours. Returns what that saves. */
function sift(column: number, { costs, links, sequence, anchors, places }: Sifting): number {
  const { row, rank, steps } = costs;
  const { starts, members } = links.endsByColumn;
  const now = rank[column];
  let first = now;
  let last = now;
  let sum = 0;
  for (let at = starts[column]; at < starts[column + 1]; at++) {
    const neighbour = rank[links.column[members[at] ^ 1]];
    first = Math.min(first, neighbour);
    last = Math.max(last, neighbour);
    sum += neighbour;
  }
  first = Math.max(0, first - LOOK_BEYOND);
  last = Math.min(row.length - 1, last + LOOK_BEYOND);
  costs.measure(column, first, last);

  const inertia = anchors?.inertia[column] ?? 0;
  const home = anchors?.x[column] ?? 0;
  const wanted = inertia > 0 ? now : sum / (starts[column + 1] - starts[column]);
  let best = now;
  let least = places ? inertia * Math.abs(places[column] - home) : 0;
  const before = least;
  for (let direction = -1; direction <= 1; direction += 2) {
    let crossings = 0;
    for (let at = now + direction; at >= first && at <= last; at += direction) {
      crossings += direction * steps[at];
      if (crossings > least) continue;
      const cost = places ? crossings + inertia * Math.abs(places[row[at]] - home) : crossings;
      if (cost < least || (cost === least && Math.abs(at - wanted) < Math.abs(best - wanted))) {
        best = at;
        least = cost;
      }
    }
  }
  costs.work += last - first + 100;
  if (best === now) return 0;

  if (places) places[column] = places[row[best]];
  sequence.movePast(column, row[best], Math.sign(best - now));
  costs.move(column, best);
  return before - least;
}
