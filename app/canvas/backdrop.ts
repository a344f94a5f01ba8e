import type { Moves } from '../../src/render/scene/displace.ts';
import type { Scene } from '../../src/render/scene/scene.ts';
import { THEMES, type ThemeName } from '../../src/render/theme.ts';
import { fontBytes } from '../state/assets.ts';
import { notices } from '../state/notices.svelte.ts';
import type { PackedScene } from '../protocol/packed-scene.ts';
import { spawn } from '../workers/spawn.ts';
import { clear, paintScene, type Frame } from './paint-scene.ts';

/** What to paint: a scene, with its form for a worker and the moves that were applied to that. */
export interface Subject {
  readonly scene: Scene;
  readonly packed: PackedScene;
  readonly moves: Moves;
  readonly theme: ThemeName;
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
export class Backdrop {
  readonly #onReady: () => void;
  readonly #overscan: number;
  #painter?: ReturnType<typeof spawn<'painter'>>;
  #sent?: PackedScene;
  #last?: { bitmap: ImageBitmap; frame: Frame; packed: PackedScene; key: string };
  #busy = false;

  /** `overscan` is how many pixels beyond each side are painted ahead of a pan. */
  constructor(onReady: () => void, overscan: number) {
    this.#onReady = onReady;
    this.#overscan = overscan;
  }

  /** Returns false if there is nothing to show of this scene yet, and the canvas was left alone. */
  paint(context: CanvasRenderingContext2D, subject: Subject, frame: Frame): boolean {
    const theme = THEMES[subject.theme];
    if (isSmall(subject.scene)) return (paintScene(context, subject.scene, theme, frame), true);
    const key = JSON.stringify([frame, subject.moves, subject.theme]);
    const last = this.#last?.packed === subject.packed ? this.#last : undefined;
    if (last?.key !== key && !this.#busy)
      void this.#order(subject, frame, key).catch((error: unknown) => this.#fail(error));
    if (!last) return false;
    const [now, then] = [frame.camera, last.frame.camera];
    const stretch = now.k / then.k;
    const [x, y] = [now.x - then.x * stretch, now.y - then.y * stretch].map((offset) =>
      Math.round(offset * frame.density),
    );
    const scale = (stretch * frame.density) / last.frame.density;
    clear(context, theme.background);
    context.drawImage(last.bitmap, x, y, last.bitmap.width * scale, last.bitmap.height * scale);
    return true;
  }

  dispose(): void {
    this.#painter?.terminate();
    this.#last?.bitmap.close();
  }

  #fail(error: unknown): void {
    this.#painter?.terminate();
    [this.#painter, this.#sent, this.#busy] = [undefined, undefined, false];
    notices.fail(error);
  }

  async #order(
    { packed, moves, theme }: Subject,
    { camera, width, height, density }: Frame,
    key: string,
  ): Promise<void> {
    this.#busy = true;
    if (!this.#painter) {
      this.#painter = spawn('painter');
      await Promise.race([this.#painter.failure, this.#painter.api.useFont(await fontBytes)]);
    }
    if (this.#sent !== packed) await this.#painter.api.setScene((this.#sent = packed));
    const margin = this.#overscan;
    const frame = {
      camera: { x: camera.x + margin, y: camera.y + margin, k: camera.k },
      width: width + 2 * margin,
      height: height + 2 * margin,
      density,
    };
    const bitmap = await this.#painter.api.paint(frame, moves, theme);
    this.#last?.bitmap.close();
    this.#last = { bitmap, frame, packed, key };
    this.#busy = false;
    this.#onReady();
  }
}
