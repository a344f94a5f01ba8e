import type { Rectangle } from '../layout/graph.ts';
import { isTextCovered, placeCallouts, type Callout } from './callouts.ts';
import { NORMAL, SMALL, textWidth, TINY, widest, type TextSize } from './font.ts';
import { GROUP_INSET } from './scene/groups.ts';
import { isFrame, overlaps, type SceneEdge, type Scene, type Shape } from './scene/scene.ts';
import { DASH, type Pen, type Surface, type Tracer } from './surface.ts';
import { lookOf, mix, type Look, type Theme } from './theme.ts';

export interface Viewport {
  /** What is in view, in the scene's units. */
  readonly area: Rectangle;
  /** Pixels for each unit. */
  readonly scale: number;
}

/** Below these scales, text cannot be read and outlines cannot be seen. */
const TEXT_SCALE = 0.3;
const OUTLINE_SCALE = 0.12;
/** Below this scale, the most important shapes get labels that keep their size, and values begin to fade. */
const CALLOUT_SCALE = 0.5;
/** The scale at which values have faded as far as they do, and how much of their colour is then left. */
const FADED = { scale: 0.2, share: 0.4 };
/** A view that is smaller than this many pixels across, such as the minimap, has no room for such labels. */
const LEAST_LABELLED_VIEW = 200;
/** A shorter stretch of an edge passes no box, and needs no arrow of its own. */
const LEAST_DIRECTED = 40;
const BADGE = 13;
export const ROW_INSET = 8;

/**
 * Starts the dashes of each level or upright segment on a grid. Edges that run along each other then have their gaps at
 * the same places, and do not fill them in.
 */
function withAlignedDashes(tracer: Tracer): Tracer {
  const period = DASH[0] + DASH[1];
  let fromX = 0;
  let fromY = 0;
  return {
    moveTo(x, y) {
      fromX = x;
      fromY = y;
    },
    lineTo(x, y) {
      const left = Math.min(fromX, x);
      const top = Math.min(fromY, y);
      const right = Math.max(fromX, x);
      const bottom = Math.max(fromY, y);
      const onGrid = (start: number, end: number): number => Math.min(end, Math.ceil(start / period) * period);
      const isSquare = left === right || top === bottom;
      tracer.moveTo(isSquare ? onGrid(left, right) : fromX, isSquare ? onGrid(top, bottom) : fromY);
      tracer.lineTo(isSquare ? right : x, isSquare ? bottom : y);
      fromX = x;
      fromY = y;
    },
  };
}

function faded(look: Look, { background }: Theme, scale: number): Look {
  if (scale >= CALLOUT_SCALE) return look;
  const nearness = Math.max(0, (scale - FADED.scale) / (CALLOUT_SCALE - FADED.scale));
  const share = FADED.share + (1 - FADED.share) * nearness;
  return { ...look, fill: mix(look.fill, background, share), stroke: mix(look.stroke, background, share) };
}

/** Paints a scene on any surface: only what is in view, and with less detail from afar. */
export class Painter {
  readonly #surface: Surface;
  readonly #scene: Scene;
  readonly #theme: Theme;
  readonly #viewport: Viewport;
  readonly #looks: readonly Look[];

