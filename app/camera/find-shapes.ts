import type { Rectangle } from '../../src/layout/graph.ts';
import { BLOCK_TITLE_HEIGHT } from '../../src/render/scene/frames.ts';
import {
  isClosedGroup,
  isNode,
  overlaps,
  type SceneEdge,
  type Scene,
  type Shape,
} from '../../src/render/scene/scene.ts';
import { contains, middleOf, type Point } from './camera.ts';

/** Finds the shapes and edges of a scene, by position or by node. */

export function shapeAt({ shapes }: Scene, [x, y]: Point, slack: number): Shape | undefined {
  const around = (distance: number): Rectangle => ({
    x: x - distance,
    y: y - distance,
    width: 2 * distance,
    height: 2 * distance,
  });
  const takesClicks = (shape: Shape): boolean =>
    shape.kind === 'block'
      ? y <= shape.y + BLOCK_TITLE_HEIGHT
      : isNode(shape) ||
        isClosedGroup(shape) ||
        shape.kind === 'title' ||
        shape.kind === 'stub' ||
        shape.kind === 'range';
  const within = (area: Rectangle): Shape | undefined =>
    shapes.findLast((shape) => overlaps(shape, area) && takesClicks(shape));
  return within(around(0)) ?? within(around(slack));
}

/** The frames of the open groups around a shape or a place, from the outermost inwards. */
export function enclosuresAround({ shapes }: Scene, inner: Rectangle): Shape[] {
  return shapes.filter((shape) => shape.kind === 'enclosure' && shape !== inner && contains(shape, inner));
}

export function nodesWithin({ shapes }: Scene, area: Rectangle): string[] {
  return [...new Set(shapes.filter((shape) => isNode(shape) && overlaps(shape, area)).map(({ id }) => id))];
}

/** Every shape of these nodes or closed groups. A folded node may be a slot of many boxes. */
export function shapesOf({ shapes }: Scene, ids: ReadonlySet<string>): Shape[] {
  return ids.size === 0 ? [] : shapes.filter((shape) => ids.has(shape.id) && (isNode(shape) || isClosedGroup(shape)));
}

export function linksOf({ shapes, links }: Scene, ids: ReadonlySet<string>): SceneEdge[] {
  if (ids.size === 0) return [];
  const touched = new Uint8Array(shapes.length);
  shapes.forEach((shape, i) => (touched[i] = Number((isNode(shape) || isClosedGroup(shape)) && ids.has(shape.id))));
  return links.filter(({ from, to }) => touched[from] || touched[to] || touched[shapes[from].owner]);
}

export function nearest(shapes: readonly Shape[], [x, y]: Point): Shape | undefined {
  let best: Shape | undefined;
  let least = Infinity;
  for (const shape of shapes) {
    const [shapeX, shapeY] = middleOf(shape);
    const distance = (shapeX - x) ** 2 + (shapeY - y) ** 2;
    if (distance >= least) continue;
    best = shape;
    least = distance;
  }
  return best;
}

/** Whether it is a node's own box or row, or the box of a closed group. */
export function isBody({ kind }: Shape): boolean {
  return kind === 'node' || kind === 'row' || kind === 'group';
}

export function bodiesOf({ shapes }: Scene, ids: ReadonlySet<string>): Map<string, Shape> {
  if (ids.size === 0) return new Map();
  return new Map(shapes.filter((shape) => isBody(shape) && ids.has(shape.id)).map((shape) => [shape.id, shape]));
}
