import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import type { Rectangle } from '../../src/layout/graph.ts';
import type { Offset } from '../../src/render/scene/displace.ts';
import type { Scene, Shape } from '../../src/render/scene/scene.ts';
import { CLOSEST, FURTHEST, toScene, type Camera, type Point } from '../camera/camera.ts';
import { shapeAt } from '../camera/find-shapes.ts';

/** What the pointer is over, and what each gesture does. Places are in the scene's units. */
export interface GestureHandlers {
  scene(): Scene | undefined;
  camera(): Camera;
  moveCamera(camera: Camera): void;
  hover(shape: Shape | undefined): void;
  click(shape: Shape | undefined, adds: boolean): void;
  doubleClick(shape: Shape): void;
  selectArea(area: Rectangle, isDone: boolean): void;
  drag(shape: Shape, offset: Offset, isDone: boolean): void;
  cancel(): void;
}

/** In pixels: how far a click may slip, and how far it may miss. */
const SLACK = 4;
/** From further out, boxes cover the picture and a drag is meant to pan. */
const CLOSE_ENOUGH_TO_DRAG = 0.35;

/** Turns the mouse, wheel and touch on a canvas into calls of the handlers. Returns what takes the listeners off again. */
export function watchGestures(canvas: HTMLCanvasElement, handlers: GestureHandlers): () => void {
  const stop = new AbortController();
  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return toScene(handlers.camera(), [clientX - left, clientY - top]);
  };
  const shapeUnder = (event: MouseEvent): Shape | undefined => {
    const scene = handlers.scene();
    return scene && shapeAt(scene, placeOf(event), SLACK / handlers.camera().k);
  };
  let press: { event: PointerEvent; place: Point; box?: Shape; hasMoved: boolean } | undefined;

  const move = (event: PointerEvent, isDone: boolean): void => {
    if (!press) return;
    press.hasMoved ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > SLACK;
    if (!press.hasMoved) return;
    const [fromX, fromY] = press.place;
    const [x, y] = placeOf(event);
    const width = Math.abs(x - fromX);
    const height = Math.abs(y - fromY);
    if (press.event.shiftKey)
      handlers.selectArea({ x: Math.min(x, fromX), y: Math.min(y, fromY), width, height }, isDone);
    else if (press.box) handlers.drag(press.box, [x - fromX, y - fromY], isDone);
  };
  const listeners: { [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void } = {
    pointerdown(event) {
      if (event.button !== 0) return;
      const canDrag = event.pointerType === 'mouse' && handlers.camera().k >= CLOSE_ENOUGH_TO_DRAG;
      const shape = shapeUnder(event);
      press = {
        event,
        place: placeOf(event),
        box: canDrag && shape?.kind === 'node' ? shape : undefined,
        hasMoved: false,
      };
      canvas.setPointerCapture(event.pointerId);
      canvas.focus({ preventScroll: true });
    },
    pointermove: (event) => (press ? move(event, false) : handlers.hover(shapeUnder(event))),
    pointerup(event) {
      move(event, true);
      if (press && !press.hasMoved) handlers.click(shapeUnder(event), event.shiftKey || event.ctrlKey || event.metaKey);
      press = undefined;
    },
    pointercancel() {
      press = undefined;
      handlers.cancel();
    },
    pointerleave: () => handlers.hover(undefined),
    dblclick(event) {
      const shape = shapeUnder(event);
      if (shape) handlers.doubleClick(shape);
    },
  };
  for (const [name, listener] of Object.entries(listeners)) {
    canvas.addEventListener(name, listener as EventListener, { signal: stop.signal });
  }

  const panning = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([FURTHEST, CLOSEST])
    .filter((event: MouseEvent) => {
      // d3 goes on from the transform that it keeps on the element, and the camera may have moved since.
      const { x, y, k } = handlers.camera();
      select(canvas).property('__zoom', zoomIdentity.translate(x, y).scale(k));
      return event.type !== 'mousedown' || (event.button < 2 && !event.shiftKey && !press?.box);
    })
    .on('zoom', ({ transform: { x, y, k } }: D3ZoomEvent<HTMLCanvasElement, unknown>) =>
      handlers.moveCamera({ x, y, k }),
    );
  select(canvas).call(panning).on('dblclick.zoom', null);
  return () => stop.abort();
}
