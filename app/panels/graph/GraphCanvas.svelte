<script lang="ts">
  import { untrack } from 'svelte';
  import type { Rectangle } from '../../../src/layout/graph.ts';
  import { count } from '../../../src/model/text.ts';
  import { displace, movedBy, type Offset } from '../../../src/render/scene/displace.ts';
  import { isClosedGroup, isNode, type Shape } from '../../../src/render/scene/scene.ts';
  import { toggleExtracted } from '../../actions/extract.ts';
  import { toggleGroup } from '../../actions/fold.ts';
  import { shifted } from '../../camera/camera.ts';
  import { nodesWithin } from '../../camera/find-shapes.ts';
  import { watchGestures, type GestureHandlers } from '../../canvas/gestures.ts';
  import type { HighlightedNodes } from '../../canvas/highlights.ts';
  import { SceneCanvas } from '../../canvas/scene-canvas.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';

  const { environment, notices, settings, inspection, search } = getApp();
  /** `side` is the position of this canvas's scene among the pane's. */
  const { pane, side, isActive }: { pane: Pane; side: number; isActive: boolean } = $props();
  const NOTHING: HighlightedNodes = { selected: [], hits: [], related: new Map() };
  const OVERSCAN = 250;
  /** The first click of a double click may open a group. The second must not act on what is then under the pointer. */
  const DOUBLE_CLICK_MS = 400;
  let toggledAt = -Infinity;
  const isSecondClick = (): boolean => performance.now() - toggledAt < DOUBLE_CLICK_MS;

  let sceneCanvas = $state.raw<SceneCanvas>();
  let hovered = $state.raw<Shape>();
  let frame = $state.raw<Rectangle>();
  let drag = $state.raw<{ ids: readonly string[]; offset: Offset }>();

  const offset = $derived<Offset>(side < pane.scenes.length - 1 ? pane.viewport.alignment : [0, 0]);
  const camera = $derived(shifted(pane.viewport.camera, offset));
  const resting = $derived(pane.scenes.at(side));
  const scene = $derived(resting && displace(resting, drag ? movedBy([], drag.ids, drag.offset) : []));
  const withHolders = (ids: readonly string[]): string[] => [...ids, ...pane.groupsHolding(ids)];
  const highlighted = $derived<HighlightedNodes>({
    ...NOTHING,
    ...(isActive && { hits: withHolders(search.hits), related: inspection.related }),
    selected: withHolders(pane.selected),
    lit: pane.selected,
    picked: pane.picked,
  });
  const pointedAt = $derived<HighlightedNodes>(
    hovered && (isNode(hovered) || isClosedGroup(hovered)) ? { ...NOTHING, lit: [hovered.id] } : NOTHING,
  );

  function click(shape: Shape | undefined, adds: boolean): void {
    if (isSecondClick()) return;
    if (!shape) return adds ? undefined : pane.select([]);
    const { id, kind } = shape;
    if (kind === 'block' || kind === 'range') return void (pane.picked = { kind, id });
    if (isClosedGroup(shape) && adds)
      return pane.select([...new Set([...pane.selected, ...(pane.drawn?.members.get(id) ?? [])])]);
    if (isClosedGroup(shape) || kind === 'title') {
      toggledAt = performance.now();
      return resting && toggleGroup(pane, resting, shape);
    }
    const others = adds ? pane.selected.filter((one) => one !== id) : [];
    pane.select(adds && others.length < pane.selected.length ? others : [...others, id]);
    if (kind === 'stub') pane.revealSelection();
  }

  const handlers: GestureHandlers = {
    scene: () => resting,
    camera: () => camera,
    moveCamera(own) {
      pane.viewport.camera = shifted(own, offset, -1);
      hovered = undefined;
    },
    hover: (shape) => (hovered = shape),
    click,
    doubleClick: (shape) => isNode(shape) && !isSecondClick() && toggleExtracted(pane, shape.id),
    selectArea(area, isDone) {
      frame = isDone ? undefined : area;
      if (isDone && resting) pane.select(nodesWithin(resting, area));
    },
    drag({ id }, by, isDone) {
      const ids = pane.selected.includes(id) ? pane.selected : [id];
      drag = isDone ? undefined : { ids, offset: by };
      if (isDone) pane.move(ids, by);
    },
    cancel: () => (frame = drag = undefined),
  };

  function attach(canvas: HTMLCanvasElement): () => void {
    const made = (sceneCanvas = new SceneCanvas(canvas, {
      startWorker: environment.startWorker,
      font: environment.font,
      overscan: OVERSCAN,
      onError: (error) => notices.fail(error),
    }));
    const stop = watchGestures(canvas, handlers);
    return () => {
      stop();
      made.dispose();
    };
  }

  /** The focus goes with the active pane, if it was in the other pane or in one that is gone. */
  function takeFocus(canvas: HTMLCanvasElement): void {
    if (isActive && document.activeElement?.matches('body, .inactive *')) canvas.focus({ focusVisible: false });
  }

  $effect(() => {
    const packed = pane.drawn?.scenes[side];
    if (!scene || !packed) return;
    const moves = drag ? movedBy(pane.moves, drag.ids, drag.offset) : pane.moves;
    const source = { scene, packed, moves, theme: settings.theme };
    sceneCanvas?.show({ source, camera, size: pane.viewport.size, highlighted: [highlighted, pointedAt] });
  });

  $effect(() => {
    const { motion } = pane.viewport;
    hovered = undefined;
    if (motion) untrack(() => sceneCanvas?.animateFrom(shifted(motion.camera, offset), motion.scenes?.[side]));
  });

  function onScreen({ x, y, width, height }: Rectangle): string {
    const { x: left, y: top, k } = camera;
    return `left: ${left + x * k}px; top: ${top + y * k}px; width: ${width * k}px; height: ${height * k}px`;
  }

  /** What a shape is too small to say itself. */
  const tip = $derived.by(() => {
    if (!hovered) return '';
    if (hovered.kind === 'stub') return `Go to ${hovered.details}`;
    if (hovered.kind === 'tag') return `Open its ${count(pane.drawn?.members.get(hovered.id)?.length ?? 0, 'node')}`;
    if (hovered.kind === 'slot' || hovered.kind === 'range') return hovered.details;
    return pane.viewport.camera.k < 0.55 ? hovered.text : '';
  });
