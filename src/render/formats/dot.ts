import { printable } from '../../model/text.ts';
import { FONT_FAMILY } from '../font.ts';
import type { Scene, Shape } from '../scene/scene.ts';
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

  const positionsOf = (kind: Shape['kind']): number[] =>
    [...shapes.keys()].filter((position) => shapes[position].kind === kind);
  const nodes = positionsOf('node');
  const blocks = positionsOf('block');
  const members = new Map(blocks.map((block): [number, string[]] => [block, []]));
  for (const node of nodes) members.get(shapes[node].frame ?? -1)?.push(`${nameOf(shapes[node])};`);
  const clusters = (nodes.length > 0 ? blocks : []).map(
    (block, i) =>
      `  subgraph cluster_${i} { label=${quoted(textOf(shapes[block]))}; ${members.get(block)?.join(' ')} }`,
  );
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
    ...(nodes.length > 0 ? nodes : blocks).map(statement),
    ...clusters,
    ...edges,
    '}\n',
  ].join('\n');
}
