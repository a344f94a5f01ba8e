import type { Connection } from '../../diagram/diagram.ts';
import type { Paint } from '../../dialect/filters.ts';
import type { Rectangle } from '../../layout/graph.ts';

export const CHANGES = ['added', 'removed', 'rewired', 'changed'] as const;
export type Change = (typeof CHANGES)[number];

/** How something looks, before a theme turns it into colours. A scene has few distinct styles. */
export interface Style {
  readonly paint: Paint | 'loop' | 'method';
  /** On the frontier of an extraction. */
  readonly faint?: boolean;
  /** Set only in a comparison. It is empty for what is unchanged, which is drawn pale. */
  readonly changes?: readonly Change[];
  readonly warning?: boolean;
  readonly line?: Exclude<Connection['style'], 'normal' | 'invisible'>;
}

/**
 * - `node`, `slot`, `row`: a node as a box, folded into another's box, or as a line of a block's listing.
 * - `stub`: an end of a cut edge; its id is the node at the other end.
 * - `block`, `range`: a basic block's frame, and a live range's bar; their ids are the name and the range's id.
 * - `group`, `tag`: a closed group, as a box or as a small tag. `enclosure`, `title`: an open group's frame and its
 *   header. Their ids are the group's key.
 * - `landmark`: a point that is named only from afar, such as the head of a loop. The more important ones come first.
 * - `def`, `use`: marks on a bar. `label`, `caption`: text alone, small or large.
 */
export type ShapeKind =
  | 'node'
  | 'slot'
  | 'row'
  | 'stub'
  | 'block'
  | 'range'
  | 'def'
  | 'use'
  | 'label'
  | 'caption'
  | 'group'
  | 'tag'
  | 'enclosure'
  | 'title'
  | 'landmark';

export interface Shape extends Rectangle {
  readonly kind: ShapeKind;
  readonly id: string;
  /** Lines, joined by line breaks. */
  readonly text: string;
  /** Smaller text: under a node's or a row's, and beside a block's. On other shapes it says what they are. */
  readonly details: string;
  /** A position in the scene's styles. */
  readonly style: number;
  /** The position of the shape that this one is attached to, or its own. */
  readonly owner: number;
  /** The position of the innermost frame that a box or a frame lies in. Only the file formats read it. */
  readonly frame?: number;
  /** The nodes that a closed group stands for. Only the file formats read it. */
  readonly members?: readonly string[];
}

export interface SceneEdge {
  /** Positions in the scene's shapes. The source may be a slot. */
  readonly from: number;
  readonly to: number;
  /** Which input of its user it is; -1 between blocks. */
  readonly index: number;
  readonly style: number;
  /** Its points are those from `start` up to `end`. A cut link has four: two at each stub. */
  readonly start: number;
  readonly end: number;
  readonly cut: number;
}

/** Shapes and text at their places. The canvas and every file format paint the same scene. */
export interface Scene {
  readonly bounds: Rectangle;
  readonly styles: readonly Style[];
  /** Back to front, but for links, which lie over blocks and under all else. */
  readonly shapes: readonly Shape[];
  readonly links: readonly SceneEdge[];
  /** (x, y) pairs. */
  readonly points: Float64Array;
  /** 1 for each point whose segment from the point before is part of a trunk that an earlier link paints. */
  readonly shared: Uint8Array;
}

export function isNode({ kind }: Shape): boolean {
  return kind === 'node' || kind === 'slot' || kind === 'row';
}

export function isClosedGroup({ kind }: Shape): boolean {
  return kind === 'group' || kind === 'tag';
}

/** Whether the shape's id is the key of a group. */
export function isGroupPart(shape: Shape): boolean {
  return isClosedGroup(shape) || shape.kind === 'enclosure' || shape.kind === 'title';
}

/** Whether the shape lies under the edges and around other shapes. */
export function isFrame({ kind }: Shape): boolean {
  return kind === 'block' || kind === 'enclosure';
}

export function enclose(rectangles: Iterable<Rectangle>, margin = 0): Rectangle {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const { x, y, width, height } of rectangles) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  if (left > right) left = top = right = bottom = 0;
  return { x: left - margin, y: top - margin, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

export function overlaps(a: Rectangle, b: Rectangle): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}
