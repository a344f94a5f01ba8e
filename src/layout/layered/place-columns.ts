import type { ColumnLinks } from './links.ts';
import { NetworkSimplex } from './network-simplex.ts';
import { NODE_INERTIA } from './order-columns.ts';
import { pullsOf, type Pulls } from './pulls.ts';
import type { Separation } from './separate-columns.ts';
import { settleColumns } from './settle-columns.ts';
import type { Anchors } from './sift-columns.ts';
import type { Columns } from './stack-columns.ts';

/** Exact placement takes time that grows with the square of the columns, so more than this many are placed by local moves. */
const MOST_PLACED_EXACTLY = 1500;

/** The x of each column's axis, so that links are short, and straight where they can be. */
export function placeColumns(
  columns: Columns,
  separation: Separation,
  links: ColumnLinks,
  anchors?: Anchors,
): Float64Array {
  const pulls = pullsOf(links, columns.spine, anchors);
  if (columns.count <= MOST_PLACED_EXACTLY) return placeExactly(separation, links, pulls);
  const start = anchors
    ? separation.spreadAround(anchors.x, (column) => anchors.inertia[column] >= NODE_INERTIA)
    : separation.packAround(columns.spine);
  return settleColumns(start, separation, links, pulls);
}

function placeExactly(separation: Separation, { column, offset }: ColumnLinks, pulls: Pulls): Float64Array {
  const simplex = new NetworkSimplex(pulls.homes, pulls.ofHome, separation.count + pulls.ofLink.length);
  separation.forEach((left, right, distance) => simplex.keepApart(left, right, distance));
  pulls.ofLink.forEach((weight, link) => {
    simplex.pull(column[2 * link], column[2 * link + 1], offset[2 * link] - offset[2 * link + 1], weight);
  });
  return simplex.solve();
}
