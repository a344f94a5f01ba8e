import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { inflateSync } from 'node:zlib';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import PDFDocument from 'pdfkit';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { IdealscopeError } from '../../src/model/errors.ts';
import { svgToPng } from '../../src/node/png.ts';
import { toDot } from '../../src/render/formats/dot.ts';
import { toDrawing } from '../../src/render/formats/drawing.ts';
import { toPdf } from '../../src/render/formats/pdf.ts';
import { rasterScale } from '../../src/render/formats/raster.ts';
import { toSvg } from '../../src/render/formats/svg.ts';
import type { Scene } from '../../src/render/scene/scene.ts';
import { THEMES } from '../../src/render/theme.ts';
import { phase, phaseOf } from '../dumps.ts';
import { draw, shapesOf, VIEWS } from './pictures.ts';

const FONT = readFileSync(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf'));
const TITLE = '</title><script>"&\\';
const QUOTED = /"(?:[^"\\\n]|\\.)*"/g;

const liveOops = async (view: (typeof VIEWS)[number] = 'sea') =>
  (await draw(await phaseOf('jdk25/live-oops.xml.gz'), { view, engine: 'layered' })).scene;
const pdfOf = async (scene: Scene) => Buffer.concat(await toPdf(scene, THEMES.light, TITLE, FONT)).toString('latin1');
const pageOf = (pdf: string) => /\/MediaBox \[0 0 (\S+) (\S+)\]/.exec(pdf)!.slice(1).map(Number);

describe.each([
  ['the text dump', () => phaseOf('jdk25/text-verbose.xml', 1)],
  ['names and ids', async () => phase('a"\\ </text><script> dump_spec=]]>&amp\u0007; <b> Add a"\\ dump_spec=\\N"')],
])('the strings of %s', (_, source) => {
  async function hostile() {
    const { scene } = await draw(await source(), { raw: true, template: '[idx] [name] [dump_spec]' });
    const lines = scene.shapes.flatMap(({ text }) => text.split('\n')).filter(Boolean);
    expect(lines.join()).toMatch(/<\/?script>/);
    return { scene, lines };
  }

  test('stay text in SVG', async () => {
    const { scene, lines } = await hostile();
    const file = toSvg(scene, THEMES.light, TITLE);
    expect(XMLValidator.validate(file)).toBe(true);
    const { svg } = new XMLParser({ trimValues: false, parseTagValue: false }).parse(file);
    expect(Object.keys(svg).sort()).toEqual(['#text', 'path', 'rect', 'text', 'title']);
    expect(svg.title).toBe(TITLE);
    expect(svg.text).toEqual(lines);
  });

  test('stay within quotes in DOT', async () => {
    const { scene } = await hostile();
    const statements = toDot(scene, THEMES.light, TITLE).replace(QUOTED, 'Q').split('\n').slice(4, -2);
    expect(statements).toHaveLength(scene.shapes.length + scene.links.length);
    expect(statements.filter((line) => !/^ {2}Q (-> Q )?\[(\w+=[\w.]+(, )?)+\];$/.test(line))).toEqual([]);
  });

  test('are text in PDF', async () => {
    const { scene, lines } = await hostile();
    const content = streamsOf(await pdfOf(scene));
    const pieces = lines.reduce((sum, line) => sum + Math.ceil(line.length / 250), 0);
    expect(content.find((text) => text.includes('\nBT\n'))!.match(/^BT$/gm)).toHaveLength(pieces);
  });
});

const streamsOf = (pdf: string) =>
  [...pdf.matchAll(/stream\n([^]*?)\nendstream/g)].map(([, bytes]) =>
    inflateSync(Buffer.from(bytes, 'latin1')).toString('latin1'),
  );

