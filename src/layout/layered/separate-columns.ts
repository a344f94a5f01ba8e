import { bucketBy, type Buckets } from '../buckets.ts';
import type { Wiring } from './wiring.ts';
import type { Columns } from './stack-columns.ts';

/** The room between two neighbours in a layer, by how many of them are boxes. */
const GAPS = [7, 11, 16];

/** The least distances between the axes of columns that are neighbours in some layer. */
export class Separation {
  readonly order: Int32Array;
  /** By pair of neighbours. */
  readonly #left: number[] = [];
  readonly #right: number[] = [];
  readonly #distance: number[] = [];
  readonly #byLeft: Buckets;
  readonly #byRight: Buckets;

  constructor(wiring: Wiring, columns: Columns, order: Int32Array) {
    const { columnOf, left, width } = columns;
    const { starts, members } = bucketBy(columnOf, columns.count);
    const rightmost = new Int32Array(wiring.layerCount).fill(-1);
    const latest = new Int32Array(columns.count).fill(-1);
    const separate = (before: number, piece: number): void => {
      const gap = GAPS[(width[before] > 0 ? 1 : 0) + (width[piece] > 0 ? 1 : 0)];
      // Each piece claims its column's axis, so that sorting columns by x gives their order back.
      const distance = Math.max(0, left[before] + width[before]) + gap - Math.min(0, left[piece]);
      const known = latest[columnOf[before]];
      if (known >= 0 && this.#right[known] === columnOf[piece]) {
        this.#distance[known] = Math.max(this.#distance[known], distance);
        return;
      }
      latest[columnOf[before]] = this.#left.push(columnOf[before]) - 1;
      this.#right.push(columnOf[piece]);
      this.#distance.push(distance);
    };
    const append = (piece: number): void => {
      for (let layer = wiring.top[piece], last = wiring.bottom[piece], before = -1; layer <= last; layer++) {
        if (rightmost[layer] !== before && (before = rightmost[layer]) >= 0) separate(before, piece);
        rightmost[layer] = piece;
      }
    };
    order.forEach((column) => {
      for (let at = starts[column]; at < starts[column + 1]; at++) append(members[at]);
    });
    this.order = order;
    this.#byLeft = bucketBy(new Int32Array(this.#left), columns.count);
    this.#byRight = bucketBy(new Int32Array(this.#right), columns.count);
  }

  get count(): number {
    return this.#left.length;
  }

  forEach(visit: (left: number, right: number, distance: number) => void): void {
    this.#left.forEach((left, at) => visit(left, this.#right[at], this.#distance[at]));
  }

  /** How far left a column can go while the others stay. */
  lowest(column: number, x: Float64Array): number {
    const { starts, members } = this.#byRight;
    let limit = -Infinity;
    for (let at = starts[column]; at < starts[column + 1]; at++) {
      limit = Math.max(limit, x[this.#left[members[at]]] + this.#distance[members[at]]);
    }
    return limit;
  }

  /** How far right a column can go while the others stay. */
  highest(column: number, x: Float64Array): number {
    const { starts, members } = this.#byLeft;
    let limit = Infinity;
    for (let at = starts[column]; at < starts[column + 1]; at++) {
      limit = Math.min(limit, x[this.#right[members[at]]] - this.#distance[members[at]]);
    }
    return limit;
  }

  /** Positions with one column at 0, and all others as near to it as they can be. */
  packAround(centre: number): Float64Array {
    const order = this.order;
    const x = new Float64Array(order.length).fill(Infinity);
    const middle = order.indexOf(centre);
    for (let at = middle; at >= 0; at--) x[order[at]] = Math.min(0, this.highest(order[at], x));
    for (let at = middle + 1; at < order.length; at++) x[order[at]] = Math.max(0, this.lowest(order[at], x));
    return x;
  }

  /** Positions near the wanted ones that keep all distances: the mean of pushing rightwards and pushing leftwards. */
  #spread(wanted: Float64Array): Float64Array {
    const [right, left] = this.#push(wanted);
    for (let column = 0; column < right.length; column++) right[column] = (right[column] + left[column]) / 2;
    return right;
  }

  /** Positions near the wanted ones. The columns that are not firm give way before any that is has to move. */
  spreadAround(wanted: Float64Array, isFirm: (column: number) => boolean): Float64Array {
    const firmOnly = (x: Float64Array): Float64Array => x.map((value, column) => (isFirm(column) ? value : NaN));
    const [lowest, highest] = this.#push(firmOnly(this.#spread(firmOnly(wanted))));
    return this.#spread(wanted.map((x, column) => Math.max(lowest[column], Math.min(highest[column], x))));
  }

  /** Makes room by moving columns only rightwards, and only leftwards. A column at NaN may be anywhere. */
  #push(wanted: Float64Array): [right: Float64Array, left: Float64Array] {
    const order = this.order;
    const right = wanted.slice();
    const left = wanted.slice();
    for (let at = 0; at < order.length; at++) {
      const rising = order[at];
      const falling = order[order.length - 1 - at];
      const lowest = this.lowest(rising, right);
      const highest = this.highest(falling, left);
      right[rising] = right[rising] > lowest ? right[rising] : lowest;
      left[falling] = left[falling] < highest ? left[falling] : highest;
    }
    return [right, left];
  }
}
