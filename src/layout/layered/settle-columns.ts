import type { ColumnLinks } from './links.ts';
import type { Pulls } from './pulls.ts';
import type { Separation } from './separate-columns.ts';

const BALANCING_SWEEPS = 4;
/** A link pulls with its weight however long it is, except that the pull fades over the last pixels. */
const SOFTNESS = 30;
/** How far a column moves to make a link straight. */
const REACH = 90;

/** Moves one column at a time, as far as its neighbours leave room, from places `x` that keep all distances. */
export function settleColumns(x: Float64Array, separation: Separation, links: ColumnLinks, pulls: Pulls): Float64Array {
  const giveWay = (column: number): void => {
    const wanted = Math.min(separation.highest(column, x), balance(column, x, links, pulls));
    x[column] = Math.max(separation.lowest(column, x), wanted);
  };
  const straighten = (column: number): void => {
    x[column] = straightest(column, x, links, pulls, separation.lowest(column, x), separation.highest(column, x));
  };
  const order = separation.order.slice();
  for (let sweep = 0; sweep < BALANCING_SWEEPS; sweep++) order.reverse().forEach(giveWay);
  order.forEach(straighten);
  return x;
}

/** Where the pulls on a column cancel, to a whole pixel from where it is. */
function balance(column: number, x: Float64Array, links: ColumnLinks, pulls: Pulls): number {
  const { starts, members } = links.endsByColumn;
  const now = x[column];
  const away = pulls.homes[column] - now;
  let stiffness = pulls.ofHome[column] / (Math.abs(away) + SOFTNESS);
  let force = stiffness * away;
  for (let at = starts[column]; at < starts[column + 1]; at++) {
    const distance = straightAt(members[at], x, links) - now;
    const spring = pulls.ofLink[members[at] >> 1] / (Math.abs(distance) + SOFTNESS);
    stiffness += spring;
    force += spring * distance;
  }
  return now + Math.round(force / stiffness);
}

/** The place within limits that makes a link straight, preferring one that is heavy and near. */
function straightest(
  column: number,
  x: Float64Array,
  links: ColumnLinks,
  pulls: Pulls,
  lowest: number,
  highest: number,
): number {
  const { starts, members } = links.endsByColumn;
  let best = x[column];
  let most = 0;
  for (let at = starts[column]; at < starts[column + 1]; at++) {
    const place = straightAt(members[at], x, links);
    const move = Math.abs(place - x[column]);
    const merit = pulls.ofLink[members[at] >> 1] * (REACH - move) - pulls.ofHome[column] * move;
    if (place < lowest || place > highest || merit <= most) continue;
    best = place;
    most = merit;
  }
  return best;
}

/** Where an end's column would have to be for its link to be vertical. */
function straightAt(end: number, x: Float64Array, { column, offset }: ColumnLinks): number {
  return x[column[end ^ 1]] + offset[end ^ 1] - offset[end];
}
