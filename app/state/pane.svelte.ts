import { untrack } from 'svelte';
import { messageOf } from '../../src/model/errors.ts';
import type { NodeId } from '../../src/model/phase.ts';
import { displace, movedBy, type Moves, type Offset } from '../../src/render/scene/displace.ts';
import { enclose, type Scene } from '../../src/render/scene/scene.ts';
import { middleOf, moved, showing, visibleArea, type Camera, type Size } from '../canvas/camera.ts';
import { alignment, firstLook, nextLook, readableFit } from '../canvas/continuity.ts';
import { nearest, shapesOf } from '../canvas/scene-index.ts';
import type { BlockOrRange } from '../../src/analysis/back-end.ts';
import type { DrawResult } from '../protocol/reader.ts';
import type { GraphRef } from '../../src/analysis/shown-graph.ts';
import { whenChanged } from './answers.svelte.ts';
import { withView } from '../../src/workspace/workspace.ts';
import { drawSpecOf } from './draw-spec.ts';
import { Drawer, type Order } from './drawer.ts';
import { notices } from './notices.svelte.ts';
import { Interrupted, reader } from './reader.ts';
import { refKey, samePhase, type NodeRef, type TabState } from '../../src/workspace/tab-state.ts';
import { workspace, type Manner } from './workspace.svelte.ts';

/** Where an animation starts: a camera, and the scenes that were on view if they were others. */
export interface Motion {
  readonly camera: Camera;
  readonly scenes?: readonly Scene[];
}

const MOST_REVEALED = 200;

/** One tab's picture, and how it is looked at. */
export class Pane {
  readonly tab: number;
  drawn = $state.raw<DrawResult>();
  error = $state<string>();
  camera = $state.raw<Camera>({ x: 0, y: 0, k: 1 });
  motion = $state.raw<Motion>();
  #room = $state.raw<Size>({ width: 800, height: 600 });
  picked = $state.raw<BlockOrRange>();
  relayouts = $state(0);
  /** Side by side, how far the earlier scene is moved so that what is looked at lines up. */
  alignment = $state.raw<Offset>([0, 0]);
  #unmoved = $state.raw<readonly Scene[]>([]);
  #located = $state.raw<DrawResult['located']>(new Map());
  #settled = $state<string>();
  #seeking = $state(false);

