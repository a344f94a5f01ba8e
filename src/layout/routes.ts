import type { Digraph } from './digraph.ts';
import type { Layout, Placement, Rectangle } from './graph.ts';

export type Routes = Pick<Layout, 'points' | 'routeStarts'>;

/** Points that differ by less than this in x or y are in line. */
const IN_LINE = 0.25;

/** Collects the edges' lines, one after another, without the points at which a line does not turn. */
export class RouteWriter {
  #points: Float64Array;
  #length = 0;
  #edge = 0;
  readonly #starts: Uint32Array;

  constructor(edgeCount: number) {
    this.#points = new Float64Array(12 * edgeCount + 8);
    this.#starts = new Uint32Array(edgeCount + 1);
  }

  add(x: number, y: number): void {
    if (this.#length === this.#points.length) {
      const grown = new Float64Array(2 * this.#length);
      grown.set(this.#points);
      this.#points = grown;
    }
    const points = this.#points;
    let at = this.#length;
    if (at - 2 * this.#starts[this.#edge] >= 4) {
      const vertical = Math.abs(points[at - 4] - x) < IN_LINE && Math.abs(points[at - 2] - x) < IN_LINE;
      if (vertical || (points[at - 3] === y && points[at - 1] === y)) at -= 2;
    }
    points[at] = x;
    points[at + 1] = y;
    this.#length = at + 2;
  }

  /** Adds the line of an edge of another drawing, shifted. */
  addRoute({ points, routeStarts }: Routes, edge: number, shiftX = 0, shiftY = 0): void {
    for (let at = routeStarts[edge]; at < routeStarts[edge + 1]; at++) {
      this.add(points[2 * at] + shiftX, points[2 * at + 1] + shiftY);
    }
  }

  endEdge(): void {
    this.#starts[++this.#edge] = this.#length / 2;
  }

  finish(): Routes {
    return { points: this.#points.slice(0, this.#length), routeStarts: this.#starts };
  }
}

/** The smallest rectangle around the boxes, the edges and any frames. */
export function boundsOf(
  { width, height }: Digraph,
  { x, y, points }: Placement,
  frames: readonly Rectangle[] = [],
): Rectangle {
  // Left, top, right and bottom.
  const sides = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity);
  const cover = (axis: number, start: number, length: number): void => {
    if (start < sides[axis]) sides[axis] = start;
    if (start + length > sides[axis + 2]) sides[axis + 2] = start + length;
  };
  for (let node = 0; node < x.length; node++) {
    cover(0, x[node], width[node]);
    cover(1, y[node], height[node]);
  }
  for (const frame of frames) {
    cover(0, frame.x, frame.width);
    cover(1, frame.y, frame.height);
  }
  for (let at = 0; at < points.length; at++) cover(at & 1, points[at], 0);
  const [left, top, right, bottom] = sides;
  return left > right
    ? { x: 0, y: 0, width: 0, height: 0 }
    : { x: left, y: top, width: right - left, height: bottom - top };
}
