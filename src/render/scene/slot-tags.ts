import type { Rectangle } from '../../layout/graph.ts';
import { SMALL, textWidth } from '../font.ts';
import { enclose, isNode, type Scene, type Shape } from './scene.ts';

const TAG_COLOR = '#9cc7f7';

/** Where the tag that names a value's slots in an OOP map goes: left of a row, or on the top right corner of a box. */
export function placeOfSlotTag(shape: Shape, text: string): Rectangle {
  const width = textWidth(text, SMALL) + 5;
  const height = SMALL.lineHeight;
  return shape.kind === 'row'
    ? { x: shape.x - width - 7.5, y: shape.y + (shape.height - height) / 2, width, height }
    : { x: shape.x + shape.width - width - 3.5, y: shape.y - 4 - height / 2, width, height };
}

/** The scene with these tags, by node id, as shapes of its own. The explorer paints them over the scene instead. */
export function withSlotTags(scene: Scene, tags: ReadonlyMap<string, string>): Scene {
  const shapes = scene.shapes.flatMap((shape): Shape | [] => {
    const text = isNode(shape) ? tags.get(shape.id) : undefined;
    if (text === undefined) return [];
    return {
      ...placeOfSlotTag(shape, text),
      kind: 'slot',
      id: '',
      text,
      details: '',
      style: scene.styles.length,
      owner: shape.owner,
    };
  });
  if (shapes.length === 0) return scene;
  return {
    ...scene,
    bounds: enclose([scene.bounds, enclose(shapes, 4)]),
    styles: [...scene.styles, { paint: TAG_COLOR }],
    shapes: [...scene.shapes, ...shapes],
  };
}
