import { printable } from '../../model/text.ts';
import { withCaption, withLegend } from '../scene/heading.ts';
import type { Scene } from '../scene/scene.ts';
import type { Theme } from '../theme.ts';
import { toDot } from './dot.ts';
import { rasterScale } from './raster.ts';
import { toSvgBytes } from './svg.ts';

export const PICTURE_FORMATS = ['svg', 'png', 'pdf', 'dot'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

/** How a picture looks, and what only the platform can do for it. */
export interface Encoding {
  readonly theme: Theme;
  readonly title: string;
  font(): Uint8Array;
  toPng(scene: Scene, scale: number): Promise<Uint8Array>;
  /** Whether `toPng` has no other font to fall back on. */
  readonly hasNoOtherFonts?: boolean;
  warn(message: string): void;
}

/** The font has Latin letters, punctuation and our own signs. Looking up any other character takes loading pdfkit. */
const UNUSUAL = /[^\n -\u017f\u2010-\u2026\u2190-\u21ff−✎▸▾]/gu;
const MOST_QUOTED = 8;

async function warnOfMissingGlyphs({ shapes }: Scene, encoding: Encoding): Promise<void> {
  const unusual = new Set(shapes.flatMap(({ text, details }) => (text + details).match(UNUSUAL) ?? []));
  const missing = unusual.size > 0 ? (await import('./pdf.ts')).withoutGlyphs([...unusual], encoding.font()) : [];
  if (missing.length === 0) return;
  const quoted = missing.slice(0, MOST_QUOTED).join('') + (missing.length > MOST_QUOTED ? '…' : '');
  encoding.warn(
    `The picture's font lacks the characters "${printable(quoted)}", so they are shown as boxes. SVG keeps them.`,
  );
}

/** The bytes of a picture's file. */
export async function encodeScene(scene: Scene, format: PictureFormat, encoding: Encoding): Promise<Uint8Array[]> {
  const { theme } = encoding;
  const title = encoding.title.replace('\n', ': ');
  const whole = withCaption(withLegend(scene), encoding.title);
  switch (format) {
    case 'svg':
      return [toSvgBytes(whole, theme, title)];
    case 'dot':
      return [new TextEncoder().encode(toDot(scene, theme, title))];
    case 'pdf':
      await warnOfMissingGlyphs(whole, encoding);
      return (await import('./pdf.ts')).toPdf(whole, theme, title, encoding.font());
    case 'png': {
      const { scale, warning } = rasterScale(whole.bounds);
      if (warning) encoding.warn(warning);
      if (encoding.hasNoOtherFonts) await warnOfMissingGlyphs(whole, encoding);
      return [await encoding.toPng(whole, scale)];
    }
  }
}
