import type { SceneEdge, Scene, Shape, ShapeKind } from '../../src/render/scene/scene.ts';

/**
 * A scene in columns. Cloning a hundred thousand objects into the page would stall it, and so would copying even the
 * columns on to the painters; blobs go by reference.
 */
export interface PackedScene extends Pick<Scene, 'bounds' | 'styles'> {
  /** Each distinct kind, id and text as JSON, which the shapes name by position. */
  readonly strings: Blob;
  /** The shapes, points, links and shared segments, one after the other. */
  readonly columns: Blob;
  readonly lengths: readonly number[];
}

const SHAPE_FIELDS = 10;
const LINK_FIELDS = 7;
/** So many objects are made between two frames. */
const SLICE = 4000;

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

export function packScene(scene: Scene): PackedScene {
  const strings = new Map<string, number>();
  const text = (value: string): number => strings.get(value) ?? strings.set(value, strings.size).size - 1;
  const shapes = new Float64Array(scene.shapes.length * SHAPE_FIELDS);
  const links = new Int32Array(scene.links.length * LINK_FIELDS);
  scene.shapes.forEach((s, i) => {
    shapes.set(
      [text(s.kind), s.x, s.y, s.width, s.height, text(s.id), text(s.text), text(s.details), s.style, s.owner],
      i * SHAPE_FIELDS,
    );
  });
  scene.links.forEach((l, i) => links.set([l.from, l.to, l.index, l.style, l.start, l.end, l.cut], i * LINK_FIELDS));
  const columns = [shapes, scene.points, links, scene.shared];
  return {
    bounds: scene.bounds,
    styles: scene.styles,
    strings: new Blob([JSON.stringify([...strings.keys()])]),
    columns: new Blob(columns as BlobPart[]),
    lengths: columns.map(({ length }) => length),
  };
}

export async function unpackScene({ bounds, styles, lengths, ...blobs }: PackedScene): Promise<Scene> {
  const [strings, bytes] = await Promise.all([
    blobs.strings.text().then((text) => JSON.parse(text) as string[]),
    blobs.columns.arrayBuffer(),
  ]);
  const s = new Float64Array(bytes, 0, lengths[0]);
  const points = new Float64Array(bytes, s.byteLength, lengths[1]);
  const l = new Int32Array(bytes, points.byteOffset + points.byteLength, lengths[2]);
  const shared = new Uint8Array(bytes, l.byteOffset + l.byteLength, lengths[3]);
  const shapes: Shape[] = [];
  const links: SceneEdge[] = [];
  for (let at = 0; at < s.length; at += SHAPE_FIELDS) {
    if (shapes.length % SLICE === SLICE - 1) await nextTask();
    const kind = strings[s[at]] as ShapeKind;
    shapes.push({
      kind,
      x: s[at + 1],
      y: s[at + 2],
      width: s[at + 3],
      height: s[at + 4],
      id: strings[s[at + 5]],
      text: strings[s[at + 6]],
      details: strings[s[at + 7]],
      style: s[at + 8],
      owner: s[at + 9],
    });
  }
  for (let at = 0; at < l.length; at += LINK_FIELDS) {
    if (links.length % SLICE === SLICE - 1) await nextTask();
    links.push({
      from: l[at],
      to: l[at + 1],
      index: l[at + 2],
      style: l[at + 3],
      start: l[at + 4],
      end: l[at + 5],
      cut: l[at + 6],
    });
  }
  if (shapes.length + links.length > SLICE) await nextTask();
  return { bounds, styles, shapes, links, points, shared };
}
