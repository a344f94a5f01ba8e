import PDFDocument from 'pdfkit';
import type { Rectangle } from '../../layout/graph.ts';
import { printable } from '../../model/text.ts';
import { BASELINE_PER_EM, fontSize, type TextSize } from '../font.ts';
import { Painter } from '../paint.ts';
import type { Scene } from '../scene/scene.ts';
import { DASH, type Pen, type Surface, type Tracer } from '../surface.ts';
import type { Theme } from '../theme.ts';
import { TextBytes } from './text-bytes.ts';

/** PDF readers refuse a page with a longer side, in points. */
const LONGEST_SIDE = 14_400;
const POINTS_PER_PIXEL = 0.75;
/** The time that pdfkit takes for a text grows with the square of its words, so a long line is written in pieces. */
const TEXT_PIECE = /.{1,250}/gsu;
/** How many characters of drawing operators are compressed together. */
const STREAM_LENGTH = 1_000_000;

class PdfSurface implements Surface {
  readonly #pdf: PDFKit.PDFDocument;

  constructor(pdf: PDFKit.PDFDocument) {
    this.#pdf = pdf;
  }

  box({ x, y, width, height }: Rectangle, radius: number, fill: string | undefined, pen?: Pen): void {
    if (pen) this.#take(pen);
    const pdf = radius ? this.#pdf.roundedRect(x, y, width, height, radius) : this.#pdf.rect(x, y, width, height);
    if (fill && pen) pdf.fillAndStroke(fill, pen.color);
    else if (fill) pdf.fill(fill);
    else pdf.stroke();
  }

  text(text: string, x: number, y: number, size: TextSize, color: string): void {
    const baseline = y + fontSize(size) * BASELINE_PER_EM;
    this.#pdf.fontSize(fontSize(size)).fillColor(color);
    let left = x;
    for (const [piece] of text.matchAll(TEXT_PIECE)) {
      this.#pdf.text(piece, left, baseline, { lineBreak: false, baseline: 'alphabetic' });
      left = this.#pdf.x;
    }
  }

  stroke(pen: Pen, trace: (tracer: Tracer) => void): void {
    this.#take(pen);
    trace(this.#pdf);
    this.#pdf.stroke();
  }

  fill(color: string, trace: (tracer: Tracer) => void): void {
    this.#pdf.fillColor(color);
    trace(this.#pdf);
    this.#pdf.fill();
  }

  #take({ color, width, dashed }: Pen): void {
    this.#pdf.lineWidth(width).strokeColor(color);
    if (dashed) this.#pdf.dash(DASH[0], { space: DASH[1] });
    else this.#pdf.undash();
  }
}

/**
 * pdfkit keeps a buffer for each drawing operator until the page ends, which takes many times the memory of the file.
 * This makes it write the page as a list of streams, each compressed when it is full. Returns a function that writes
 * the last one.
 */
function writePageInStreams(pdf: PDFKit.PDFDocument): () => void {
  const streams = [pdf.page.content];
  Object.assign(pdf.page.dictionary.data, { Contents: streams });
  const operators = new TextBytes();
  const flush = (): void => {
    const stream = pdf.ref({});
    stream.end(operators.bytes);
    streams.push(stream);
    operators.length = 0;
  };
  pdf.addContent = (operator: string) => {
    if (operators.length > STREAM_LENGTH) flush();
    operators.addText(`${operator}\n`);
    return pdf;
  };
  return flush;
}

interface GlyphRun {
  readonly glyphs: readonly unknown[];
  readonly positions: readonly unknown[];
  readonly advanceWidth: number;
}

interface EmbeddedFont {
  readonly font: { hasGlyphForCodePoint(codePoint: number): boolean };
  layoutCached(word: string): GlyphRun;
}

/** pdfkit has no public way to the font that it has parsed. */
function fontOf(pdf: PDFKit.PDFDocument): EmbeddedFont {
  return (pdf as unknown as { _font: EmbeddedFont })._font;
}

/**
 * pdfkit shapes each word and keeps kilobytes for it, and each node's number is another word. In a monospace font an
 * ASCII word is only its characters in a row, so this makes it shape and keep those instead.
 */
function shapeByCharacter(font: EmbeddedFont): void {
  const shape = font.layoutCached.bind(font);
  font.layoutCached = (word) => {
    if (!/^[ -~]+$/.test(word)) return shape(word);
    const runs = word.split('').map(shape);
    return {
      glyphs: runs.map(({ glyphs }) => glyphs[0]),
      positions: runs.map(({ positions }) => positions[0]),
      advanceWidth: runs.reduce((sum, { advanceWidth }) => sum + advanceWidth, 0),
    };
  };
}

/** Those of some characters that a font cannot draw. */
export function withoutGlyphs(characters: readonly string[], font: Uint8Array): string[] {
  const parsed = fontOf(new PDFDocument({ font: font as unknown as string, autoFirstPage: false }));
  return characters.filter((character) => !parsed.font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0));
}

/** One page of vectors and real text, scaled down if it would be larger than a page may be. */
export async function toPdf(scene: Scene, theme: Theme, title: string, font: Uint8Array): Promise<Uint8Array[]> {
  const { x, y, width, height } = scene.bounds;
  const scale = Math.min(POINTS_PER_PIXEL, LONGEST_SIDE / width, LONGEST_SIDE / height);
  // Its types know only font names here, but it takes bytes too, and then loads no font of its own.
  const options = { size: [width * scale, height * scale], margin: 0, font: font as unknown as string };
  const pdf = new PDFDocument({ ...options, info: { Title: printable(title), Creator: 'idealscope' } });
  const chunks: Uint8Array[] = [];
  pdf.on('data', (chunk: Uint8Array) => chunks.push(chunk));
  const ended = new Promise((resolve) => pdf.on('end', resolve));
  shapeByCharacter(fontOf(pdf));
  const endPage = writePageInStreams(pdf);
  pdf.scale(scale).translate(-x, -y).lineJoin('round');
  const surface = new PdfSurface(pdf);
  surface.box(scene.bounds, 0, theme.background);
  new Painter(surface, scene, theme).paint();
  endPage();
  pdf.end();
  await ended;
  return chunks;
}
