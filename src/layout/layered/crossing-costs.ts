import { bucketBy, type Buckets } from '../buckets.ts';
import { ABOVE, BELOW } from './wiring.ts';
import type { ColumnLinks } from './links.ts';
import { countBelow, sortStart } from './sorted-list.ts';
import type { Columns } from './stack-columns.ts';

/** Turns an offset within a column into a fraction of a rank. */
const PER_PIXEL = 2 ** -20;
/** A branch that crosses the run which it leaves counts as this many crossings of values. */
const CONTROL_CROSSING = 3;

/**
 * Finds how the number of crossings changes as one column moves through a row of columns from left to right.
 * There are three kinds: it passes through other buses, its buses cross other columns, and its links cross others.
 */
export class CrossingCosts {
  /** The columns in their order. It must hold all that reach the channels of the columns that are asked about. */
  row: Int32Array = new Int32Array(0);
  /** By column: its position in the row. */
  readonly rank: Int32Array;
  /** By rank: the change in crossings when the column goes from the left of that one to its right. */
  readonly steps: Float64Array;
  /** Roughly the number of elementary steps taken so far. */
  work = 0;

  readonly #columns: Columns;
  readonly #links: ColumnLinks;
  /** The ends on the upper side of channel `c` are in bucket `2 * c`, and those on its lower side in the next. */
  readonly #endsBySide: Buckets;
  /** By bus: its outermost columns. */
  readonly #leftmost: Int32Array;
  readonly #rightmost: Int32Array;
  readonly #targets: Float64Array;
  readonly #ports: Float64Array;
  readonly #events: Float64Array;
  readonly #channelsBefore: Int32Array;
  readonly #slopes: Int32Array;

  constructor(columns: Columns, links: ColumnLinks) {
    this.#columns = columns;
    this.#links = links;
    const sides = links.column.map((_, end) => sideBucket(links.channel[end >> 1], links.side[end]));
    this.#endsBySide = bucketBy(sides, 2 * links.channelStarts.length);
    this.rank = new Int32Array(columns.count);
    this.steps = new Float64Array(columns.count);
    this.#leftmost = new Int32Array(links.busStarts.length);
    this.#rightmost = new Int32Array(links.busStarts.length);
    this.#targets = new Float64Array(links.column.length);
    this.#ports = new Float64Array(links.column.length);
    this.#events = new Float64Array(2 * links.busStarts.length);
    this.#channelsBefore = new Int32Array(links.channelStarts.length + 1);
    this.#slopes = new Int32Array(links.channelStarts.length + 1);
  }

  /** Starts on the row of the columns that reach the channels from `first` to `last`. */
  setRow(row: Int32Array, first: number, last: number): void {
    const { channelStarts } = this.#links;
    this.row = row;
    for (let at = 0; at < row.length; at++) this.rank[row[at]] = at;
    for (let bus = channelStarts[first]; bus < channelStarts[last + 1]; bus++) this.#measureBus(bus);
  }

  move(column: number, to: number): void {
    const { row, rank } = this;
    const { endsByColumn, bus } = this.#links;
    const direction = Math.sign(to - rank[column]);
    this.work += Math.abs(to - rank[column]);
    for (let at = rank[column]; at !== to; at += direction) rank[(row[at] = row[at + direction])] = at;
    rank[(row[to] = column)] = to;
    for (let at = endsByColumn.starts[column], latest = -1; at < endsByColumn.starts[column + 1]; at++) {
      if (bus[endsByColumn.members[at] >> 1] !== latest)
        this.#measureBus((latest = bus[endsByColumn.members[at] >> 1]));
    }
  }

  /** Fills `steps` for the ranks from `first` to `last`. */
  measure(column: number, first: number, last: number): void {
    const { endsByColumn, channel } = this.#links;
    const { starts, members } = endsByColumn;
    this.steps.fill(0, first, last + 1);
    this.#passThroughBuses(column);
    this.#crossColumns(column, first, last);
    for (let start = starts[column], end = start; start < starts[column + 1]; start = end) {
      while (end < starts[column + 1] && channel[members[end] >> 1] === channel[members[start] >> 1]) end++;
      this.#crossLinks(column, start, end, ABOVE, first, last);
      this.#crossLinks(column, start, end, BELOW, first, last);
    }
    this.steps[this.rank[column]] = 0;
  }

