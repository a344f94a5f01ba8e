import type { Rectangle } from '../../layout/graph.ts';
import { escapeMarkup, printable } from '../../model/text.ts';
import { BASELINE_PER_EM, FONT_FAMILY, fontSize, type TextSize } from '../font.ts';
import { Painter } from '../paint.ts';
import type { Scene } from '../scene/scene.ts';
import { DASH, type Pen, type Surface, type Tracer } from '../surface.ts';
import type { Theme } from '../theme.ts';
import { TextBytes } from './text-bytes.ts';

/** XML parsers limit the length of an attribute, so a long path is written as several. */
const LONGEST_PATH = 100_000;
const LINES_AT_ONCE = 256;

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
  readonly #text = new TextBytes();
  /** Lines that are not yet in `#text`. Encoding many at once is faster than encoding each. */
  #lines: string[] = [];

  addLine(line: string): void {
    if (this.#lines.push(line) >= LINES_AT_ONCE) this.#writeLines();
  }

  finish(): Uint8Array {
    this.#writeLines();
    return this.#text.bytes;
  }

  box({ x, y, width, height }: Rectangle, radius: number, fill: string | undefined, pen?: Pen): void {
    const place = `x="${rounded(x)}" y="${rounded(y)}" width="${rounded(width)}" height="${rounded(height)}"`;
    this.addLine(
      `<rect ${place}${radius ? ` rx="${radius}"` : ''} fill="${fill ?? 'none'}"${pen ? penAttributes(pen) : ''}/>`,
    );
  }

  text(text: string, x: number, y: number, size: TextSize, color: string): void {
    const place = `x="${rounded(x)}" y="${rounded(y + fontSize(size) * BASELINE_PER_EM)}"`;
    const spaces = /^ | {2}/.test(text) ? ' xml:space="preserve"' : '';
    this.addLine(
      `<text ${place} font-size="${rounded(fontSize(size))}" fill="${color}"${spaces}>${escaped(text)}</text>`,
    );
  }

  stroke(pen: Pen, trace: (tracer: Tracer) => void): void {
    this.#path(`fill="none"${penAttributes(pen)}`, trace);
  }

  fill(color: string, trace: (tracer: Tracer) => void): void {
    this.#path(`fill="${color}"`, trace);
  }

  #writeLines(): void {
    if (this.#lines.length > 0) this.#text.addText(`${this.#lines.join('\n')}\n`);
    this.#lines = [];
  }

  #path(attributes: string, trace: (tracer: Tracer) => void): void {
    this.#writeLines();
    const tracer = new PathWriter(this.#text, attributes);
    trace(tracer);
    tracer.close();
  }
}

class PathWriter implements Tracer {
  readonly #text: TextBytes;
  readonly #attributes: string;
  /** Where the data of the open `path` element starts, or -1 if none is open. */
  #start = -1;

  constructor(text: TextBytes, attributes: string) {
    this.#text = text;
    this.#attributes = attributes;
  }

  moveTo(x: number, y: number): void {
    if (this.#text.length - this.#start > LONGEST_PATH) this.close();
    this.#addPoint('M', x, y);
  }

  lineTo(x: number, y: number): void {
    this.#addPoint('L', x, y);
  }

  close(): void {
    if (this.#start >= 0) this.#text.addText(`" ${this.#attributes}/>\n`);
    this.#start = -1;
  }

  #addPoint(command: string, x: number, y: number): void {
    if (this.#start < 0) {
      this.#text.addText('<path d="');
      this.#start = this.#text.length;
    }
    this.#text.addNumberAfter(command, x);
    this.#text.addNumberAfter(' ', y);
  }
}

export function toSvg(scene: Scene, theme: Theme, title: string, scale = 1): string {
  return new TextDecoder().decode(toSvgBytes(scene, theme, title, scale));
}

/** Text stays text. A viewer that lacks our font uses another with the same advance. `scale` sets the level of detail. */
export function toSvgBytes(scene: Scene, theme: Theme, title: string, scale = 1): Uint8Array {
  const surface = new SvgSurface();
  const x = rounded(scene.bounds.x);
  const y = rounded(scene.bounds.y);
  const width = rounded(scene.bounds.width);
  const height = rounded(scene.bounds.height);
  surface.addLine(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}" font-family="'${FONT_FAMILY}', Menlo, 'Courier New', monospace" stroke-linejoin="round">`,
  );
  surface.addLine(`<title>${escaped(title)}</title>`);
  surface.box(scene.bounds, 0, theme.background);
  new Painter(surface, scene, theme, { area: scene.bounds, scale }).paint();
  surface.addLine('</svg>');
  return surface.finish();
}
