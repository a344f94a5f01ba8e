/** Scores a drawing by its geometry alone, with the definitions under which IGV's figures were taken. */
import type { Rectangle } from '../src/layout/graph.ts';

/** What `render -o x.json` writes, as far as it is scored. */
export interface Scored {
  readonly nodes: readonly (Rectangle & { readonly id: string })[];
  readonly edges: readonly { readonly from: string; readonly to: string; readonly points: readonly number[][] }[];
}

export interface Readability {
  /** Points at which the wires of two sources meet. A trunk counts once, however many edges run along it. */
  readonly crossings: number;
  readonly areaPerNodeArea: number;
  /** Pairs of boxes. */
  readonly overlappingNodes: number;
  /** Pairs of a source and a box that is no end of the edge which enters it. */
  readonly edgesThroughNodes: number;
  /** Pairs of sources of which one hides a stretch of the other. */
  readonly overlappingEdges: number;
  /** Edges without a line, other than self-loops. */
  readonly undrawnEdges: number;
}

type Range = readonly [low: number, high: number];

interface Extent {
  readonly across: Range;
  readonly down: Range;
}

interface Box extends Extent {
  readonly id: string;
}

/** A straight piece of the wire from one source. */
interface Stroke extends Extent {
  readonly source: string;
  readonly users: Set<string>;
  readonly start: readonly number[];
  readonly step: readonly number[];
}

/** Things may touch a box's outline. */
const OUTLINE = 1;
const SHORTEST_HIDDEN = 4;
const SAME_LINE = 0.5;

export function readability(drawing: Scored): Readability {
  const boxes = drawing.nodes.map(({ id, x, y, width, height }): Box => {
    return { id, across: [x + OUTLINE, x + width - OUTLINE], down: [y + OUTLINE, y + height - OUTLINE] };
  });
  const parts = [...boxes, ...strokesOf(drawing)];
  const crossings = new Set<string>();
  const hidden = new Set<string>();
  const pierced = new Set<string>();
  let overlappingNodes = 0;
  const compareStrokes = (one: Stroke, other: Stroke): void => {
    if (one.source === other.source) return;
    const pair = one.source < other.source ? `${one.source}|${other.source}` : `${other.source}|${one.source}`;
    // Which stroke the point is measured along decides how it rounds at half a pixel.
    const point = one.across[0] <= other.across[0] ? intersection(one, other) : intersection(other, one);
    if (point) crossings.add(`${pair}|${point.map(Math.round)}`);
    else if (hides(one, other)) hidden.add(pair);
  };
  const compareWithBox = (stroke: Stroke, box: Box): void => {
    const isEnd = stroke.source === box.id || stroke.users.has(box.id);
    if (!isEnd && pierces(stroke, box)) pierced.add(`${stroke.source}|${box.id}`);
  };
  forTouching(parts, (one, other) => {
    if ('source' in one && 'source' in other) compareStrokes(one, other);
    else if ('source' in one) compareWithBox(one, other as Box);
    else if ('source' in other) compareWithBox(other, one);
    else overlappingNodes++;
  });
  const area = lengthOf(parts.map(({ across }) => across)) * lengthOf(parts.map(({ down }) => down));
  return {
    crossings: crossings.size,
    areaPerNodeArea: area / drawing.nodes.reduce((sum, { width, height }) => sum + width * height, 0),
    overlappingNodes,
    edgesThroughNodes: pierced.size,
    overlappingEdges: hidden.size,
    undrawnEdges: drawing.edges.filter(({ from, to, points }) => from !== to && points.length < 2).length,
  };
}

/** How far the nodes that both drawings hold have moved on average, apart from a shift of the whole. */
export function meanMove(before: Scored, after: Scored): number {
  const former = new Map(before.nodes.map((node) => [node.id, node]));
  const moves = after.nodes.flatMap(({ id, x, y }) => {
    const old = former.get(id);
    return old ? [[x - old.x, y - old.y]] : [];
  });
  const [shiftX, shiftY] = [0, 1].map(
    (axis) => Float64Array.from(moves, (move) => move[axis]).sort()[moves.length >> 1],
  );
  return moves.reduce((sum, [x, y]) => sum + Math.hypot(x - shiftX, y - shiftY), 0) / moves.length;
}

function strokesOf({ edges }: Scored): Iterable<Stroke> {
  const strokes = new Map<string, Stroke>();
  const between = (a: number, b: number): Range => (a < b ? [a, b] : [b, a]);
  for (const { from: source, to, points } of edges) {
    points.slice(1).forEach((end, before) => {
      const start = points[before];
      const step = [end[0] - start[0], end[1] - start[1]];
      if (step[0] === 0 && step[1] === 0) return;
      const key = `${source}|${start}|${end}`;
      const across = between(start[0], end[0]);
      const down = between(start[1], end[1]);
      const stroke = strokes.get(key) ?? { source, users: new Set(), start, step, across, down };
      stroke.users.add(to);
      strokes.set(key, stroke);
    });
  }
  return strokes.values();
}

/** Sweeps downwards, and visits each two parts whose extents touch. */
function forTouching<Part extends Extent>(parts: readonly Part[], visit: (one: Part, other: Part) => void): void {
  let open: Part[] = [];
  let level = -Infinity;
  for (const part of [...parts].sort((a, b) => a.down[0] - b.down[0])) {
    if (part.down[0] > level) open = open.filter(({ down }) => down[1] >= part.down[0]);
    level = part.down[0];
    for (const other of open) if (shared(part.across, other.across) >= 0) visit(other, part);
    open.push(part);
  }
}

function shared(one: Range, other: Range): number {
  return Math.min(one[1], other[1]) - Math.max(one[0], other[0]);
}

function lengthOf(ranges: readonly Range[]): number {
  const low = ranges.reduce((least, range) => Math.min(least, range[0]), Infinity);
  return Math.round(ranges.reduce((most, range) => Math.max(most, range[1]), -Infinity) - low);
}

const cross = (a: readonly number[], b: readonly number[]): number => a[0] * b[1] - a[1] * b[0];
const apart = (one: Stroke, other: Stroke): number[] => [other.start[0] - one.start[0], other.start[1] - one.start[1]];
const areParallel = (one: Stroke, other: Stroke): boolean => Math.abs(cross(one.step, other.step)) < 1e-9;

function intersection(one: Stroke, other: Stroke): number[] | undefined {
  if (areParallel(one, other)) return undefined;
  const shares = [other, one].map(({ step }) => cross(apart(one, other), step) / cross(one.step, other.step));
  if (shares.some((share) => share < 0 || share > 1)) return undefined;
  return one.start.map((start, axis) => start + shares[0] * one.step[axis]);
}

function hides(one: Stroke, other: Stroke): boolean {
  const distance = Math.abs(cross(apart(one, other), one.step)) / Math.hypot(one.step[0], one.step[1]);
  const stretch = Math.hypot(shared(one.across, other.across), shared(one.down, other.down));
  return areParallel(one, other) && distance < SAME_LINE && stretch >= SHORTEST_HIDDEN;
}

/** Whether some share of a stroke whose extent touches a box lies within the box on both axes. */
function pierces({ start, step }: Stroke, box: Box): boolean {
  const within = [box.across, box.down].flatMap((range, axis) =>
    step[axis] === 0 ? [] : [range.map((side) => (side - start[axis]) / step[axis]).sort((a, b) => a - b)],
  );
  return Math.max(0, ...within.map(([enters]) => enters)) < Math.min(1, ...within.map(([, leaves]) => leaves));
}
