import type { ColumnLinks } from './links.ts';
import type { Anchors } from './sift-columns.ts';

/** Weights are whole numbers, and this one can be shared evenly by the links of most buses. */
const LINK = 240;
const CONTROL = 4;
/** Where a trunk could line up with either of its ends, it goes straight into its user. */
const FROM_TRUNK = 1.1;
/** The pull of a column's former place, in links for each unit of its inertia. */
const ANCHOR = 100;
const IMMOVABLE = 2 ** 40;

/** What it costs, for each pixel, that a link is not vertical and that a column is away from its home. */
export interface Pulls {
  readonly ofLink: Float64Array;
  /** By column. */
  readonly homes: Float64Array;
  readonly ofHome: Float64Array;
}

/** In a fresh drawing the spine stands at 0, and all other columns are pulled weakly towards it. */
export function pullsOf(links: ColumnLinks, spine: number, anchors?: Anchors): Pulls {
  const { busStarts, isControl, leavesTrunk, endsByColumn } = links;
  const ofLink = new Float64Array(links.column.length / 2);
  for (let link = 0; link < ofLink.length; link++) {
    // The links of one bus share their horizontal line, and so its cost.
    const sharing = busStarts[links.bus[link] + 1] - busStarts[links.bus[link]];
    ofLink[link] = Math.ceil((LINK * (isControl[link] ? CONTROL : 1) * (leavesTrunk[link] ? FROM_TRUNK : 1)) / sharing);
  }
  if (anchors) {
    const ofHome = anchors.inertia.map((inertia) => 1 + Math.round(LINK * ANCHOR * inertia));
    return { ofLink, homes: anchors.x, ofHome };
  }
  const homes = new Float64Array(endsByColumn.starts.length - 1);
  return {
    ofLink,
    homes,
    ofHome: homes
      .slice()
      .fill(1)
      .fill(IMMOVABLE, spine, spine + 1),
  };
}
