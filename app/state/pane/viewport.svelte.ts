import { untrack } from 'svelte';
import type { Rectangle } from '../../../src/layout/graph.ts';
import type { GroupKey } from '../../../src/model/folding.ts';
import type { NodeId } from '../../../src/model/phase.ts';
import type { Offset } from '../../../src/render/scene/displace.ts';
import { enclose, isClosedGroup, isNode, type Scene, type Shape } from '../../../src/render/scene/scene.ts';
import {
  centredOn,
  contains,
  fitted,
  middleOf,
  moved,
  shifted,
  showing,
  visibleArea,
  type Camera,
  type Point,
  type Size,
} from '../../camera/camera.ts';
import { nearest, shapesOf } from '../../camera/find-shapes.ts';
import {
  alignment,
  cameraHoldingGroup,
  changedShapes,
  initialCamera,
  mostCentral,
  nextCamera,
  readableFit,
  readableFromCorner,
} from '../../camera/keep-place.ts';

/** Of nodes that fit in the pane only below this scale, the one that the inspector describes is shown. */
const SMALLEST_FOR_SELECTION = 0.4;

/** Where an animation starts: a camera, and the scenes that were on view if they were others. */
export interface Motion {
  readonly camera: Camera;
  readonly scenes?: readonly Scene[];
}

/** What a pane shows: one scene, or the earlier and the later one side by side. */
export interface PaneContent {
  readonly scenes: readonly Scene[];
  readonly selected: readonly NodeId[];
}

/** The part of a pane's scenes that is on screen. */
export class PaneViewport {
  camera = $state.raw<Camera>({ x: 0, y: 0, k: 1 });
  motion = $state.raw<Motion>();
  /** Side by side, how far the earlier scene is moved so that the nodes on screen line up. */
  alignment = $state.raw<Offset>([0, 0]);
  /** The size of one canvas. Side by side, each has half of the pane. */
  readonly size: Size;
  /** The bounds of all scenes, in the later scene's units. */
  readonly bounds: Rectangle;
  /** The key of the group that is about to open or close, and is to be held still when it does. */
  heldGroup?: GroupKey;
  readonly #content: PaneContent;
  #paneSize = $state.raw<Size>({ width: 800, height: 600 });

