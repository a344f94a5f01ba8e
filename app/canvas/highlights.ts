import { groupBy } from '../../src/graph/pairing.ts';
import type { Rectangle } from '../../src/layout/graph.ts';
import type { Callout } from '../../src/render/callouts.ts';
import { SMALL, textWidth, TINY, type TextSize } from '../../src/render/font.ts';
import { Painter } from '../../src/render/paint.ts';
import { enclose, overlaps, type SceneEdge, type Scene, type Shape } from '../../src/render/scene/scene.ts';
import { placeOfSlotTag } from '../../src/render/scene/slot-tags.ts';
import type { Theme } from '../../src/render/theme.ts';
import { middleOf } from '../camera/camera.ts';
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

interface Badge extends Rectangle {
  readonly text: string;
}

/** The shapes and links that stand out. Finding them takes a pass over the scene, so it is not done for each frame. */
export interface Highlights {
  readonly selected: readonly Shape[];
  readonly hits: readonly Shape[];
  readonly related: readonly Shape[];
  readonly tags: ReadonlyMap<string, string>;
  readonly links: readonly SceneEdge[];
  /** The number of the input that each lit edge ends in. */
  readonly badges: readonly Badge[];
}

export function findHighlights(
  scene: Scene,
  { selected, lit = selected, hits, related, picked }: HighlightedNodes,
): Highlights {
  const chosen = new Set(selected);
  const others = picked ? scene.shapes.filter(({ kind, id }) => kind === picked.kind && id === picked.id) : [];
  const links = lit.length > 40 ? [] : linksOf(scene, new Set(lit)).slice(0, MOST_LIT);
  return {
    selected: [...shapesOf(scene, chosen), ...others],
    hits: shapesOf(scene, new Set(hits)),
    related: shapesOf(scene, new Set(related.keys())),
    tags: related,
    links,
    badges: placeBadges(scene, links),
  };
}

/** Each badge sits on its edge above the input, as low as it can without covering a slot, a stub or another badge. */
function placeBadges({ shapes, points }: Scene, links: readonly SceneEdge[]): Badge[] {
  if (links.length === 0) return [];
  const height = TINY.lineHeight;
  const users = new Set(links.map(({ to }) => to));
  const taken = new Map([...users].map((user): [number, Rectangle[]] => [user, []]));
  for (const shape of shapes) if (shape !== shapes[shape.owner]) taken.get(shape.owner)?.push(shape);
  return links.flatMap(({ to, end, index }) => {
    if (index < 0) return [];
    const text = String(index);
    const width = textWidth(text, TINY) + 5;
    const obstacles = taken.get(to) ?? [];
    let badge = { text, x: points[2 * end - 2] - width / 2, y: points[2 * end - 1] - 6 - height, width, height };
    const coveredBy = (): Rectangle | undefined => obstacles.find((other) => other.width > 0 && overlaps(other, badge));
    for (let other = coveredBy(); other; other = coveredBy()) badge = { ...badge, y: other.y - height - 1 };
    obstacles.push(badge);
    return badge;
  });
}

/** The `callouts` of the picture below stay readable: lit edges pass behind them, and a ring goes around its shape's. */
export function paintHighlights(
  surface: CanvasSurface,
  scene: Scene,
  theme: Theme,
  all: readonly Highlights[],
  callouts: readonly Callout[],
): void {
  const { area, scale } = surface.viewport;
  const painter = new Painter(surface, scene, theme, surface.viewport);
  const calloutsById = groupBy(callouts, ({ shape }) => shape.id);
  const ring = (shapes: readonly Shape[], color: string, width: number, dashed = false): void => {
    const pen = { color, width: Math.max(width, (0.7 * width) / scale), dashed };
    for (const shape of shapes) {
      if (!overlaps(shape, area)) continue;
      const own = calloutsById.get(shape.id)?.filter((callout) => overlaps(callout, shape)) ?? [];
      surface.box(enclose([shape, ...own], shape.kind === 'row' ? 0 : pen.width / 2 + 1), 5, undefined, pen);
      painter.badges(shape);
    }
  };
  for (const { links } of all) painter.links(links, 1.8);
  if (all.some(({ links }) => links.length > 0)) painter.callouts(callouts);
  for (const { hits, related, selected, badges, tags } of all) {
    ring(hits, theme.hit, 4);
    ring(related, theme.selection, 1.5, true);
    ring(selected, theme.selection, 2);
    if (scale < 0.45) continue;
    for (const { text, x, y, width, height } of badges) tag(surface, theme, text, x + width / 2, y + height / 2, TINY);
    for (const shape of related) {
      const text = tags.get(shape.id) ?? '';
      const [x, y] = middleOf(placeOfSlotTag(shape, text));
      tag(surface, theme, text, x, y, SMALL);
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
