import type { Rectangle } from '../../src/layout/graph.ts';
import type { Callout } from '../../src/render/callouts.ts';
import { BASELINE_PER_EM, FONT_FAMILY, fontSize, type TextSize } from '../../src/render/font.ts';
import { Painter, type Viewport } from '../../src/render/paint.ts';
import type { Scene } from '../../src/render/scene/scene.ts';
import { DASH, type Pen, type Surface, type Tracer } from '../../src/render/surface.ts';
import type { Theme } from '../../src/render/theme.ts';
import { visibleArea, type CanvasView } from '../camera/camera.ts';

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export class CanvasSurface implements Surface {
  readonly viewport: Viewport;
  readonly #context: Context;
  #size?: TextSize;

  constructor(context: Context, frame: CanvasView) {
    const { camera, density } = frame;
    this.#context = context;
    this.viewport = { area: visibleArea(camera, frame), scale: camera.k };
    context.setTransform(camera.k * density, 0, 0, camera.k * density, camera.x * density, camera.y * density);
    context.lineJoin = 'round';
    // Otherwise each glyph's advance is rounded to whole pixels, and text outgrows its box.
    context.textRendering = 'geometricPrecision';
  }

  box({ x, y, width, height }: Rectangle, radius: number, fill: string | undefined, pen?: Pen): void {
    const context = this.#context;
    if (fill) context.fillStyle = fill;
    if (fill && !pen && radius === 0) return context.fillRect(x, y, width, height);
    context.beginPath();
    context.roundRect(x, y, width, height, radius * this.viewport.scale < 1 ? 0 : radius);
    if (fill) context.fill();
    if (pen) this.#strokeWith(pen);
  }

  text(text: string, x: number, y: number, size: TextSize, color: string): void {
    if (size !== this.#size) this.#context.font = `${fontSize(size)}px "${FONT_FAMILY}", monospace`;
    this.#size = size;
    this.#context.fillStyle = color;
    this.#context.fillText(text, x, y + fontSize(size) * BASELINE_PER_EM);
  }

  stroke(pen: Pen, trace: (tracer: Tracer) => void): void {
    this.#inBatches(trace, () => this.#strokeWith(pen));
  }

  fill(color: string, trace: (tracer: Tracer) => void): void {
    this.#context.fillStyle = color;
    this.#inBatches(trace, () => this.#context.fill());
  }

  /** The time to rasterize one path grows much faster than its length. */
  #inBatches(trace: (tracer: Tracer) => void, finish: () => void): void {
    const context = this.#context;
    let parts = 0;
    context.beginPath();
    trace({
      moveTo(x, y) {
        if (++parts % 16 === 0) {
          finish();
          context.beginPath();
        }
        context.moveTo(x, y);
      },
      lineTo: (x, y) => context.lineTo(x, y),
    });
    finish();
  }

  #strokeWith({ color, width, dashed }: Pen): void {
    const context = this.#context;
    context.strokeStyle = color;
    context.lineWidth = width;
    if (dashed) context.setLineDash(DASH);
    context.stroke();
    if (dashed) context.setLineDash([]);
  }
}

export function clear(context: Context, color: string): void {
  context.resetTransform();
  context.fillStyle = color;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

export function paintScene(context: Context, scene: Scene, theme: Theme, frame: CanvasView): Callout[] {
  clear(context, theme.background);
  const surface = new CanvasSurface(context, frame);
  return new Painter(surface, scene, theme, surface.viewport).paint();
}
