import type { Callout } from '../../src/render/callouts.ts';
import type { Moves } from '../../src/render/scene/displace.ts';
import type { Scene } from '../../src/render/scene/scene.ts';
import { THEMES, type ThemeName } from '../../src/render/theme.ts';
import type { CanvasView } from '../camera/camera.ts';
import type { PackedScene } from '../protocol/packed-scene.ts';
import type { PaintedBitmap, RunningWorker, StartWorker } from '../protocol/workers.ts';
import { clear, paintScene } from './paint-scene.ts';

/** What to paint: a scene, with its form for a worker and the moves that were applied to that. */
export interface PaintSource {
  readonly scene: Scene;
  readonly packed: PackedScene;
  readonly moves: Moves;
  readonly theme: ThemeName;
}

export interface PainterOptions {
  readonly startWorker: StartWorker;
  readonly font: Promise<ArrayBuffer>;
  /** How many pixels beyond each side are painted ahead of a pan. */
  readonly overscan: number;
  readonly onError: (error: unknown) => void;
}

/** Up to so many shapes and links, a scene is painted within a frame. */
const LARGEST_DIRECT = 2500;

export function isSmall({ shapes, links }: Scene): boolean {
  return shapes.length + links.length <= LARGEST_DIRECT;
}

/**
 * Paints a scene onto a canvas. A large one is painted by a worker; until that has caught up, its last bitmap is moved
 * and stretched, so panning and zooming never wait.
 */
export class BackgroundPainter {
  readonly #onReady: () => void;
  readonly #options: PainterOptions;
  #painter?: RunningWorker<'painter'>;
  #sent?: PackedScene;
  #last?: PaintedBitmap & { frame: CanvasView; packed: PackedScene; key: string };
  #busy = false;

  constructor(onReady: () => void, options: PainterOptions) {
    this.#onReady = onReady;
    this.#options = options;
  }

  /** Returns the labels in the picture, or null if there is nothing to show of this scene yet, and the canvas was left alone. */
  paint(context: CanvasRenderingContext2D, source: PaintSource, frame: CanvasView): readonly Callout[] | null {
    const theme = THEMES[source.theme];
    if (isSmall(source.scene)) return paintScene(context, source.scene, theme, frame);
    const key = JSON.stringify([frame, source.moves, source.theme]);
    const last = this.#last?.packed === source.packed ? this.#last : undefined;
    if (last?.key !== key && !this.#busy)
      void this.#paintInWorker(source, frame, key).catch((error: unknown) => this.#fail(error));
    if (!last) return null;
    const now = frame.camera;
    const then = last.frame.camera;
    const stretch = now.k / then.k;
    const [x, y] = [now.x - then.x * stretch, now.y - then.y * stretch].map((offset) =>
      Math.round(offset * frame.density),
    );
    const scale = (stretch * frame.density) / last.frame.density;
    const width = last.bitmap.width * scale;
    const height = last.bitmap.height * scale;
    // Without a GPU, each pass over the canvas's pixels holds up the page.
    const coversCanvas = x <= 0 && y <= 0 && x + width >= context.canvas.width && y + height >= context.canvas.height;
    if (coversCanvas) context.resetTransform();
    else clear(context, theme.background);
    context.drawImage(last.bitmap, x, y, width, height);
    return last.callouts;
  }

  dispose(): void {
    this.#painter?.terminate();
    this.#last?.bitmap.close();
  }

  #fail(error: unknown): void {
    this.#painter?.terminate();
    this.#painter = undefined;
    this.#sent = undefined;
    this.#busy = false;
    this.#options.onError(error);
  }

  async #paintInWorker(
    { packed, moves, theme }: PaintSource,
    { camera, width, height, density }: CanvasView,
    key: string,
  ): Promise<void> {
    this.#busy = true;
    if (!this.#painter) {
      this.#painter = this.#options.startWorker('painter');
      await Promise.race([this.#painter.failure, this.#painter.api.useFont(await this.#options.font)]);
    }
    if (this.#sent !== packed) await this.#painter.api.setScene((this.#sent = packed));
    const margin = this.#options.overscan;
    const frame = {
      camera: { x: camera.x + margin, y: camera.y + margin, k: camera.k },
      width: width + 2 * margin,
      height: height + 2 * margin,
      density,
    };
    const painted = await this.#painter.api.paint(frame, moves, theme);
    this.#last?.bitmap.close();
    this.#last = { ...painted, frame, packed, key };
    this.#busy = false;
    this.#onReady();
  }
}
