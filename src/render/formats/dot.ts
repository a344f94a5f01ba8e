import { printable } from '../../model/text.ts';
import { FONT_FAMILY } from '../font.ts';
import { isClosedGroup, type Scene, type Shape } from '../scene/scene.ts';
import { lookOf, type Theme } from '../theme.ts';

/** Graphviz expands backslashes and entities within a quoted string. */
function quoted(text: string): string {
  return `"${printable(text).replace(/[\\"]/g, '\\$&').replaceAll('&', '&amp;').replaceAll('\n', '\\n')}"`;
}

/** The picture's nodes, edges and blocks, for Graphviz to lay out. Folded nodes are named in their host's label. */
export function toDot({ shapes, links, styles }: Scene, theme: Theme, title: string): string {
  const looks = styles.map((style) => lookOf(style, theme));
  const attached = new Map<number, Shape[]>();
  for (const shape of shapes) {
    if (shape.kind !== 'slot' && shape.kind !== 'row') continue;
    if (!attached.has(shape.owner)) attached.set(shape.owner, []);
    attached.get(shape.owner)?.push(shape);
  }
  const nameOf = (shape: Shape): string => quoted(shape.kind === 'block' ? `B${shape.id}` : shape.id);
  const textOf = (shape: Shape): string => {
    const signs = looks[shape.style].badges.map(({ sign }) => `${sign} `).join('');
    return signs + [shape.text, shape.kind === 'slot' ? '' : shape.details].filter(Boolean).join('\n');
  };
  const statement = (position: number): string => {
    const shape = shapes[position];
    const parts = attached.get(position) ?? [];
    const slots = (above: boolean): string =>
      parts
        .filter(({ y }) => y < shape.y === above)
        .map((slot) => `[${textOf(slot)}]`)
        .join(' ');
    const lines = shape.kind === 'block' ? [shape, ...parts].map(textOf) : [slots(true), textOf(shape), slots(false)];
    const { fill, stroke, text } = looks[shape.style];
    const label = quoted(lines.filter(Boolean).join('\n'));
    return `  ${nameOf(shape)} [label=${label}, fillcolor="${fill}", color="${stroke}", fontcolor="${text}"];`;
  };

  // In the CFG view, blocks are boxes. In the blocks view, they are clusters around boxes.
  const hasNodes = shapes.some(({ kind }) => kind === 'node');
  const isCluster = (shape: Shape): boolean => shape.kind === 'enclosure' || (shape.kind === 'block' && hasNodes);
  const isBox = (shape: Shape): boolean =>
    shape.kind === 'node' || isClosedGroup(shape) || (shape.kind === 'block' && !hasNodes);
  const boxes = [...shapes.keys()].filter((position) => isBox(shapes[position]));
  const frames = [...shapes.keys()].filter((position) => isCluster(shapes[position]));
  const members = new Map([-1, ...frames].map((frame): [number, string[]] => [frame, []]));
  for (const box of boxes)
    if (shapes[box].frame !== undefined) members.get(shapes[box].frame)?.push(`${nameOf(shapes[box])};`);
  // A frame comes after the one around it, so going backwards finishes each cluster before its parent needs it.
  for (const [i, frame] of [...frames.entries()].reverse()) {
    const cluster = `subgraph cluster_${i} { label=${quoted(textOf(shapes[frame]))}; ${members.get(frame)?.join(' ')} }`;
    members.get(shapes[frame].frame ?? -1)?.push(cluster);
  }
  const clusters = (members.get(-1) ?? []).reverse().map((cluster) => `  ${cluster}`);
  const edges = links.map(({ from, to, index, style }) => {
    const { stroke, lineWidth, dashed } = looks[style];
    const attributes = [`color="${stroke}"`, `penwidth=${lineWidth}`];
    if (dashed) attributes.push('style=dashed');
    if (index >= 0) attributes.push(`headlabel="${index}"`);
    if (shapes[from].kind === 'slot') attributes.push(`taillabel=${quoted(shapes[from].text)}`);
    return `  ${nameOf(shapes[shapes[from].owner])} -> ${nameOf(shapes[to])} [${attributes.join(', ')}];`;
  });
  const font = `fontname="${FONT_FAMILY}", fontcolor="${theme.text}"`;
  return [
    `digraph ${quoted(title)} {`,
    `  graph [bgcolor="${theme.background}", ${font}];`,
    `  node [shape=box, style="rounded,filled", ${font}, fontsize=11];`,
    `  edge [${font}, fontsize=8, arrowsize=0.6];`,
    ...boxes.map(statement),
    ...clusters,
    ...edges,
    '}\n',
  ].join('\n');
}