  readonly view = $derived(workspace.desk.tabs.find(({ id }) => id === this.tab)?.view);
  readonly #spec = $derived(this.view && drawSpecOf(this.view, workspace.desk.marks, this.relayouts));
  readonly #isShown = $derived(workspace.desk.panes.some((id) => id === this.tab));
  readonly busy = $derived(this.#spec !== undefined && JSON.stringify(this.#spec) !== this.#settled);
  readonly #selection = $derived(this.view?.selection ?? []);
  readonly #dragged = $derived(this.view?.moves ?? []);
  /** The nodes whose ids are needed though they have no bearing on the picture. */
  readonly #tracked = $derived([...this.#selection, ...this.#dragged.map(({ node }) => node)]);
  readonly moves: Moves = $derived(
    this.#dragged.flatMap(({ node, x, y }) => this.idsOf([node]).map((id) => [id, x, y] as const)),
  );
  readonly scenes = $derived(this.#unmoved.map((scene) => displace(scene, this.moves)));
  /** Of the canvas; of each of them, side by side. */
  readonly size = $derived({ ...this.#room, width: this.#room.width / Math.max(1, this.#unmoved.length) });
  /** Of all that there is to see, in the later scene's units. */
  readonly bounds = $derived(
    enclose(this.scenes.map(({ bounds }, side) => (side === 0 ? moved(bounds, this.alignment) : bounds))),
  );
  readonly selected = $derived(this.idsOf(this.#selection));

  /** Call where effects can be made. */
  constructor(tab: number) {
    this.tab = tab;
    const drawer = new Drawer(tab, {
      drawn: (...outcome) => this.#arrive(...outcome),
      failed: (error, { spec }) => {
        if (error instanceof Interrupted) return;
        [this.drawn, this.#unmoved, this.error, this.#settled] = [
          undefined,
          [],
          messageOf(error),
          JSON.stringify(spec),
        ];
      },
    });
    whenChanged(
      () => (this.#isShown ? this.#spec : undefined),
      (spec) => (spec ? drawer.order({ spec, tracked: this.#tracked }) : drawer.rest()),
    );
    $effect(() => () => {
      drawer.rest();
      void reader.forget(tab);
    });
    $effect(() => {
      if (!this.#spec) [this.drawn, this.#unmoved, this.#settled] = [undefined, [], undefined];
    });
    $effect(() => void this.#locate(this.#tracked.filter((ref) => this.idOf(ref) === undefined)));
    $effect(() => {
      const isReady = !this.busy && this.#selection.every((ref) => this.idOf(ref) !== undefined);
      if (this.#seeking && isReady) untrack(() => this.#showSelection());
    });
  }

  /** Null for a node that is not in the picture's phases, and undefined if that is not known yet. */
  idOf(ref: NodeRef): NodeId | null | undefined {
    return this.drawn && (samePhase(ref, this.drawn.graphRef) ? ref.id : this.#located.get(refKey(ref)));
  }

  idsOf(refs: readonly NodeRef[]): NodeId[] {
    return refs.flatMap((ref) => this.idOf(ref) ?? []);
  }

  refsOf(ids: readonly NodeId[]): NodeRef[] {
    if (!this.drawn) return [];
    const { graphRef, compared } = this.drawn;
    return ids.map((id) => {
      const old = compared?.removed.get(id);
      const { compilation, phase } = compared && old !== undefined ? compared.place : graphRef;
      return { compilation, phase, id: old ?? id };
    });
  }

  update(change: Partial<TabState>, manner?: Manner): void {
    workspace.commit(withView(workspace.desk, this.tab, change), manner);
  }

  select(ids: readonly NodeId[]): void {
    this.picked = undefined;
    this.update({ selection: this.refsOf(ids) }, { gesture: 'select' });
  }

  move(ids: readonly NodeId[], offset: Offset): void {
    const here = movedBy(this.moves, ids, offset);
    const nodes = this.refsOf(here.map(([id]) => id));
    const elsewhere = this.#dragged.filter(({ node }) => !this.idOf(node));
    this.update({ moves: [...elsewhere, ...here.map(([, x, y], i) => ({ node: nodes[i], x, y }))] });
  }

  /** Asks about the picture on view. If another has come by the time of the answer, its ids are void and there is none. */
  async ask<Result>(question: (graphRef: GraphRef) => Promise<Result>): Promise<Result | undefined> {
    const graphRef = this.drawn?.graphRef;
    const result = graphRef && (await question(graphRef));
    return JSON.stringify(graphRef) === JSON.stringify(this.drawn?.graphRef) ? result : undefined;
  }

  /** Brings the selection into view once it is drawn, revealing it if it is hidden. */
  seek(): void {
    this.picked = undefined;
    this.#seeking = true;
  }

  glide(camera: Camera): void {
    [this.motion, this.camera] = [{ camera: this.camera }, camera];
  }

  resize(room: Size): void {
    untrack(() => this.#keepingMiddle(() => (this.#room = room)));
  }

  #keepingMiddle(resize: () => void): void {
    const { width, height } = this.size;
    resize();
    const { x, y, k } = this.camera;
    this.camera = { x: x + (this.size.width - width) / 2, y: y + (this.size.height - height) / 2, k };
  }

  #arrive(drawn: DrawResult, unmoved: readonly Scene[], { spec }: Order): void {
    const { drawn: earlier, scenes, camera, selected } = this;
    [this.drawn, this.#located] = [drawn, drawn.located];
    [this.error, this.#settled] = [undefined, JSON.stringify(spec)];
    this.#keepingMiddle(() => (this.#unmoved = unmoved));
    if (earlier && !samePhase(earlier.graphRef, drawn.graphRef)) this.picked = undefined;

    const after = { scene: this.scenes[this.scenes.length - 1], selected: this.selected };
    const scene = earlier?.graphRef.compilation === drawn.graphRef.compilation ? scenes.at(-1) : undefined;
    this.camera = scene
      ? nextLook({ scene, selected }, after, this.camera, this.size, drawn.afresh)
      : firstLook(after.scene, after.selected, this.size);
    const middle = middleOf(visibleArea(this.camera, this.size));
    const chosen = nearest(shapesOf(after.scene, new Set(after.selected)), middle);
    this.alignment = alignment(this.scenes, this.scenes.length - 1, chosen ? middleOf(chosen) : middle);
    if (this.scenes.length > 1 && (drawn.afresh || scenes.length < 2))
      this.camera = readableFit(this.bounds, this.size) ?? this.camera;
    this.motion = scene && scenes.length === drawn.scenes.length ? { camera, scenes } : undefined;
  }

  async #locate(refs: readonly NodeRef[]): Promise<void> {
    const { drawn } = this;
    if (!drawn || refs.length === 0 || this.busy) return;
    const located = await reader.locate(drawn.graphRef, refs).catch((error: unknown) => notices.fail(error));
    if (located && this.drawn === drawn) this.#located = new Map([...this.#located, ...located]);
  }

  #showSelection(): void {
    const { view, scenes, camera, size } = this;
    const shapes = scenes.flatMap((scene) => shapesOf(scene, new Set(this.selected)));
    const shown = new Set(shapes.map(({ id }) => id));
    const tried = new Set(view?.revealed.map(refKey));
    const missing = this.refsOf(this.selected.filter((id) => !shown.has(id))).slice(0, MOST_REVEALED);
    if (view && missing.some((ref) => !tried.has(refKey(ref)))) {
      return this.update({ revealed: [...view.revealed, ...missing].slice(-MOST_REVEALED) }, { silent: true });
    }
    this.#seeking = false;
    const side = scenes.findLastIndex((scene) => shapesOf(scene, shown).length > 0);
    if (side < 0) return;
    const own = shapesOf(scenes[side], shown);
    // A constant that is folded into its users has many shapes.
    const area = (shown.size === 1 && nearest(own, middleOf(visibleArea(camera, size)))) || enclose(own);
    this.alignment = alignment(scenes, side, middleOf(area));
    this.glide(showing(side === 0 ? moved(area, this.alignment) : area, camera, size));
  }
}
