import type { Rectangle } from '../../layout/graph.ts';
import { escapeMarkup, printable } from '../../model/text.ts';
import { BASELINE_PER_EM, FONT_FAMILY, fontSize, type TextSize } from '../font.ts';
import { Painter } from '../paint.ts';
import type { Scene } from '../scene/scene.ts';
import { DASH, type Pen, type Surface, type Tracer } from '../surface.ts';
import type { Theme } from '../theme.ts';

/** XML parsers limit the length of an attribute, so a long path is written as several. */
const LONGEST_PATH = 100_000;

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function escaped(text: string): string {
  return escapeMarkup(printable(text));
}

function penAttributes({ color, width, dashed }: Pen): string {
  return ` stroke="${color}" stroke-width="${rounded(width)}"${dashed ? ` stroke-dasharray="${DASH.join(' ')}"` : ''}`;
}

class SvgSurface implements Surface {
  readonly elements: string[] = [];

  box({ x, y, width, height }: Rectangle, radius: number, fill: string | undefined, pen?: Pen): void {
    const place = `x="${rounded(x)}" y="${rounded(y)}" width="${rounded(width)}" height="${rounded(height)}"`;
    this.elements.push(
      `<rect ${place}${radius ? ` rx="${radius}"` : ''} fill="${fill ?? 'none'}"${pen ? penAttributes(pen) : ''}/>`,
    );
  }

  text(text: string, x: number, y: number, size: TextSize, color: string): void {
    const place = `x="${rounded(x)}" y="${rounded(y + fontSize(size) * BASELINE_PER_EM)}"`;
    const spaces = /^ | {2}/.test(text) ? ' xml:space="preserve"' : '';
    this.elements.push(
      `<text ${place} font-size="${rounded(fontSize(size))}" fill="${color}"${spaces}>${escaped(text)}</text>`,
    );
  }

  stroke(pen: Pen, trace: (tracer: Tracer) => void): void {
    this.#path(`fill="none"${penAttributes(pen)}`, trace);
  }

  fill(color: string, trace: (tracer: Tracer) => void): void {
    this.#path(`fill="${color}"`, trace);
  }

  #path(attributes: string, trace: (tracer: Tracer) => void): void {
    let data = '';
    const flush = (): void => {
      if (data) this.elements.push(`<path d="${data}" ${attributes}/>`);
      data = '';
    };
    trace({
      moveTo(x, y) {
        if (data.length > LONGEST_PATH) flush();
        data += `M${rounded(x)} ${rounded(y)}`;
      },
      lineTo: (x, y) => void (data += `L${rounded(x)} ${rounded(y)}`),
    });
    flush();
  }
}

/** Text stays text. A viewer that lacks our font uses another with the same advance. `scale` sets the level of detail. */
export function toSvg(scene: Scene, theme: Theme, title: string, scale = 1): string {
  const surface = new SvgSurface();
  surface.box(scene.bounds, 0, theme.background);
  new Painter(surface, scene, theme, { area: scene.bounds, scale }).paint();
  const x = rounded(scene.bounds.x);
  const y = rounded(scene.bounds.y);
  const width = rounded(scene.bounds.width);
  const height = rounded(scene.bounds.height);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}" font-family="'${FONT_FAMILY}', Menlo, 'Courier New', monospace" stroke-linejoin="round">`,
    `<title>${escaped(title)}</title>`,
    surface.elements.join('\n'),
    '</svg>\n',
  ].join('\n');
}
