import type { Rectangle } from '../../src/layout/graph.ts';
import type { Offset } from '../../src/render/scene/displace.ts';
import { enclose, isClosedGroup, isNode, overlaps, type Scene, type Shape } from '../../src/render/scene/scene.ts';
import {
  centredOn,
  contains,
  fitted,
  middleOf,
  READABLE,
  shifted,
  visibleArea,
  within,
  type Camera,
  type Point,
  type Size,
} from './camera.ts';
import { bodiesOf, isBody, nearest, shapesOf } from './find-shapes.ts';

/** Chooses the camera for a new scene, so that the user keeps their place. */

/** Below this scale the whole of a graph is no better a start than a readable part of it. */
const SMALLEST_FIT = 0.58;
/** The camera moves out as far as this to show a group that has opened. */
const SMALLEST_OPENED = 0.7;

export function readableFit(bounds: Rectangle, size: Size): Camera | undefined {
  const whole = fitted(bounds, size);
  return whole.k >= SMALLEST_FIT ? whole : undefined;
}

/** Shows all of an area if that can be read, and else as much as can be read, from its top left corner. */
export function readableFromCorner(bounds: Rectangle, size: Size): Camera {
  const k = SMALLEST_FIT;
  return readableFit(bounds, size) ?? within(bounds, { x: -bounds.x * k, y: -bounds.y * k, k }, size);
}

/** The first camera for a scene. It shows all of it if that can be read, else its selection, its changes or its start. */
export function initialCamera(scene: Scene, selected: readonly string[], size: Size): Camera {
  const whole = readableFit(scene.bounds, size);
  if (whole) return whole;
  const nodes = scene.shapes.filter((shape) => isNode(shape) || shape.kind === 'group');
  const selection = shapesOf(scene, new Set(selected));
  const allSelected = selection.length > 1 ? fitted(enclose(selection, 24), size, READABLE) : undefined;
  if (allSelected && allSelected.k >= SMALLEST_FIT) return within(scene.bounds, allSelected, size);
  const chosen = selection[0] ?? mostCentral(changedShapes(scene));
  if (chosen) return within(scene.bounds, centredOn(middleOf(chosen), READABLE, size), size);
  const control = nodes.filter((shape) => isControlShape(scene, shape));
  const top = (control.length > 0 ? control : nodes).reduce<Shape | undefined>(
    (best, shape) => (best && best.y <= shape.y ? best : shape),
    undefined,
  );
  return top
    ? within(scene.bounds, centredOn([middleOf(top)[0], scene.bounds.y], READABLE, size), size)
    : fitted(scene.bounds, size);
}

export function mostCentral(shapes: readonly Shape[]): Shape | undefined {
  const median = (of: (shape: Shape) => number): number => shapes.map(of).sort((a, b) => a - b)[shapes.length >> 1];
  return nearest(shapes, [median(({ x }) => x), median(({ y }) => y)]);
}

export interface SceneWithSelection {
  readonly scene: Scene;
  readonly selected: readonly string[];
}

/** The camera that holds the selected node still, or else the node that was in the middle of the view. */
function holdStill(before: SceneWithSelection, after: SceneWithSelection, camera: Camera, size: Size): Camera {
  const view = visibleArea(camera, size);
  const centre = middleOf(view);
  let old = nearest(shapesOf(before.scene, new Set(before.selected.slice(-1))), centre);
  let next = old && nearest(shapesOf(after.scene, new Set(after.selected.slice(-1))), middleOf(old));
  if (!old || !next) {
    const inView = before.scene.shapes.filter((shape) => isBody(shape) && overlaps(shape, view));
    const bodies = bodiesOf(after.scene, new Set(inView.map(({ id }) => id)));
    old = nearest(
      inView.filter(({ id }) => bodies.has(id)),
      centre,
    );
    next = old && bodies.get(old.id);
  }
  const isEmpty = (scene: Scene, part: Rectangle): boolean => !scene.shapes.some((shape) => overlaps(shape, part));
  if (!old || !next)
    return isEmpty(after.scene, view) && !isEmpty(before.scene, view)
      ? initialCamera(after.scene, after.selected, size)
      : camera;
  const [oldX, oldY] = middleOf(old);
  const [nextX, nextY] = middleOf(next);
  return shifted(camera, [oldX - nextX, oldY - nextY]);
}

