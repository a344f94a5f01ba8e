<script lang="ts">
  import { centredOn, contains, fitted, toScene, visibleArea } from '../../camera/camera.ts';
  import { SceneCanvas } from '../../canvas/scene-canvas.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';

  const { environment, notices, settings, panes, search } = getApp();
  const { pane }: { pane: Pane } = $props();
  const SHORTEST = 44;
  const longest = $derived(Math.min(150, pane.viewport.size.width / 4.5));

  let sceneCanvas = $state.raw<SceneCanvas>();
  const scene = $derived(pane.scenes.at(-1));
  const bounds = $derived(scene?.bounds ?? { x: 0, y: 0, width: 1, height: 1 });
  const size = $derived.by(() => {
    const scaled = (length: number): number =>
      Math.max(SHORTEST, Math.round((longest * length) / Math.max(bounds.width, bounds.height)));
    return { width: scaled(bounds.width), height: scaled(bounds.height) };
  });
  const camera = $derived(fitted(bounds, size));
  const area = $derived(visibleArea(pane.viewport.camera, pane.viewport.size));

  function attach(canvas: HTMLCanvasElement): () => void {
    const made = (sceneCanvas = new SceneCanvas(canvas, {
      startWorker: environment.startWorker,
      font: environment.font,
      overscan: 0,
      onError: (error) => notices.fail(error),
    }));
    return () => made.dispose();
  }

  $effect(() => {
    const packed = pane.drawn?.scenes.at(-1);
    if (!scene || !packed) return;
    const hits = panes.active === pane ? search.hits : [];
    const highlighted = [{ selected: pane.selected, lit: [], hits, related: new Map() }];
    sceneCanvas?.show({
      source: { scene, packed, moves: pane.moves, theme: settings.theme },
      camera,
      size,
      highlighted,
    });
  });

  function moveCamera(event: PointerEvent & { currentTarget: Element }): void {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pane.viewport.camera = centredOn(
      toScene(camera, [event.offsetX, event.offsetY]),
      pane.viewport.camera.k,
      pane.viewport.size,
    );
  }
</script>

<div
  class="minimap"
  role="img"
  aria-label="Minimap"
  style:width="{size.width}px"
  style:height="{size.height}px"
  style:visibility={contains(area, bounds) ? 'hidden' : undefined}
  onpointerdown={moveCamera}
  onpointermove={moveCamera}
>
  <canvas {@attach attach}></canvas>
  <div
    style:translate="{camera.x + area.x * camera.k}px {camera.y + area.y * camera.k}px"
    style:width="{area.width * camera.k}px"
    style:height="{area.height * camera.k}px"
  ></div>
</div>

<style>
  .minimap {
    position: absolute;
    right: var(--gap);
    bottom: var(--gap);
    overflow: hidden;
    border-radius: var(--radius);
    outline: 1px solid var(--border);
    background: var(--canvas);
    box-shadow: var(--shadow);
    cursor: pointer;
    touch-action: none;
  }

  .minimap > * {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }

  .minimap > div {
    min-width: 4px;
    min-height: 4px;
    border: 1.5px solid var(--accent);
    background: color-mix(in srgb, var(--accent) 10%, transparent);
  }
</style>
