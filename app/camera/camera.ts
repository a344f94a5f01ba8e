import type { Rectangle } from '../../src/layout/graph.ts';
import { enclose } from '../../src/render/scene/scene.ts';

/** A point of the scene is on screen at `k` times its place, plus (x, y). */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly k: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A canvas that shows a scene. Its size is in CSS pixels, with `density` device pixels to each. */
export interface CanvasView extends Size {
  readonly camera: Camera;
  readonly density: number;
}

export type Point = readonly [x: number, y: number];

export const CLOSEST = 4;
export const FURTHEST = 0.0005;
/** At this scale text can be read with ease. */
export const READABLE = 0.8;

export function middleOf({ x, y, width, height }: Rectangle): Point {
  return [x + width / 2, y + height / 2];
}

export function moved(area: Rectangle, [right, down]: Point): Rectangle {
  return { ...area, x: area.x + right, y: area.y + down };
}

export function toScene({ x, y, k }: Camera, [screenX, screenY]: Point): Point {
  return [(screenX - x) / k, (screenY - y) / k];
}

export function visibleArea(camera: Camera, { width, height }: Size): Rectangle {
  const [x, y] = toScene(camera, [0, 0]);
  return { x, y, width: width / camera.k, height: height / camera.k };
}

export function centredOn([x, y]: Point, k: number, { width, height }: Size): Camera {
  return { x: width / 2 - x * k, y: height / 2 - y * k, k };
}

export function fitted(area: Rectangle, size: Size, closest = 1.25): Camera {
  return centredOn(
    middleOf(area),
    Math.min(closest, (0.97 * size.width) / area.width, (0.97 * size.height) / area.height),
    size,
  );
}

/** The nearest camera that shows no more empty space around an area than it must. */
export function within(bounds: Rectangle, { x, y, k }: Camera, size: Size): Camera {
  const clamp = (offset: number, start: number, length: number, room: number): number =>
    length * k <= room
      ? (room - length * k) / 2 - start * k
      : Math.min(-start * k, Math.max(room - (start + length) * k, offset));
  return { x: clamp(x, bounds.x, bounds.width, size.width), y: clamp(y, bounds.y, bounds.height, size.height), k };
}

export function contains(outer: Rectangle, { x, y, width, height }: Rectangle): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

/** The camera that shows an area readably if it can; the same one if it already does. */
export function showing(area: Rectangle, camera: Camera, size: Size): Camera {
  if (camera.k >= 0.6 && contains(visibleArea(camera, size), enclose([area], 24 / camera.k))) return camera;
  return fitted(enclose([area], 40), size, Math.max(camera.k, READABLE));
}

/** Closer or further by a factor, about the middle of the view. */
export function zoomed(camera: Camera, factor: number, size: Size): Camera {
  const k = Math.min(CLOSEST, Math.max(FURTHEST, camera.k * factor));
  return centredOn(middleOf(visibleArea(camera, size)), k, size);
}

/** The camera for a scene that is to appear moved by an offset. */
export function shifted({ x, y, k }: Camera, [right, down]: Point, sign = 1): Camera {
  return { x: x + sign * right * k, y: y + sign * down * k, k };
}

export function between(from: Camera, to: Camera, share: number): Camera {
  const blend = (name: keyof Camera): number => from[name] + (to[name] - from[name]) * share;
  return { x: blend('x'), y: blend('y'), k: blend('k') };
}
