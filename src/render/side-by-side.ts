import type { Overlay } from '../compare/overlay.ts';
import { renamedKey } from '../model/folding.ts';
import type { NodeId } from '../model/phase.ts';
import { drawPicture, renamed, type LayOut, type Picture, type PictureOptions } from './picture.ts';
import { enclose, isGroupPart, isNode, type Scene } from './scene/scene.ts';
import { comparedSubject, type Annotate } from './subject.ts';

const GAP = 80;

/**
 * The earlier phase, drawn at the places that its nodes have in the later. Options and shapes have the overlay's ids.
 * The structure in `options.folding` is that of the earlier phase.
 */
export async function drawBefore(
  overlay: Overlay,
  after: Picture,
  options: PictureOptions,
  layOut: LayOut,
  annotate: Annotate,
): Promise<Scene> {
  const { view, extraction, folding, reveal = [], marks = new Map() } = options;
  const { forward, backward } = overlay.difference;
  const old = (ids: readonly NodeId[]): NodeId[] => ids.flatMap((id) => overlay.toBefore(id) ?? []);
  const own: PictureOptions = {
    ...options,
    extraction: extraction && {
      ...extraction,
      only: extraction.only && old(extraction.only),
      hidden: old(extraction.hidden),
    },
    reveal: old(reveal),
    unfolded: undefined,
    folding: folding && {
      ...folding,
      focus: folding.focus === undefined ? undefined : overlay.toBefore(folding.focus),
      toggles: folding.toggles.map(({ key, open }) => ({ key: renamedKey(key, backward) ?? key, open })),
    },
    marks: new Map([...marks].flatMap(([id, mark]) => old([id]).map((oldId) => [oldId, mark] as const))),
    previous: renamed(after.layout, backward, view),
  };
  const { scene } = await drawPicture(comparedSubject(overlay, 'before', view, annotate), own, layOut);
  const shapes = scene.shapes.map((shape) =>
    isNode(shape) || shape.kind === 'stub'
      ? { ...shape, id: overlay.fromBefore(shape.id) ?? shape.id }
      : isGroupPart(shape)
        ? { ...shape, id: renamedKey(shape.id, forward) ?? shape.id }
        : shape,
  );
  return { ...scene, shapes };
}

/** Two scenes as one, for a file. */
export function beside(left: Scene, right: Scene): Scene {
  const shift = left.bounds.x + left.bounds.width + GAP - right.bounds.x;
  const shapes = left.shapes.length;
  const styles = left.styles.length;
  const points = left.points.length / 2;
  const bounds = enclose([left.bounds, { ...right.bounds, x: right.bounds.x + shift }]);
  const divider = {
    ...bounds,
    x: left.bounds.x + left.bounds.width + GAP / 2,
    width: 1,
    id: '',
    text: '',
    details: '',
  };
  return {
    bounds,
    styles: [...left.styles, ...right.styles, { paint: null }],
    shapes: [
      // DOT names nodes by their ids, so the two sides must share none.
      ...left.shapes.map((shape) => ({ ...shape, id: `${shape.id} before` })),
      ...right.shapes.map((shape) => ({
        ...shape,
        x: shape.x + shift,
        style: shape.style + styles,
        owner: shape.owner + shapes,
        frame: shape.frame === undefined ? undefined : shape.frame + shapes,
      })),
      { ...divider, kind: 'range', style: styles + right.styles.length, owner: shapes + right.shapes.length },
    ],
    links: [
      ...left.links,
      ...right.links.map(({ from, to, style, start, end, ...rest }) => ({
        ...rest,
        from: from + shapes,
        to: to + shapes,
        style: style + styles,
        start: start + points,
        end: end + points,
      })),
    ],
    points: Float64Array.from([...left.points, ...right.points.map((value, i) => (i % 2 ? value : value + shift))]),
    shared: Uint8Array.from([...left.shared, ...right.shared]),
  };
}
