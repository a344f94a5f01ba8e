import { oneLine, shorten } from '../../model/text.ts';
import { NORMAL, textWidth, widest } from '../font.ts';
import { CHANGES, enclose, type Scene, type Shape, type Style } from './scene.ts';

/** What a file puts above a picture, since it has no explorer around it. */

const HEIGHT = 22;
const GAP = 16;
const LONGEST_CAPTION = 140;

type Addition = Pick<Shape, 'kind' | 'text' | 'width' | 'height'> & { readonly style: Style };

function withRowAbove(scene: Scene, row: readonly Addition[]): Scene {
  let right = scene.bounds.x;
  const shapes = row.map((addition, i): Shape => {
    const x = right + GAP;
    right = x + addition.width;
    const style = scene.styles.length + i;
    const owner = scene.shapes.length + i;
    return { ...addition, x, y: scene.bounds.y - addition.height, id: '', details: '', style, owner };
  });
  return {
    ...scene,
    bounds: enclose([scene.bounds, enclose(shapes, GAP)]),
    styles: [...scene.styles, ...row.map(({ style }) => style)],
    shapes: [...scene.shapes, ...shapes],
  };
}

/** Any scene but a comparison's is unchanged. */
export function withLegend(scene: Scene): Scene {
  if (!scene.styles.some(({ changes }) => changes)) return scene;
  return withRowAbove(
    scene,
    CHANGES.map((text) => {
      return {
        kind: 'node',
        text,
        width: textWidth(text, NORMAL) + GAP,
        height: HEIGHT,
        style: { paint: null, changes: [text] },
      };
    }),
  );
}

export function withCaption(scene: Scene, caption: string): Scene {
  const lines = caption.split('\n').map((line) => shorten(oneLine(line), LONGEST_CAPTION));
  const size = { width: widest(lines, NORMAL), height: lines.length * NORMAL.lineHeight };
  return withRowAbove(scene, [{ kind: 'caption', text: lines.join('\n'), ...size, style: { paint: null } }]);
}
