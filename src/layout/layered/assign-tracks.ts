import { bucketBy, sortedBy } from '../buckets.ts';
import { Skyline } from './skyline.ts';
import { ABOVE, BELOW, type Wiring } from './wiring.ts';

/** A bus that is narrower than this is a straight line down, and needs no track. */
const STRAIGHT = 0.25;
/** Two buses on one track stay this many pixels apart. */
const CLEARANCE = 8;
/** Vertical lines that are closer than this look like one, which is worse than several crossings. */
const TOUCHING = 1.5;
const TOUCHING_COST = 8;
/** How many other buses one may pass on its way to a better track. */
const REACH = 24;
/** A distance that is greater than the width of any drawing. */
const FAR = 2 ** 32;

export interface Tracks {
  /** By bus: its track, counted from the top of its channel. */
  readonly trackOf: Int32Array;
  /** By channel. */
  readonly counts: Int32Array;
}

/** Gives the buses of each channel horizontal tracks, such that few of them cross each other's pins. */
export function assignTracks(wiring: Wiring, pieceX: Float64Array): Tracks {
  const spans = new Spans(wiring, pieceX);
  const order = sortedBy(spans.firstPlace);
  const channels = order.map((bus) => (spans.isStraight(bus) ? -1 : wiring.channel[bus]));
  const { starts, members } = bucketBy(channels, wiring.layerCount + 1);
  const buses = members.map((at) => order[at]);

  const trackOf = new Int32Array(order.length);
  const skyline = new Skyline(buses.length);
  const counts = starts.subarray(1).map((end, channel) => {
    const row = buses.subarray(starts[channel], end);
    if (improveOrder(row, spans, -1)) improveOrder(row, spans, 1);
    return stack(row, spans, skyline, trackOf);
  });
  return { trackOf, counts };
}

/** Where each bus and its pins lie. */
class Spans {
  readonly left: Float64Array;
  readonly right: Float64Array;
  /** A first order, which nests turns and makes staircases of the buses that run the same way. */
  readonly firstPlace: Float64Array;
  readonly #pinX: Float64Array;
  readonly #wiring: Wiring;

  constructor(wiring: Wiring, pieceX: Float64Array) {
    const count = wiring.channel.length;
    this.left = new Float64Array(count);
    this.right = new Float64Array(count);
    this.firstPlace = new Float64Array(count);
    this.#pinX = new Float64Array(wiring.pinPiece.length);
    this.#wiring = wiring;
    wiring.channel.forEach((_, bus) => this.#measure(bus, pieceX));
  }

  isStraight(bus: number): boolean {
    return this.right[bus] - this.left[bus] < STRAIGHT;
  }

  /** The crossings of two buses, when the first takes the higher track. */
  costAbove(upper: number, lower: number): number {
    const { pinStarts, pinSides } = this.#wiring;
    const { left, right } = this;
    const pinX = this.#pinX;
    let cost = 0;
    for (let pin = pinStarts[upper]; pin < pinStarts[upper + 1]; pin++) {
      if (pinSides[pin] === BELOW && pinX[pin] >= left[lower] && pinX[pin] <= right[lower]) cost++;
    }
    for (let pin = pinStarts[lower]; pin < pinStarts[lower + 1]; pin++) {
      if (pinSides[pin] !== ABOVE) continue;
      if (pinX[pin] >= left[upper] && pinX[pin] <= right[upper]) cost++;
      for (let other = pinStarts[upper]; other < pinStarts[upper + 1]; other++) {
        if (pinSides[other] === BELOW && Math.abs(pinX[pin] - pinX[other]) < TOUCHING) cost += TOUCHING_COST;
      }
    }
    return cost;
  }

  #measure(bus: number, pieceX: Float64Array): void {
    const { pinStarts, pinPiece, pinOffset, pinSides } = this.#wiring;
    let left = Infinity;
    let right = -Infinity;
    let descends = false;
    for (let pin = pinStarts[bus]; pin < pinStarts[bus + 1]; pin++) {
      const x = (this.#pinX[pin] = pieceX[pinPiece[pin]] + pinOffset[pin]);
      left = Math.min(left, x);
      right = Math.max(right, x);
      descends ||= pinSides[pin] === BELOW;
    }
    const feed = this.#pinX[pinStarts[bus]];
    const stair = right - feed > feed - left ? FAR - right : 2 * FAR + left;
    const turn = descends ? 3 * FAR + left - right : right - left;
    this.firstPlace[bus] = descends && pinSides[pinStarts[bus]] !== BELOW ? stair : turn;
    this.left[bus] = left;
    this.right[bus] = right;
  }
}

/** Moves each bus up (-1) or down (1) to where it crosses least. Tells whether any has moved. */
function improveOrder(row: Int32Array, spans: Spans, direction: number): boolean {
  const { left, right } = spans;
  let moved = false;
  for (let step = 1; step < row.length; step++) {
    const from = direction < 0 ? step : row.length - 1 - step;
    const bus = row[from];
    let best = from;
    for (let passed = 1, change = 0, least = 0; passed <= Math.min(step, REACH); passed++) {
      const other = row[from + direction * passed];
      if (left[other] > right[bus] + TOUCHING || left[bus] > right[other] + TOUCHING) continue;
      const above = spans.costAbove(bus, other);
      const below = spans.costAbove(other, bus);
      change += direction < 0 ? above - below : below - above;
      if (change >= least) continue;
      least = change;
      best = from + direction * passed;
    }
    for (let at = from; at !== best; at += direction) row[at] = row[at + direction];
    row[best] = bus;
    moved ||= best !== from;
  }
  return moved;
}

/** Puts each bus on the highest track that is below all earlier ones which it overlaps. Returns the tracks used. */
function stack(row: Int32Array, { left, right }: Spans, skyline: Skyline, trackOf: Int32Array): number {
  if (row.length < 2) return row.length;
  skyline.clear(row, left);
  let count = 0;
  for (let at = 0; at < row.length; at++) {
    const bus = row[at];
    trackOf[bus] = skyline.stack(left[bus], right[bus] + CLEARANCE);
    count = Math.max(count, trackOf[bus] + 1);
  }
  return count;
}
