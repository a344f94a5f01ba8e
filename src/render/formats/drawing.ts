import type { Rectangle } from '../../layout/graph.ts';
import { isClosedGroup, type Change, type Scene, type Shape } from '../scene/scene.ts';

interface DrawnBox extends Rectangle {
  readonly id: string;
  readonly text: string;
  readonly details?: string;
  readonly faint?: true;
  readonly changes?: readonly Change[];
  /** Set for a closed group: the nodes that it stands for. */
  readonly members?: readonly string[];
}

/** A picture's geometry, as `render -o x.json` writes it. */
export interface Drawing {
  readonly nodes: readonly DrawnBox[];
  /** The nodes that are folded into a slot of the node `host`. */
  readonly slots: readonly (DrawnBox & { readonly host: string })[];
  readonly blocks: readonly DrawnBox[];
  /** The frames of the open groups, if there are any. */
  readonly enclosures?: readonly DrawnBox[];
  readonly edges: readonly { from: string; to: string; index?: number; points: number[][]; cut?: true }[];
}

export function toDrawing({ shapes, links, points, styles }: Scene): Drawing {
  const idOf = ({ kind, id }: Shape): string => (kind === 'block' ? `B${id}` : id);
  const boxOf = (shape: Shape): DrawnBox => {
    const { x, y, width, height, text, details, members } = shape;
    const { faint, changes } = styles[shape.style];
    return {
      id: idOf(shape),
      x,
      y,
      width,
      height,
      text,
      details: details || undefined,
      faint: faint || undefined,
      changes,
      members,
    };
  };
  const enclosures = shapes.filter(({ kind }) => kind === 'enclosure').map(boxOf);
  return {
    nodes: shapes.filter((shape) => shape.kind === 'node' || shape.kind === 'row' || isClosedGroup(shape)).map(boxOf),
    slots: shapes
      .filter(({ kind }) => kind === 'slot')
      .map((slot) => ({ ...boxOf(slot), host: shapes[slot.owner].id })),
    blocks: shapes.filter(({ kind }) => kind === 'block').map(boxOf),
    enclosures: enclosures.length > 0 ? enclosures : undefined,
    edges: links.map(({ from, to, index, start, end, cut }) => ({
      from: idOf(shapes[shapes[from].owner]),
      to: idOf(shapes[to]),
      index: index < 0 ? undefined : index,
      points: Array.from({ length: cut ? 0 : end - start }, (_, i) => [
        points[2 * (start + i)],
        points[2 * (start + i) + 1],
      ]),
      cut: cut ? true : undefined,
    })),
  };
}