  constructor(content: PaneContent) {
    this.#content = content;
    this.size = $derived({ ...this.#paneSize, width: this.#paneSize.width / Math.max(1, content.scenes.length) });
    this.bounds = $derived(
      enclose(content.scenes.map(({ bounds }, side) => (side === 0 ? moved(bounds, this.alignment) : bounds))),
    );
  }

  /** The point of the scene that is in the middle of the screen. */
  get middle(): Point {
    return middleOf(visibleArea(this.camera, this.size));
  }

  animateTo(camera: Camera): void {
    this.motion = { camera: this.camera };
    this.camera = camera;
  }

  resize(paneSize: Size): void {
    untrack(() => {
      const { size, camera, bounds } = this;
      const { scenes, selected } = this.#content;
      const before = visibleArea(camera, size);
      const chosen = scenes
        .flatMap((scene) => shapesOf(scene, new Set(selected)))
        .find((shape) => contains(before, shape));
      this.#paneSize = paneSize;
      // A click may open the inspector. The node must then stay under the pointer, since a second click may follow.
      if (chosen && contains(visibleArea(camera, this.size), chosen)) return;
      this.#keepMiddle(size);
      if (chosen) {
        if (!contains(visibleArea(this.camera, this.size), chosen))
          this.camera = centredOn(middleOf(chosen), camera.k, this.size);
      } else if (scenes.length > 0 && before.y <= bounds.y) {
        // The whole picture stays in view if it can, and else its start does.
        const whole = contains(before, bounds) ? readableFit(bounds, this.size) : undefined;
        this.camera = whole ?? { ...this.camera, y: camera.y };
      }
    });
  }

  /** Places the camera for new scenes. `before` is absent if the last ones were of another compilation. */
  frameNewScenes(before: PaneContent | undefined, sizeBefore: Size, isNewLayout: boolean): void {
    const { scenes, selected } = this.#content;
    const from = this.camera;
    const watched = before ? this.#watchedNodes(before, sizeBefore) : [];
    this.#keepMiddle(sizeBefore);
    const after = { scene: scenes[scenes.length - 1], selected };
    const earlier = before && { scene: before.scenes[before.scenes.length - 1], selected: before.selected };
    const key = this.heldGroup;
    this.heldGroup = undefined;
    const held =
      earlier && key !== undefined
        ? cameraHoldingGroup(earlier.scene, after.scene, key, this.camera, this.size)
        : undefined;
    this.camera =
      held ??
      (earlier
        ? nextCamera(earlier, after, this.camera, this.size, isNewLayout)
        : initialCamera(after.scene, selected, this.size));
    const chosen = nearest(shapesOf(after.scene, new Set(selected)), this.middle);
    this.alignment = alignment(scenes, scenes.length - 1, chosen ? middleOf(chosen) : this.middle);
    const keepsSides = before?.scenes.length === scenes.length;
    if (scenes.length > 1 && (isNewLayout || !keepsSides)) {
      const isOverview = selected.length === 0 && !after.scene.shapes.some(isNode);
      this.camera = (isOverview ? readableFromCorner : readableFit)(this.bounds, this.size) ?? this.camera;
    }
    if (before && (!keepsSides || (scenes.length > 1 && selected.length === 0)))
      this.#keepOnScreen(keepsSides ? [] : watched);
    this.motion = keepsSides ? { camera: from, scenes: before.scenes } : undefined;
  }

  /** Brings the shapes of these nodes on screen, and with them the nearest part of the bar of a live range. */
  showNodes(ids: ReadonlySet<NodeId>, range?: string): void {
    const { scenes } = this.#content;
    const side = scenes.findLastIndex((scene) => shapesOf(scene, ids).length > 0);
    if (side < 0) return;
    const shapes = shapesOf(scenes[side], ids);
    // A constant that is folded into its users has many shapes.
    const inspected = this.#content.selected.findLast((id) => shapes.some((shape) => shape.id === id));
    const one = nearest(ids.size === 1 ? shapes : shapes.filter(({ id }) => id === inspected), this.middle);
    const showsAll = ids.size > 1 && fitted(enclose(shapes), this.size).k >= SMALLEST_FOR_SELECTION;
    const nodes = (!showsAll && one) || enclose(shapes);
    const bar = nearest(
      scenes[side].shapes.filter(
        ({ kind, id, y, height }) =>
          kind === 'range' && id === range && y <= nodes.y + nodes.height && y + height >= nodes.y,
      ),
      middleOf(nodes),
    );
    const area = bar ? enclose([nodes, { ...nodes, x: bar.x, width: bar.width }]) : nodes;
    this.#showArea(side, area);
  }

  #showArea(side: number, area: Rectangle): void {
    this.alignment = alignment(this.#content.scenes, side, middleOf(area));
    this.animateTo(showing(side === 0 ? moved(area, this.alignment) : area, this.camera, this.size));
  }

  /** Those of the shapes that `choose` gives for each scene which are wholly on screen. */
  #onScreen(scenes: readonly Scene[], size: Size, choose: (scene: Scene) => Shape[]): Shape[] {
    return scenes.flatMap((scene, side) => {
      const area = visibleArea(side < scenes.length - 1 ? shifted(this.camera, this.alignment) : this.camera, size);
      return choose(scene).filter((shape) => contains(area, shape));
    });
  }

  /** The nodes that the user is presumably looking at: the selected ones on screen, or else the changed ones. */
  #watchedNodes({ scenes, selected }: PaneContent, size: Size): NodeId[] {
    const chosen = this.#onScreen(scenes, size, (scene) => shapesOf(scene, new Set(selected)));
    return (chosen.length > 0 ? chosen : this.#onScreen(scenes, size, changedShapes)).map(({ id }) => id);
  }

  /** Moves the camera if none of these nodes is on screen. With no nodes given, any changed node will do. */
  #keepOnScreen(ids: readonly NodeId[]): void {
    const { scenes } = this.#content;
    const wantedIds = new Set(ids);
    const wanted = (scene: Scene): Shape[] =>
      ids.length > 0
        ? scene.shapes.filter((shape) => wantedIds.has(shape.id) && (isNode(shape) || isClosedGroup(shape)))
        : changedShapes(scene);
    if (this.#onScreen(scenes, this.size, wanted).length > 0) return;
    const side = scenes.findLastIndex((scene) => wanted(scene).length > 0);
    const target = side < 0 ? undefined : mostCentral(wanted(scenes[side]));
    if (target) this.#showArea(side, target);
  }

  #keepMiddle({ width, height }: Size): void {
    const { x, y, k } = this.camera;
    this.camera = { x: x + (this.size.width - width) / 2, y: y + (this.size.height - height) / 2, k };
  }
}
