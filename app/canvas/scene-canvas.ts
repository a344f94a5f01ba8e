import { shift, type Offset } from '../../src/render/scene/displace.ts';
import type { Scene } from '../../src/render/scene/scene.ts';
import { THEMES } from '../../src/render/theme.ts';
import { between, type Camera, type Size } from '../camera/camera.ts';
import { originsOf } from '../camera/keep-place.ts';
import { BackgroundPainter, isSmall, type PainterOptions, type PaintSource } from './background-painter.ts';
import { findHighlights, paintHighlights, type HighlightedNodes, type Highlights } from './highlights.ts';
import { CanvasSurface, paintScene } from './paint-scene.ts';

/** All that is on a canvas. */
export interface CanvasContent {
  readonly source: PaintSource;
  readonly camera: Camera;
  readonly size: Size;
  readonly highlighted: readonly HighlightedNodes[];
}

interface Animation {
  readonly camera: Camera;
  readonly origins?: readonly (Offset | undefined)[];
  readonly startedAt: number;
}

const DURATION_MS = 220;

/** Paints a canvas, at most once in a frame, and animates the way from one picture or camera to the next. */
export class SceneCanvas {
  readonly #canvas: HTMLCanvasElement;
  readonly #painter: BackgroundPainter;
  readonly #found = new WeakMap<HighlightedNodes, [Scene, Highlights]>();
  #content?: CanvasContent;
  #animation?: Animation;
  #request?: number;

  constructor(canvas: HTMLCanvasElement, options: PainterOptions) {
    this.#canvas = canvas;
    this.#painter = new BackgroundPainter(() => this.#schedule(), options);
  }

  show(content: CanvasContent): void {
    if (content.source.scene !== this.#content?.source.scene || content.camera !== this.#content.camera)
      this.#animation = undefined;
    this.#content = content;
    this.#schedule();
  }

  /** Goes to what was last shown from a camera, and perhaps from another scene. */
  animateFrom(camera: Camera, before?: Scene): void {
    const scene = this.#content?.source.scene;
    if (!scene || matchMedia('(prefers-reduced-motion: reduce)').matches || (before && !isSmall(scene))) return;
    this.#animation = { camera, origins: before && originsOf(before, scene), startedAt: performance.now() };
  }

  dispose(): void {
    cancelAnimationFrame(this.#request ?? 0);
    this.#content = undefined;
    this.#painter.dispose();
  }

  #schedule(): void {
    this.#request ??= requestAnimationFrame(() => {
      this.#request = undefined;
      if (this.#content) this.#paint(this.#content);
    });
  }

  #paint({ source, camera, size, highlighted }: CanvasContent): void {
    const density = devicePixelRatio;
    const [width, height] = [size.width, size.height].map((length) => Math.max(1, Math.round(length * density)));
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    const context = this.#canvas.getContext('2d');
    if (!context) return;

    const { camera: from = camera, origins, startedAt = -Infinity } = this.#animation ?? {};
    const left = Math.max(0, 1 - (performance.now() - startedAt) / DURATION_MS) ** 3;
    const frame = { ...size, density, camera: between(camera, from, left) };
    const theme = THEMES[source.theme];
    if (left > 0) this.#schedule();
    const moving =
      left > 0 && origins
        ? shift(source.scene, (owner) => origins[owner] && [origins[owner][0] * left, origins[owner][1] * left], true)
        : undefined;
    const scene = moving ?? source.scene;
    const callouts = moving ? paintScene(context, moving, theme, frame) : this.#painter.paint(context, source, frame);
    // The old picture stays until a worker has painted the new one, and the style sheet says so meanwhile.
    this.#canvas.toggleAttribute('data-painting', !callouts);
    if (!callouts) return;
    const highlights = highlighted.map((one) => this.#highlightsOf(scene, one));
    paintHighlights(new CanvasSurface(context, frame), scene, theme, highlights, callouts);
  }

  #highlightsOf(scene: Scene, highlighted: HighlightedNodes): Highlights {
    const [known, found] = this.#found.get(highlighted) ?? [];
    const highlights = found && known === scene ? found : findHighlights(scene, highlighted);
    this.#found.set(highlighted, [scene, highlights]);
    return highlights;
  }
}