/** The camera after a group has opened or closed. Its corner stays where it was, unless all then fits in view. */
export function cameraHoldingGroup(
  before: Scene,
  after: Scene,
  key: string,
  camera: Camera,
  size: Size,
): Camera | undefined {
  const find = ({ shapes }: Scene): Shape | undefined =>
    shapes.find((shape) => shape.id === key && (isClosedGroup(shape) || shape.kind === 'enclosure'));
  const old = find(before);
  const next = find(after);
  if (!old || !next) return undefined;
  const held = shifted(camera, [old.x - next.x, old.y - next.y]);
  const whole = readableFit(after.bounds, size);
  const area = visibleArea(held, size);
  if (contains(area, after.bounds)) return held;
  if (whole && whole.k >= Math.min(camera.k, READABLE)) return whole;
  if (contains(area, next)) return held;
  // What has just opened is brought into view, or the top of it if it is too large to be read as a whole.
  const k = Math.max(Math.min(camera.k, fitted(next, size).k), Math.min(camera.k, SMALLEST_OPENED));
  const { width, height } = visibleArea({ x: 0, y: 0, k }, size);
  const first = after.shapes.filter((shape) => isBody(shape) && contains(next, shape) && isControlShape(after, shape));
  const entry =
    first.reduce<Shape | undefined>((top, shape) => (top && top.y <= shape.y ? top : shape), undefined) ?? next;
  const clamp = (start: number, from: number, length: number, room: number): number =>
    Math.max(from + Math.min(length, room) - room + 8, Math.min(start, from - 8));
  const x =
    next.width <= width
      ? clamp(area.x, next.x, next.width + 16, width)
      : Math.max(next.x, Math.min(middleOf(entry)[0] - width / 2, next.x + next.width - width));
  const y = next.height <= height ? clamp(area.y, next.y, next.height + 16, height) : next.y - height / 8;
  return { x: -x * k, y: -y * k, k };
}

function isControlShape({ styles }: Scene, { kind, style }: Shape): boolean {
  return kind === 'group' || styles[style].paint === 'control' || styles[style].paint === 'mixed';
}

/** For each shape of `after`, how far from its new place it was before. */
export function originsOf(before: Scene, after: Scene): (Offset | undefined)[] {
  const keyOf = ({ kind, id }: Shape): string => `${kind} ${id}`;
  const old = new Map(before.shapes.map((shape) => [keyOf(shape), shape]));
  return after.shapes.map((shape, i) => {
    const origin = shape.owner === i ? old.get(keyOf(shape)) : undefined;
    if (!origin) return undefined;
    const [oldX, oldY] = middleOf(origin);
    const [x, y] = middleOf(shape);
    return Math.hypot(oldX - x, oldY - y) < 0.5 ? undefined : [oldX - x, oldY - y];
  });
}

/** The camera for the scene that comes after another of the same compilation.  */
export function nextCamera(
  before: SceneWithSelection,
  after: SceneWithSelection,
  camera: Camera,
  size: Size,
  isNewLayout: boolean,
): Camera {
  const { scene, selected } = after;
  const whole = readableFit(scene.bounds, size);
  if (isNewLayout && (whole || selected.length === 0)) return initialCamera(scene, selected, size);
  const held = holdStill(before, after, camera, size);
  const area = visibleArea(held, size);
  const chosen = shapesOf(scene, new Set(selected));
  if (chosen.length > 0) {
    // A selection that the user has scrolled away from stays where it is.
    const isNew = isNewLayout || shapesOf(before.scene, new Set(before.selected)).length === 0;
    return isNew && !chosen.some((shape) => overlaps(shape, area))
      ? centredOn(middleOf(chosen[0]), held.k, size)
      : held;
  }
  if (whole && contains(visibleArea(camera, size), before.scene.bounds) && !contains(area, scene.bounds)) return whole;
  const changed = changedShapes(scene);
  const change = changed.some((shape) => contains(area, shape)) ? undefined : mostCentral(changed);
  return change ? centredOn(middleOf(change), held.k, size) : held;
}

/** The nodes that were added or removed, or failing those, the ones that differ otherwise. */
export function changedShapes({ shapes, styles }: Scene): Shape[] {
  if (!styles.some(({ changes }) => changes?.length)) return [];
  const changed = shapes.filter(
    (shape) => (isNode(shape) || isClosedGroup(shape)) && styles[shape.style].changes?.length,
  );
  const cameOrWent = changed.filter(
    (shape) => isBody(shape) && ['added', 'removed'].includes(styles[shape.style].changes?.[0] ?? ''),
  );
  return cameOrWent.length > 0 ? cameOrWent : changed;
}

/** How far the earlier of two scenes must move for the node that both have nearest a point of one to coincide. */
export function alignment(scenes: readonly Scene[], side: number, point: Point): Offset {
  if (scenes.length < 2) return [0, 0];
  const own = scenes[side].shapes.filter(isBody);
  const others = bodiesOf(scenes[1 - side], new Set(own.map(({ id }) => id)));
  const anchor = nearest(
    own.filter(({ id }) => others.has(id)),
    point,
  );
  const twin = anchor && others.get(anchor.id);
  if (!anchor || !twin) return [0, 0];
  // The text of a group differs in length between the two phases, and starts at its corner.
  const pointOf = (shape: Shape): Point => (shape.kind === 'group' ? [shape.x, shape.y] : middleOf(shape));
  const [[earlierX, earlierY], [x, y]] = (side === 0 ? [anchor, twin] : [twin, anchor]).map(pointOf);
  return [x - earlierX, y - earlierY];
}
