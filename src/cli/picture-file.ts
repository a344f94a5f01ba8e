import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { IdealscopeError } from '../model/errors.ts';
import { builtFile } from '../node/built-files.ts';
import { toDrawing } from '../render/formats/drawing.ts';
import { encodeScene, PICTURE_FORMATS } from '../render/formats/encode.ts';
import { toSvg } from '../render/formats/svg.ts';
import type { Picture } from '../render/picture.ts';
import type { Theme } from '../render/theme.ts';
import { jsonText } from './output.ts';
import type { Session } from './session.ts';

const FORMATS = [...PICTURE_FORMATS, 'json'] as const;
type Format = (typeof FORMATS)[number];

export function formatOf(path: string): Format {
  const format = FORMATS.find((name) => extname(path).toLowerCase() === `.${name}`);
  if (!format)
    throw new IdealscopeError(`Cannot tell what to write to ${path}. End its name in .${FORMATS.join(', .')}.`);
  return format;
}

const font = (): Uint8Array => readFileSync(builtFile('DejaVuSansMono.ttf'));

/** The bytes of a picture's file. */
export async function* encodePicture(
  { scene, layoutMs, layout, diagram }: Picture,
  format: Format,
  { theme, title }: { theme: Theme; title: string },
  session: Session,
): AsyncIterable<Uint8Array> {
  if (format === 'json') {
    const facts = { layoutMs, engine: layout.engine, estimated: diagram.blocksEstimated, warnings: session.warnings };
    return yield Buffer.from(jsonText({ ...toDrawing(scene), ...facts }));
  }
  yield* await encodeScene(scene, format, {
    theme,
    title,
    font,
    hasNoOtherFonts: true,
    warn: (message) => session.warn(message),
    async toPng(whole, scale) {
      const { svgToPng } = await import('../node/png.ts');
      return svgToPng(toSvg(whole, theme, title, Math.min(1, scale)), scale, font());
    },
  });
}
