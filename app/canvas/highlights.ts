import { SMALL, textWidth, TINY, type TextSize } from '../../src/render/font.ts';
import { Painter } from '../../src/render/paint.ts';
import { enclose, overlaps, type Link, type Scene, type Shape } from '../../src/render/scene/scene.ts';
import type { Theme } from '../../src/render/theme.ts';
import { linksOf, shapesOf } from '../camera/find-shapes.ts';
import type { CanvasSurface } from './paint-scene.ts';

/** The nodes to highlight, by id. */
export interface HighlightedNodes {
  readonly selected: readonly string[];
  /** Nodes whose edges are lit though they are not selected. */
  readonly lit?: readonly string[];
  /** The matches of a search. */
  readonly hits: readonly string[];
  /** Nodes that belong to the selected one, each with a tag: the values in an OOP map, with their locations. */
  readonly related: ReadonlyMap<string, string>;
  /** A block or live range that is selected. */
  readonly picked?: Pick<Shape, 'kind' | 'id'>;
}

/** Lighting more edges than this shows nothing, and takes long. */
const MOST_LIT = 600;

/** The shapes and links that stand out. Finding them takes a pass over the scene, so it is not done for each frame. */
export interface Highlights {
  readonly selected: readonly Shape[];
  readonly hits: readonly Shape[];
  readonly related: readonly Shape[];
  readonly tags: ReadonlyMap<string, string>;
  readonly links: readonly Link[];
}

export function findHighlights(
  scene: Scene,
  { selected, lit = selected, hits, related, picked }: HighlightedNodes,
): Highlights {
  const chosen = new Set(selected);
  const others = picked ? scene.shapes.filter(({ kind, id }) => kind === picked.kind && id === picked.id) : [];
  return {
    selected: [...shapesOf(scene, chosen), ...others],
    hits: shapesOf(scene, new Set(hits)),
    related: shapesOf(scene, new Set(related.keys())),
    tags: related,
    links: lit.length > 40 ? [] : linksOf(scene, new Set(lit)).slice(0, MOST_LIT),
  };
}

export function paintHighlights(surface: CanvasSurface, scene: Scene, theme: Theme, all: readonly Highlights[]): void {
  const { area, scale } = surface.viewport;
  const painter = new Painter(surface, scene, theme, surface.viewport);
  const ring = (shapes: readonly Shape[], color: string, width: number, dashed = false): void => {
    const pen = { color, width: Math.max(width, (0.7 * width) / scale), dashed };
    for (const shape of shapes) {
      if (!overlaps(shape, area)) continue;
      surface.box(enclose([shape], shape.kind === 'row' ? 0 : pen.width / 2 + 1), 5, undefined, pen);
      painter.badges(shape);
    }
  };
  for (const { links } of all) painter.links(links, 1.8);
  for (const { hits, related, selected, links, tags } of all) {
    ring(hits, theme.hit, 4);
    ring(related, theme.selection, 1.5, true);
    ring(selected, theme.selection, 2);
    if (scale < 0.45) continue;
    for (const { end, index, cut } of links) {
      const [x, y] = scene.points.subarray(2 * end - 2, 2 * end);
      if (index >= 0) tag(surface, theme, String(index), x, cut ? y - 22 : y - 12, TINY);
    }
    for (const shape of related) {
      const text = tags.get(shape.id) ?? '';
      const half = textWidth(text, SMALL) / 2;
      if (shape.kind === 'row') tag(surface, theme, text, shape.x - half - 10, shape.y + shape.height / 2, SMALL);
      else tag(surface, theme, text, shape.x + shape.width - half - 6, shape.y - 4, SMALL);
    }
  }
}

function tag(surface: CanvasSurface, theme: Theme, text: string, x: number, y: number, size: TextSize): void {
  const width = textWidth(text, size);
  const place = { x: x - width / 2 - 2.5, y: y - size.lineHeight / 2, width: width + 5, height: size.lineHeight };
  if (!overlaps(place, surface.viewport.area)) return;
  surface.box(place, 3, theme.selection);
  surface.text(text, x - width / 2, y, size, theme.background);
}