test('PDF writes a long line whole, in short pieces that follow each other', async () => {
  const { scene } = await draw(phase('1 ConI'), { raw: true, template: 'word '.repeat(1999) + 'words' });
  const content = streamsOf(await pdfOf(scene)).find((text) => text.includes('\nBT\n'))!;
  const glyphCounts = [...content.matchAll(/^\[<(\w+)>/gm)].map(([, glyphs]) => glyphs.length / 4);
  expect(glyphCounts).toEqual(new Array(40).fill(250));
  const lefts = [...content.matchAll(/^1 0 0 1 (\S+) \S+ Tm$/gm)].map(([, x]) => Number(x));
  expect(lefts[39] - lefts[0]).toBeCloseTo(39 * 250 * 7, 0);
});

test('PDF shapes each character once, and not the number of each node', async () => {
  const { _font: font } = new PDFDocument({ font: FONT as unknown as string }) as unknown as { _font: object };
  const shaping = vi.spyOn(Object.getPrototypeOf(font) as { layoutRun(text: string): unknown }, 'layoutRun');
  onTestFinished(() => shaping.mockRestore());
  const nodes = Array.from({ length: 200 }, (_, id) => `${id} Con`);
  await pdfOf((await draw(phase(nodes.join(';')), { raw: true, template: '[idx] [name]' })).scene);
  expect(shaping.mock.calls.flat().sort().join('')).toBe(' 0123456789Cno');
});

test('PDF writes a large page as several streams of bounded length', async () => {
  const small = await liveOops();
  const scene = { ...small, links: Array.from({ length: 700 }, () => small.links).flat() };
  const pdf = await pdfOf(scene);
  const lengths = streamsOf(pdf).map(({ length }) => length);
  expect(Math.max(...lengths)).toBeLessThan(1_001_000);
  expect(/\/Contents \[(.*?)\]/.exec(pdf)![1].match(/ R/g)!.length).toBeGreaterThan(2);
});

test.each(VIEWS)('JSON names only boxes that it holds, in the %s view', async (view) => {
  const { nodes, slots, blocks, edges } = toDrawing(await liveOops(view));
  const ids = new Set((view === 'cfg' ? blocks : nodes).map(({ id }) => id));
  const named = [...edges.flatMap(({ from, to }) => [from, to]), ...slots.map(({ host }) => host)];
  expect(named.filter((id) => !ids.has(id))).toEqual([]);
  expect(edges.filter(({ cut, points }) => points.length < 2 !== Boolean(cut))).toEqual([]);
  expect(blocks).toHaveLength(view === 'sea' ? 0 : 13);
});

test('DOT puts each node of the blocks view in one cluster', async () => {
  const scene = await liveOops('blocks');
  const members = toDot(scene, THEMES.light, '').match(/(?<=subgraph.*; )"\d+"/g)!;
  expect(members.sort()).toEqual(
    shapesOf(scene, 'node')
      .map(({ id }) => `"${id}"`)
      .sort(),
  );
});

test('DOT takes the members of a cluster from the scene, and does not search for them by position', async () => {
  const scene = await liveOops('blocks');
  const piled = { ...scene, shapes: scene.shapes.map((shape) => ({ ...shape, x: 0, y: 0 })) };
  const clustersOf = (dot: string) => dot.match(/subgraph.*/g)!;
  expect(clustersOf(toDot(scene, THEMES.light, ''))).toHaveLength(13);
  expect(clustersOf(toDot(piled, THEMES.light, ''))).toEqual(clustersOf(toDot(scene, THEMES.light, '')));
});

test.each(Object.values(THEMES))('SVG lies on the background $background', async (theme) => {
  expect(/<rect [^>]*fill="(#\w+)"/.exec(toSvg(await liveOops(), theme, ''))![1]).toBe(theme.background);
});

test('a PNG has the size of its scene, scaled', async () => {
  const scene = await liveOops();
  const png = Buffer.from(await svgToPng(toSvg(scene, THEMES.dark, ''), 0.5, FONT));
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(Math.abs(png.readUInt32BE(16) - scene.bounds.width / 2)).toBeLessThan(1);
  expect(Math.abs(png.readUInt32BE(20) - scene.bounds.height / 2)).toBeLessThan(1);
});

describe('a picture that is too large', () => {
  const sized = (width: number, height: number) => ({ x: 0, y: 0, width, height });

  test('for a PNG is scaled down with a warning, and at last refused', () => {
    expect(rasterScale(sized(800, 600))).toEqual({ scale: 2 });
    expect(rasterScale(sized(1000, 32_000))).toEqual({ scale: 0.5, warning: expect.stringContaining('50%') });
    expect(() => rasterScale(sized(1000, 1e6))).toThrow(IdealscopeError);
    expect(() => rasterScale(sized(1000, 1e6))).toThrow('SVG and PDF');
  });

  test('for a PDF page is scaled to fit one', async () => {
    const scene = await liveOops();
    expect(pageOf(await pdfOf({ ...scene, bounds: sized(800, 400) }))).toEqual([600, 300]);
    expect(pageOf(await pdfOf({ ...scene, bounds: sized(50_000, 200_000) }))).toEqual([3600, 14_400]);
  });

  test('for one SVG path is written as several', async () => {
    const small = await liveOops();
    const scene = { ...small, links: Array.from({ length: 500 }, () => small.links).flat() };
    const lengths = toSvg(scene, THEMES.light, '')
      .match(/ d="[^"]*"/g)!
      .map(({ length }) => length);
    expect(Math.max(...lengths)).toBeGreaterThan(100_000);
    expect(Math.max(...lengths)).toBeLessThan(101_000);
  });
});
