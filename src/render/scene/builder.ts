import type { Layout, Rectangle } from '../../layout/graph.ts';
import { enclose, type SceneEdge, type Scene, type Shape, type ShapeKind, type Style } from './scene.ts';

const MARGIN = 12;

interface ShapeContent {
  readonly id: string;
  readonly style: Style;
  readonly text?: string;
  readonly details?: string;
  readonly owner?: number;
  readonly frame?: number;
  readonly members?: readonly string[];
}

/** The (x, y) pairs of one edge of a layout; none if it is cut. */
export function routeOf({ points, routeStarts }: Layout, edge: number): number[] {
  const first = 2 * routeStarts[edge];
  const route = new Array<number>(2 * routeStarts[edge + 1] - first);
  for (let at = 0; at < route.length; at++) route[at] = points[first + at];
  return route;
}

/** Collects shapes and links, keeping each style once and noting the segments that trunks share. */
export class SceneBuilder {
  readonly shapes: Shape[] = [];
  readonly #links: SceneEdge[] = [];
  readonly #styles: Style[] = [];
  readonly #stylesByPaint = new Map<Style['paint'], Map<string | undefined, number>>();
  #points = new Float64Array(1024);
  #coordinateCount = 0;

  /** Returns the shape's position. */
  shape(kind: ShapeKind, { x, y, width, height }: Rectangle, content: ShapeContent): number {
    const position = this.shapes.length;
    const { id, text = '', details = '', owner = position, frame, members } = content;
    this.shapes.push({
      kind,
      x,
      y,
      width,
      height,
      id,
      text,
      details,
      style: this.#style(content.style),
      owner,
      frame,
      members,
    });
    return position;
  }

  link(from: number, to: number, index: number, style: Style, route: readonly number[], cut = false): void {
    const first = this.#coordinateCount;
    this.#coordinateCount += route.length;
    if (this.#coordinateCount > this.#points.length) {
      const grown = new Float64Array(2 * this.#coordinateCount);
      grown.set(this.#points);
      this.#points = grown;
    }
    for (let at = 0; at < route.length; at++) this.#points[first + at] = route[at];
    this.#links.push({
      from,
      to,
      index,
      style: this.#style(style),
      start: first >> 1,
      end: this.#coordinateCount >> 1,
      cut: Number(cut),
    });
  }

  finish(layout: Layout): Scene {
    const points = this.#points.slice(0, this.#coordinateCount);
    const bounds = enclose([enclose(this.shapes), layout.bounds], MARGIN);
    return {
      bounds,
      styles: this.#styles,
      shapes: this.shapes,
      links: this.#links,
      points,
      shared: sharedSegments(this.#links, points),
    };
  }

  #style(style: Style): number {
    const { paint, faint, changes, warning, line } = style;
    // Nearly every shape and link has a plain style, whose key needs no new string.
    const key = faint || changes || warning ? `${faint} ${changes} ${warning} ${line}` : line;
    let byKey = this.#stylesByPaint.get(paint);
    if (!byKey) this.#stylesByPaint.set(paint, (byKey = new Map()));
    let position = byKey.get(key);
    if (position === undefined) byKey.set(key, (position = this.#styles.push(style) - 1));
    return position;
  }
}

function sharedSegments(links: readonly SceneEdge[], points: Float64Array): Uint8Array {
  const shared = new Uint8Array(points.length / 2);
  // Direct-mapped: a collision only means that a segment is painted twice.
  const size = 2 ** Math.ceil(Math.log2(2 * shared.length + 2));
  const seenAt = new Int32Array(size);
  const seenStyle = new Int32Array(size);
  for (const { start, end, style } of links) {
    for (let point = start + 1; point < end; point++) {
      let hash = style;
      for (let i = -2; i < 2; i++) hash = Math.imul(hash ^ points[2 * point + i], 0x9e3779b1) >>> 3;
      const slot = hash & (size - 1);
      let same = seenAt[slot] > 0 && seenStyle[slot] === style;
      for (let i = -2; same && i < 2; i++) same = points[2 * point + i] === points[2 * seenAt[slot] + i];
      shared[point] = Number(same);
      seenAt[slot] = point;
      seenStyle[slot] = style;
    }
  }
  return shared;
}
