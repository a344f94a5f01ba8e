import type { Rectangle } from '../layout/graph.ts';
import { shorten } from '../model/text.ts';
import { NORMAL, SMALL, textWidth, widest, type TextSize } from './font.ts';
import { isClosedGroup, overlaps, type Scene, type Shape } from './scene/scene.ts';

/** A label that keeps its size on screen while the shape that it names is too small to be read. */
export interface Callout extends Rectangle {
  readonly shape: Shape;
  readonly text: string;
  /** In the scene's units. */
  readonly size: TextSize;
}

const LONGEST_TEXT = 46;
/** The side of the cells that record which parts of the screen are taken, in pixels. */
const CELL = 6;

interface Tier {
  readonly size: TextSize;
  /** The pixels that it keeps free around it, across and down. */
  readonly clearance: readonly [x: number, y: number];
  /** It is left out below this scale. */
  readonly leastScale: number;
  holds(shape: Shape, isControl: boolean, isChanged: boolean): boolean;
}

const isBody = ({ kind }: Shape): boolean => kind === 'node' || kind === 'row';

/** What is named first where there is not room for all. A line of a listing would hide others, so only a changed one is. */
const TIERS: readonly Tier[] = [
  { size: NORMAL, clearance: [2, 1], leastScale: 0, holds: ({ kind }) => kind === 'title' || kind === 'group' },
  { size: NORMAL, clearance: [4, 2], leastScale: 0, holds: ({ kind }) => kind === 'landmark' },
  { size: SMALL, clearance: [12, 8], leastScale: 0, holds: (shape, _, isChanged) => isChanged && isBody(shape) },
  { size: SMALL, clearance: [16, 8], leastScale: 0, holds: ({ kind }) => kind === 'block' },
  { size: SMALL, clearance: [16, 6], leastScale: 0, holds: ({ kind }, isControl) => isControl && kind === 'node' },
  { size: SMALL, clearance: [8, 4], leastScale: 0.15, holds: isClosedGroup },
  { size: SMALL, clearance: [30, 16], leastScale: 0.15, holds: ({ kind }) => kind === 'node' },
];

/** Chooses the labels for some shapes at a scale, as a map does: the most important first, and none over another. */
export function placeCallouts({ styles }: Scene, shapes: readonly Shape[], scale: number): Callout[] {
  const tiers = TIERS.map((): Shape[] => []);
  for (const shape of shapes) {
    const { paint, changes } = styles[shape.style];
    const isControl = paint === 'control' || paint === 'mixed';
    tiers[TIERS.findIndex(({ holds }) => holds(shape, isControl, Boolean(changes?.length)))]?.push(shape);
  }

  const taken = new Set<number>();
  const callouts: Callout[] = [];
  const hasFewShapes = shapes.length < 100;
  TIERS.forEach(({ size: onScreen, clearance, leastScale }, tier) => {
    if (scale < leastScale && !hasFewShapes && callouts.length > 0) return;
    const size = { advance: onScreen.advance / scale, lineHeight: onScreen.lineHeight / scale };
    for (const shape of tiers[tier]) {
      const isFramed = shape.kind === 'title' || shape.kind === 'group' || shape.kind === 'block';
      const middleY = shape.y + (shape.kind === 'block' ? 0 : shape.height / 2);
      if (taken.has(cellAt((shape.x + (isFramed ? 0 : shape.width / 2)) * scale, middleY * scale))) continue;
      const text = shorten(labelOf(shape), LONGEST_TEXT);
      const width = textWidth(text, size) + 8 / scale;
      const height = size.lineHeight + 2 / scale;
      const place = {
        x: isFramed ? shape.x : shape.x + (shape.width - width) / 2,
        y: middleY - height / 2,
        width,
        height,
      };
      if (text === '' || cellsOf(place, scale, clearance).some((cell) => taken.has(cell))) continue;
      for (const cell of cellsOf(place, scale, [0, 0])) taken.add(cell);
      callouts.push({ ...place, shape, text, size });
    }
  });
  return callouts;
}

/** A trap has the opcode of a call, so it is named by its reason, which is the first line of its details. */
function labelOf({ kind, text, details }: Shape): string {
  const lines = kind === 'node' && details.startsWith('trap: ') ? details : text;
  return lines.split('\n')[0].trim().replace(/ +/g, ' ');
}

/** Whether a label lies over a node's own text, which would then show only in part. */
export function isTextCovered(shape: Shape, callouts: readonly Callout[]): boolean {
  if (shape.kind !== 'node' || callouts.length === 0) return false;
  const width = Math.max(widest(shape.text.split('\n'), NORMAL), widest(shape.details.split('\n'), SMALL));
  const area = { x: shape.x + (shape.width - width) / 2, y: shape.y, width, height: shape.height };
  return callouts.some((callout) => overlaps(callout, area));
}

function cellAt(x: number, y: number): number {
  return Math.floor(x / CELL) * 2 ** 26 + Math.floor(y / CELL);
}

function cellsOf({ x, y, width, height }: Rectangle, scale: number, [across, down]: Tier['clearance']): number[] {
  const cells: number[] = [];
  const start = (value: number): number => Math.floor(value / CELL) * CELL;
  for (let left = start(x * scale - across); left < (x + width) * scale + across; left += CELL) {
    for (let top = start(y * scale - down); top < (y + height) * scale + down; top += CELL)
      cells.push(cellAt(left, top));
  }
  return cells;
}