</script>

<div class="side">
  <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role (It takes the arrow keys itself.) -->
  <canvas
    role="application"
    aria-label="The graph of {pane.drawn?.title}. The arrow keys walk its edges, and ? lists all keys."
    tabindex="0"
    data-focus={isActive ? 'graph' : undefined}
    style:cursor={hovered ? 'pointer' : 'grab'}
    {@attach attach}
    {@attach takeFocus}
  ></canvas>
  <p class="floating painting">Painting…</p>
  {#if frame}<div class="frame" style={onScreen(frame)}></div>{/if}
  {#if hovered && tip}<div class="anchor" style={onScreen(hovered)}><pre class="floating">{tip}</pre></div>{/if}
</div>

<style>
  .side {
    position: relative;
    flex: 1;
    min-width: 0;
    overflow: hidden;
  }

  .side:global(+ .side) {
    outline: 1px solid var(--border);
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    outline-width: 1px;
    touch-action: none;
  }

  .painting {
    position: absolute;
    top: var(--gap);
    left: 50%;
    padding: 3px 10px;
    translate: -50%;
    visibility: hidden;
  }

  canvas:global([data-painting]) + .painting {
    visibility: visible;
    transition: visibility 0s 200ms;
  }

  .frame,
  .anchor {
    position: absolute;
    pointer-events: none;
  }

  .frame {
    border: 1px solid var(--accent);
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }

  pre {
    position: absolute;
    bottom: calc(100% + 6px);
    left: 50%;
    padding: 2px 6px;
    translate: -50%;
  }
</style>