  constructor(surface: Surface, scene: Scene, theme: Theme, viewport: Viewport = { area: scene.bounds, scale: 1 }) {
    this.#surface = surface;
    this.#scene = scene;
    this.#theme = theme;
    this.#viewport = viewport;
    this.#looks = scene.styles.map((style) => {
      const isValue = (style.paint === 'data' || style.paint === 'memory') && !style.changes && !style.warning;
      return isValue ? faded(lookOf(style, theme), theme, viewport.scale) : lookOf(style, theme);
    });
  }

  /** Returns the labels that it painted from afar. */
  paint(): Callout[] {
    const { shapes, links } = this.#scene;
    const visible = shapes.filter((shape) => overlaps(shape, this.#viewport.area));
    for (const shape of visible) if (isFrame(shape)) this.shape(shape);
    this.links(links);
    const { area, scale } = this.#viewport;
    const hasCallouts = scale < CALLOUT_SCALE && area.width * scale >= LEAST_LABELLED_VIEW;
    const callouts = hasCallouts ? placeCallouts(this.#scene, visible, scale) : [];
    for (const shape of visible)
      if (!isFrame(shape)) this.shape(shape, scale >= TEXT_SCALE && !isTextCovered(shape, callouts));
    for (const shape of visible) this.badges(shape);
    this.callouts(callouts);
    return callouts;
  }

  /** With `extraWidth`, links are painted whole and wider, to stand out from the trunks that they are part of. */
  links(links: readonly SceneEdge[], extraWidth = 0): void {
    const byStyle: SceneEdge[][] = this.#looks.map(() => []);
    for (const link of links) byStyle[link.style].push(link);
    const { scale } = this.#viewport;
    const weight = (style: number): number => this.#looks[style].lineWidth;
    for (const style of [...byStyle.keys()].sort((a, b) => weight(a) - weight(b))) {
      if (byStyle[style].length === 0) continue;
      const { stroke: color, lineWidth, dashed } = this.#looks[style];
      const width = Math.max(lineWidth + extraWidth, (extraWidth > 0 ? 1 : 0.25 * lineWidth) / scale);
      this.#surface.stroke({ color, width, dashed: dashed && scale >= TEXT_SCALE }, (tracer) => {
        for (const link of byStyle[style])
          this.#traceLink(dashed ? withAlignedDashes(tracer) : tracer, link, extraWidth > 0);
      });
      if (scale < TEXT_SCALE) continue;
      this.#surface.fill(color, (tracer) => {
        for (const link of byStyle[style]) {
          this.#traceArrow(tracer, link, 1.6 + width * 0.7);
          this.#traceDirection(tracer, link, 2.6 + width * 0.9);
        }
      });
    }
  }

  shape(shape: Shape, hasText = true): void {
    const look = this.#looks[shape.style];
    const { scale } = this.#viewport;
    if (scale < OUTLINE_SCALE && !isFrame(shape) && shape.kind !== 'group') {
      if (shape.kind === 'node' || shape.kind === 'row')
        this.#surface.box(shape, 0, shape.kind === 'row' ? look.fill : look.stroke);
      return;
    }
    this.#outline(shape, look);
    if (hasText && scale >= TEXT_SCALE) this.#label(shape, look);
  }

  badges(shape: Shape): void {
    const { badges } = this.#looks[shape.style];
    if (badges.length === 0 || this.#viewport.scale < TEXT_SCALE || shape.kind === 'stub') return;
    badges.forEach(({ sign, color }, i) => {
      const x = shape.x - (shape.kind === 'row' ? BADGE - 2 + i * BADGE : BADGE / 2 + 1);
      const y = shape.kind === 'row' ? shape.y + (shape.height - BADGE) / 2 : shape.y - BADGE / 2 + 2 + i * (BADGE + 1);
      this.#surface.box({ x, y, width: BADGE, height: BADGE }, BADGE / 2, color);
      this.#surface.text(sign, x + (BADGE - NORMAL.advance) / 2, y + BADGE / 2 - 0.3, NORMAL, this.#theme.background);
    });
  }

  callouts(callouts: readonly Callout[]): void {
    const { scale } = this.#viewport;
    const { background, text: textColor } = this.#theme;
    for (const callout of callouts) {
      const { shape, text, size, x, y, height } = callout;
      const { stroke } = this.#looks[shape.style];
      this.#surface.box(callout, 3 / scale, mix(stroke, background, 0.18), { color: stroke, width: 1 / scale });
      this.#surface.text(text, x + 4 / scale, y + height / 2, size, textColor);
    }
  }

  #traceLink(tracer: Tracer, { start, end, cut }: SceneEdge, whole: boolean): void {
    const { points, shared } = this.#scene;
    const { x: left, y: top, width, height } = this.#viewport.area;
    const right = left + width;
    const bottom = top + height;
    let penAt = -1;
    for (let point = start + 1; point < end; point++) {
      if ((shared[point] && !whole) || (cut && point === start + 2)) continue;
      const x1 = points[2 * point - 2];
      const y1 = points[2 * point - 1];
      const x2 = points[2 * point];
      const y2 = points[2 * point + 1];
      if (
        (x1 < left && x2 < left) ||
        (x1 > right && x2 > right) ||
        (y1 < top && y2 < top) ||
        (y1 > bottom && y2 > bottom)
      )
        continue;
      if (penAt !== point - 1) tracer.moveTo(x1, y1);
      tracer.lineTo(x2, y2);
      penAt = point;
    }
  }

  /** Every edge enters its user from above. */
  #traceArrow(tracer: Tracer, { end, cut }: SceneEdge, halfWidth: number): void {
    const x = this.#scene.points[2 * end - 2];
    const y = this.#scene.points[2 * end - 1];
    if (cut || !overlaps({ x, y, width: 0, height: 0 }, this.#viewport.area)) return;
    tracer.moveTo(x, y + 0.5);
    tracer.lineTo(x - halfWidth, y - 2 * halfWidth);
    tracer.lineTo(x + halfWidth, y - 2 * halfWidth);
  }

  /**
   * An edge that goes around a group joins others before its arrow, so a branch past the group would look like a loop.
   * It gets another arrow on its longest upright stretch, off the middle so that opposite arrows do not touch.
   */
  #traceDirection(tracer: Tracer, { from, to, start, end, cut }: SceneEdge, halfWidth: number): void {
    const { shapes, points } = this.#scene;
    if (cut || shapes[from].kind !== 'group' || shapes[to].kind !== 'group') return;
    let longest = { x: 0, y: 0, drop: 0 };
    for (let point = start + 2; point < end - 1; point++) {
      const [x, y] = [points[2 * point], points[2 * point + 1]];
      const drop = y - points[2 * point - 1];
      if (x === points[2 * point - 2] && Math.abs(drop) > Math.abs(longest.drop))
        longest = { x, y: y - 0.6 * drop, drop };
    }
    const { x, y, drop } = longest;
    if (Math.abs(drop) < LEAST_DIRECTED) return;
    const reach = Math.sign(drop) * halfWidth;
    tracer.moveTo(x, y + reach);
    tracer.lineTo(x - halfWidth, y - reach);
    tracer.lineTo(x + halfWidth, y - reach);
  }

  #outline(shape: Shape, look: Look): void {
    const theme = this.#theme;
    const surface = this.#surface;
    const pen: Pen = { color: look.stroke, width: look.borderWidth, dashed: look.dashed };
    switch (shape.kind) {
      case 'node':
        return surface.box(shape, 4, look.fill, pen);
      case 'slot':
        return surface.box(shape, 3, look.fill, { ...pen, width: pen.width * 0.8 });
      case 'stub':
        return surface.box(shape, shape.height / 2, theme.background, { ...pen, width: 0.8, dashed: false });
      case 'row':
        surface.box(shape, 0, mix(look.fill, theme.block, look.text === theme.text ? 0.7 : 1));
        return surface.box({ ...shape, width: 3 }, 0, look.stroke);
      case 'block':
        return surface.box(
          shape,
          6,
          look.tint ? mix(look.tint, theme.block, 0.22) : theme.block,
          look.badges.length > 0 || look.tint ? pen : { color: theme.blockBorder, width: 1 },
        );
      case 'group':
        return surface.box(shape, 6, mix(look.tint ?? look.stroke, theme.background, look.tint ? 0.35 : 0.13), {
          ...pen,
          width: Math.max(1.3, pen.width),
        });
      case 'tag':
        return surface.box(shape, shape.height / 2, mix(look.stroke, theme.background, 0.08), { ...pen, dashed: true });
      case 'enclosure':
        return surface.box(shape, 8, mix(look.stroke, theme.background, 0.05), {
          ...pen,
          width: Math.max(1.3, 1 / this.#viewport.scale),
        });
      case 'range':
      case 'def':
        return surface.box(shape, shape.width / 2, look.stroke);
      case 'use':
        return surface.box(shape, shape.width / 2, theme.background, { ...pen, width: 1.3 });
    }
  }

  #label(shape: Shape, look: Look): void {
    const { x, y, width, height, kind, text } = shape;
    if (kind === 'enclosure' || kind === 'landmark') return;
    const lines = text === '' ? [] : text.split('\n');
    const details = shape.details === '' ? [] : shape.details.split('\n');
    const write = (
      rows: readonly string[],
      left: number | undefined,
      top: number,
      size: TextSize,
      color: string,
    ): void =>
      rows.forEach((row, i) => {
        const start = left ?? x + (width - textWidth(row, size)) / 2;
        if (row !== '') this.#surface.text(row, start, top + (i + 0.5) * size.lineHeight, size, color);
      });
    if (kind === 'block') {
      write(lines, x + 8, y + 4, NORMAL, this.#theme.text);
      write(details, x + 18 + widest(lines, NORMAL), y + 5.5, SMALL, this.#theme.quietText);
    } else if (kind === 'group' || kind === 'title') {
      const top = y + (height - NORMAL.lineHeight - details.length * SMALL.lineHeight) / 2;
      write([kind === 'group' ? '▸' : '▾'], x + 9, top, NORMAL, this.#theme.text);
      write(lines, x + GROUP_INSET, top, NORMAL, this.#theme.text);
      // The last line has the counts, which matter less than the names above it.
      const names = details.slice(0, -1);
      const countsTop = top + NORMAL.lineHeight + names.length * SMALL.lineHeight;
      write(names, x + GROUP_INSET, top + NORMAL.lineHeight, SMALL, this.#theme.text);
      write(details.slice(-1), x + GROUP_INSET, countsTop, SMALL, this.#theme.quietText);
    } else if (kind === 'caption') {
      write(lines, x, y, NORMAL, this.#theme.text);
    } else if (kind === 'node' || kind === 'row') {
      const left = kind === 'row' ? x + ROW_INSET : undefined;
      const top = y + (height - lines.length * NORMAL.lineHeight - details.length * SMALL.lineHeight) / 2;
      write(lines, left, top, NORMAL, look.text);
      write(details, left, top + lines.length * NORMAL.lineHeight, SMALL, look.quietText);
    } else {
      const size = kind === 'slot' || kind === 'tag' ? SMALL : TINY;
      const color = kind === 'slot' ? look.text : this.#theme.quietText;
      write(lines, undefined, y + (height - size.lineHeight) / 2, size, color);
    }
  }
}
