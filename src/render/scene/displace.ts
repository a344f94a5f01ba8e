import { enclose, type Scene } from './scene.ts';

export type Offset = readonly [x: number, y: number];

/** How far each node's box is moved, by its id. */
export type Moves = readonly (readonly [id: string, ...Offset])[];

export function movedBy(moves: Moves, ids: readonly string[], [right, down]: Offset): Moves {
  const byId = new Map(moves.map(([id, x, y]) => [id, [x, y]]));
  for (const id of ids) {
    const [x, y] = byId.get(id) ?? [0, 0];
    byId.set(id, [Math.round(x + right), Math.round(y + down)]);
  }
  return [...byId].map(([id, [x, y]]) => [id, x, y]);
}

/** The scene with some boxes moved by hand. Their edges keep their routes, and stretch at the ends. */
export function displace(scene: Scene, moves: Moves): Scene {
  if (moves.length === 0) return scene;
  const byId = new Map(moves.map(([id, x, y]) => [id, [x, y] as const]));
  const moved = shift(
    scene,
    (owner) => (scene.shapes[owner].kind === 'node' ? byId.get(scene.shapes[owner].id) : undefined),
    false,
  );
  return { ...moved, bounds: enclose([scene.bounds, enclose(moved.shapes, 12)]) };
}

/** Moves each shape by the offset of its owner. With `blend`, all of an edge's route follows its two ends. */
export function shift(scene: Scene, offsetOf: (owner: number) => Offset | undefined, blend: boolean): Scene {
  const offsets = scene.shapes.map(({ owner }) => offsetOf(owner));
  const shapes = scene.shapes.map((shape, i) => {
    const offset = offsets[i];
    return offset ? { ...shape, x: shape.x + offset[0], y: shape.y + offset[1] } : shape;
  });
  const points = scene.points.slice();
  const parted = new Set<number>();
  for (const { from, to, start, end } of scene.links) {
    if (!offsets[from] && !offsets[to]) continue;
    parted.add(from);
    const source = offsets[from] ?? [0, 0];
    const target = offsets[to] ?? [0, 0];
    const held = end - start >= 4 ? 2 : 1;
    for (let point = start; point < end; point++) {
      const along = (point - start) / (end - 1 - start);
      const ofSource = point < start + held ? 1 : point >= end - held || !blend ? 0 : 1 - along;
      const ofTarget = point >= end - held ? 1 : point < start + held || !blend ? 0 : along;
      for (const axis of [0, 1]) points[2 * point + axis] += source[axis] * ofSource + target[axis] * ofTarget;
    }
  }
  const shared = scene.shared.slice();
  for (const { from, start, end } of scene.links) if (parted.has(from)) shared.fill(0, start, end);
  return { ...scene, shapes, points, shared };
}