  #measureBus(bus: number): void {
    const { column, busStarts } = this.#links;
    const rank = this.rank;
    let leftmost = column[2 * busStarts[bus]];
    let rightmost = leftmost;
    for (let link = busStarts[bus]; link < busStarts[bus + 1]; link++) {
      const other = column[2 * link + 1];
      if (rank[other] < rank[leftmost]) leftmost = other;
      else if (rank[other] > rank[rightmost]) rightmost = other;
    }
    this.#leftmost[bus] = leftmost;
    this.#rightmost[bus] = rightmost;
    this.work += 4 * (busStarts[bus + 1] - busStarts[bus]);
  }

  #passThroughBuses(moving: number): void {
    const { channelStarts, endsByColumn, bus: busOf, column, flank, isControl } = this.#links;
    const { steps, rank } = this;
    const leftmost = this.#leftmost;
    const rightmost = this.#rightmost;
    const first = channelStarts[this.#columns.top[moving] + 1];
    const end = channelStarts[this.#columns.bottom[moving] + 1];
    for (let bus = first; bus < end; bus++) {
      steps[rank[leftmost[bus]]]++;
      steps[rank[rightmost[bus]]]--;
    }
    this.work += 2 * (end - first);
    for (let at = endsByColumn.starts[moving], latest = -1; at < endsByColumn.starts[moving + 1]; at++) {
      const own = endsByColumn.members[at];
      // A link that comes from the wrong side crosses the wire within the column that it joins.
      steps[rank[column[own ^ 1]]] += (flank[own] - flank[own ^ 1]) * (isControl[own >> 1] ? CONTROL_CROSSING : 1);
      const bus = busOf[own >> 1];
      if (bus === latest || bus < first || bus >= end) continue;
      latest = bus;
      steps[rank[leftmost[bus]]]--;
      steps[rank[rightmost[bus]]]++;
    }
  }

  /**
   * Left of a bus's other pins, each column that is passed saves a crossing if it runs through that channel; right
   * of them, it costs one. `slopes` holds the running sums of that over the moving column's channels.
   */
  #crossColumns(moving: number, first: number, last: number): void {
    const { top, bottom } = this.#columns;
    const { row, steps } = this;
    const before = this.#channelsBefore;
    const slopes = this.#slopes;
    const events = this.#events;
    const eventCount = this.#listBusEnds(moving);
    const highest = top[moving];
    const lowest = bottom[moving] + 1;
    const channelCount = before[lowest + 1];
    const scale = slopes.length;
    for (let at = first, next = 0; at <= last;) {
      for (; next < eventCount && events[next] < (at + 1) * scale; next++) {
        for (let slot = (events[next] % scale) + 1; slot <= channelCount; slot++) slopes[slot]++;
      }
      const stop = next < eventCount ? Math.min(last + 1, Math.floor(events[next] / scale)) : last + 1;
      for (; at < stop; at++) {
        const from = Math.max(top[row[at]] + 1, highest);
        const to = Math.min(bottom[row[at]], lowest);
        if (from <= to) steps[at] += slopes[before[to + 1]] - slopes[before[from]];
      }
    }
    this.work += 3 * (last - first) + ((eventCount * channelCount) >> 2) + 20 * eventCount;
  }

  /** Sorts the ranks at which a slope rises into `events`, each with its channel's slot, and sets the first slopes. */
  #listBusEnds(moving: number): number {
    const { endsByColumn, bus: busOf, channel, busStarts, column } = this.#links;
    const rank = this.rank;
    const before = this.#channelsBefore;
    const slopes = this.#slopes;
    const events = this.#events;
    let count = 0;
    let slots = 0;
    let filled = this.#columns.top[moving];
    for (let at = endsByColumn.starts[moving], latest = -1; at < endsByColumn.starts[moving + 1]; at++) {
      const link = endsByColumn.members[at] >> 1;
      if (busOf[link] === latest) continue;
      latest = busOf[link];
      if (filled <= channel[link]) {
        while (filled <= channel[link]) before[filled++] = slots;
        slopes[slots + 1] = slopes[slots++];
      }
      slopes[slots]--;
      let low = rank[this.#leftmost[latest]];
      let high = rank[this.#rightmost[latest]];
      if (low === rank[moving] || high === rank[moving]) {
        low = this.row.length;
        high = -1;
        for (let end = 2 * busStarts[latest]; end < 2 * busStarts[latest + 1]; end++) {
          if (column[end] === moving) continue;
          low = Math.min(low, rank[column[end]]);
          high = Math.max(high, rank[column[end]]);
        }
      }
      events[count++] = low * slopes.length + slots - 1;
      events[count++] = (high + 1) * slopes.length + slots - 1;
    }
    while (filled <= this.#columns.bottom[moving] + 2) before[filled++] = slots;
    sortStart(events, count);
    return count;
  }

  /**
   * A channel's two sides make a circle, and links are its chords. When an end passes another, their links begin or
   * cease to cross, according to which of their far ends comes first around the circle.
   */
  #crossLinks(moving: number, start: number, end: number, onSide: number, first: number, last: number): void {
    const { endsByColumn, channel: channelOf, channelStarts, busStarts, column, side, offset } = this.#links;
    const { top, bottom } = this.#columns;
    const { steps, rank } = this;
    const targets = this.#targets;
    const ports = this.#ports;
    let count = 0;
    let portCount = 0;
    for (let at = start; at < end; at++) {
      const own = endsByColumn.members[at];
      if (side[own] !== onSide) continue;
      targets[count++] = this.#around(own ^ 1, onSide);
      if (side[own ^ 1] !== onSide) ports[portCount++] = offset[own];
    }
    if (count === 0) return;
    sortStart(targets, count);
    if (portCount < count) sortStart(ports, portCount);

    const channel = channelOf[endsByColumn.members[start] >> 1];
    const passes = top[moving] < channel && channel <= bottom[moving];
    const firstEnd = 2 * busStarts[channelStarts[channel]];
    const lastEnd = 2 * busStarts[channelStarts[channel + 1]];
    const allOpposite = targets[0] > this.row.length;
    const { starts, members } = this.#endsBySide;
    const bucket = sideBucket(channel, onSide);
    for (let at = starts[bucket]; at < starts[bucket + 1]; at++) {
      const near = members[at];
      const other = column[near];
      if (rank[other] < first || rank[other] > last || other === moving) continue;
      if (column[near ^ 1] === moving && side[near ^ 1] === onSide) {
        // A link that turns back into the moving column encloses the ports on one side of its own.
        steps[rank[other]] += 2 * countBelow(ports, portCount, offset[near ^ 1]) - portCount;
        continue;
      }
      // Branches of trunks that both run on can take their tracks in either order.
      const weight =
        onSide === BELOW ? 1 : 1 - (passes ? 0.5 : 0) - (top[other] < channel && channel <= bottom[other] ? 0.5 : 0);
      if (weight === 0) continue;
      const from = rank[other] + offset[near] * PER_PIXEL;
      const to = this.#around(near ^ 1, onSide);
      const between = countBelow(targets, count, to) - (allOpposite ? 0 : countBelow(targets, count, from));
      steps[rank[other]] += weight * (count - 2 * (to < from ? between + count : between));
    }
    this.work += 5 * (lastEnd - firstEnd) + 20 * count;
  }

  /** How far an end lies around the circle, going right along one side and back along the other. */
  #around(end: number, fromSide: number): number {
    const { column, offset, side } = this.#links;
    const along = this.rank[column[end]] + offset[end] * PER_PIXEL;
    return side[end] === fromSide ? along : 2 * this.row.length + 1 - along;
  }
}

function sideBucket(channel: number, side: number): number {
  return 2 * channel + (side === BELOW ? 1 : 0);
}
