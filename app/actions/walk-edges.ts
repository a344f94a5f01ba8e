import type { NodeId } from '../../src/model/phase.ts';
import { isNode, type Shape } from '../../src/render/scene/scene.ts';
import { middleOf } from '../camera/camera.ts';
import { nearest, shapesOf } from '../camera/find-shapes.ts';
import type { App } from '../state/app.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { onPane, type Action } from './action.ts';

function stepTo(pane: Pane, id: NodeId | undefined): void {
  if (id === undefined) return;
  pane.select([id]);
  pane.revealSelection();
}

function nodeShapes({ scenes }: Pane): Shape[] {
  return scenes.flatMap(({ shapes }) => shapes.filter(isNode));
}

/** The selected node's shape, if it has one. Otherwise the walk starts in the middle of the view. */
function start(pane: Pane): Shape | undefined {
  const { middle } = pane.viewport;
  const selected = new Set(pane.selected.slice(-1));
  const shape = nearest(
    pane.scenes.flatMap((scene) => shapesOf(scene, selected)),
    middle,
  );
  if (!shape) stepTo(pane, nearest(nodeShapes(pane), middle)?.id);
  return shape;
}

async function walk(pane: Pane, { reader }: App, direction: 'inputs' | 'users'): Promise<void> {
  const from = start(pane);
  const near =
    from &&
    (await pane.ask((graphRef) => reader.neighbours(graphRef, [from.id], { direction, depth: 1, along: 'all' })));
  if (!from || !near) return;
  const others = new Set(near.filter((id) => id !== from.id));
  const shapes = pane.scenes.flatMap((scene) => shapesOf(scene, others));
  const ahead = shapes.filter(({ y }) => y < from.y === (direction === 'inputs'));
  const shown = shapes.toSorted((a, b) => a.x - b.x || a.y - b.y).map(({ id }) => id);
  pane.siblings = [...new Set(shown.length > 0 ? shown : others)];
  stepTo(pane, nearest(ahead.length > 0 ? ahead : shapes, middleOf(from))?.id ?? pane.siblings.at(0));
}

function sidestep(pane: Pane, step: 1 | -1): void {
  const from = start(pane);
  if (!from) return;
  const at = pane.siblings.indexOf(from.id);
  if (at >= 0 && pane.siblings.length > 1) return stepTo(pane, pane.siblings.at((at + step) % pane.siblings.length));
  const beyond = (shape: Shape): boolean =>
    shape.id !== from.id && step * (middleOf(shape)[0] - middleOf(from)[0]) > from.width / 2;
  stepTo(pane, nearest(nodeShapes(pane).filter(beyond), middleOf(from))?.id);
}

export const WALK_ACTIONS = {
  up: onPane('Walk to an input', ['↑'], (pane, app) => walk(pane, app, 'inputs')),
  down: onPane('Walk to a user', ['↓'], (pane, app) => walk(pane, app, 'users')),
  left: onPane('Choose the input or user to the left', ['←'], (pane) => sidestep(pane, -1)),
  right: onPane('Choose the input or user to the right', ['→'], (pane) => sidestep(pane, 1)),
} satisfies Record<string, Action>;
