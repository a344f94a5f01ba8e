import type { TabPictures } from '../../../src/analysis/tab-pictures.ts';
import { IdealscopeError } from '../../../src/model/errors.ts';
import { encodeScene } from '../../../src/render/formats/encode.ts';
import { displace } from '../../../src/render/scene/displace.ts';
import { withCaption } from '../../../src/render/scene/heading.ts';
import type { Scene } from '../../../src/render/scene/scene.ts';
import { withSlotTags } from '../../../src/render/scene/slot-tags.ts';
import { beside } from '../../../src/render/side-by-side.ts';
import { THEMES, type Theme } from '../../../src/render/theme.ts';
import { addFont } from '../../canvas/font.ts';
import { paintScene } from '../../canvas/paint-scene.ts';
import type { PictureRequest } from '../../protocol/reader.ts';

const TYPES = { svg: 'image/svg+xml', png: 'image/png', pdf: 'application/pdf', dot: 'text/vnd.graphviz' };

async function toPng(scene: Scene, k: number, theme: Theme, font: ArrayBuffer): Promise<Uint8Array> {
  await addFont(font);
  const { x, y, width, height } = scene.bounds;
  const canvas = new OffscreenCanvas(Math.ceil(width * k), Math.ceil(height * k));
  const context = canvas.getContext('2d');
  const frame = { camera: { x: -x * k, y: -y * k, k }, width: canvas.width, height: canvas.height, density: 1 };
  if (context) paintScene(context, scene, theme, frame);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** The picture that a tab shows, as a file. */
export async function exportPicture(
  pictures: TabPictures,
  request: PictureRequest,
): Promise<{ file: Blob; warnings: string[] }> {
  const { tab, format, moves, font } = request;
  const picture = pictures.pictureOf(tab);
  if (!picture) throw new IdealscopeError('There is no picture to export yet.');
  const theme = THEMES[request.theme];
  const warnings: string[] = [];
  const scenes = picture.scenes.map((scene) => withSlotTags(displace(scene, moves), request.tags));
  const captioned = picture.captions.map((caption, side) => withCaption(scenes[side], caption));
  const parts = await encodeScene(captioned.length > 0 ? captioned.reduce(beside) : scenes[0], format, {
    theme,
    title: picture.title,
    font: () => new Uint8Array(font),
    toPng: (scene, scale) => toPng(scene, scale, theme, font),
    warn: (message) => warnings.push(message),
  });
  return { file: new Blob(parts as BlobPart[], { type: TYPES[format] }), warnings };
}
