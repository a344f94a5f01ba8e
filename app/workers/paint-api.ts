import { transfer } from 'comlink';
import { displace, type Moves } from '../../src/render/scene/displace.ts';
import type { Scene } from '../../src/render/scene/scene.ts';
import { THEMES, type ThemeName } from '../../src/render/theme.ts';
import type { CanvasView } from '../camera/camera.ts';
import { addFont } from '../canvas/font.ts';
import { paintScene } from '../canvas/paint-scene.ts';
import { unpackScene, type PackedScene } from '../protocol/packed-scene.ts';
import type { PaintedBitmap, PainterApi } from '../protocol/workers.ts';

let scene: Scene | undefined;

export const paintApi: PainterApi = {
  useFont: addFont,

  async setScene(packed: PackedScene): Promise<void> {
    scene = await unpackScene(packed);
  },

  paint(frame: CanvasView, moves: Moves, theme: ThemeName): PaintedBitmap {
    const canvas = new OffscreenCanvas(Math.ceil(frame.width * frame.density), Math.ceil(frame.height * frame.density));
    const context = canvas.getContext('2d', { willReadFrequently: true });
    const callouts = context && scene ? paintScene(context, displace(scene, moves), THEMES[theme], frame) : [];
    const bitmap = canvas.transferToImageBitmap();
    return transfer({ bitmap, callouts }, [bitmap]);
  },
};
