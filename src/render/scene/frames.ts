// The frames around figures in the sea and the blocks view: basic blocks, and the open groups of a folded diagram.
import type { Diagram, DiagramBlock, Enclosures } from '../../diagram/diagram.ts';
import type { Layout, LayoutCluster, LayoutEnclosure, Nesting } from '../../layout/graph.ts';
import { NORMAL, SMALL, textWidth } from '../font.ts';
import { blockSubtitle, blockTitle, changesOf, type Annotations } from './annotations.ts';
import type { SceneBuilder } from './builder.ts';
import { addEnclosures, layoutEnclosuresOf } from './groups.ts';

export const BLOCK_TITLE_HEIGHT = 22;

function titleRoomOf(block: DiagramBlock, diagram: Diagram): Pick<LayoutEnclosure, 'titleWidth' | 'titleHeight'> {
  const titleWidth = textWidth(blockTitle(block), NORMAL) + textWidth(blockSubtitle(block, diagram), SMALL) + 28;
  return { titleWidth, titleHeight: BLOCK_TITLE_HEIGHT };
}

export function clustersOf(diagram: Diagram): LayoutCluster[] {
  return diagram.blocks.map((block) => ({
    id: block.name,
    nodes: block.figures,
    successors: block.successors,
    ...titleRoomOf(block, diagram),
  }));
}

/** The positions of the blocks that get a frame. In a folded diagram, a block without figures gets none. */
function framedBlocksOf({ blocks, enclosures }: Diagram): number[] {
  return [...blocks.keys()].filter((at) => !enclosures || (!blocks[at].group && blocks[at].figures.length > 0));
}

/** The open groups, followed by the blocks inside and outside them. */
export function nestingOf(diagram: Diagram, open: Enclosures): Nesting {
  const enclosures = layoutEnclosuresOf(open);
  const enclosureOf = [...open.figureParents];
  for (const at of framedBlocksOf(diagram)) {
    const block = diagram.blocks[at];
    for (const figure of block.figures) enclosureOf[figure] = enclosures.length;
    enclosures.push({
      id: `block ${block.name}`,
      parent: open.blockParents[at],
      ...titleRoomOf(block, diagram),
      isBlock: true,
    });
  }
  return { enclosures, enclosureOf };
}

/** Returns the innermost frame that each figure lies in, as a position in the scene's shapes. */
export function addFrames(
  scene: SceneBuilder,
  diagram: Diagram,
  layout: Layout,
  { changes }: Annotations,
): Map<number, number> {
  const { blocks, enclosures } = diagram;
  const open = enclosures ? addEnclosures(scene, enclosures, layout) : [];
  const frames = new Map<number, number>();
  enclosures?.figureParents.forEach((parent, figure) => parent >= 0 && frames.set(figure, open[parent]));
  framedBlocksOf(diagram).forEach((at, i) => {
    const block = blocks[at];
    const frame = scene.shape('block', layout.frames[open.length + i], {
      id: block.name,
      text: blockTitle(block),
      details: blockSubtitle(block, diagram),
      style: { paint: block.samples?.paint ?? null, changes: changesOf(changes, changes?.block(block.name)) },
      frame: open[enclosures?.blockParents[at] ?? -1],
    });
    for (const figure of block.figures) frames.set(figure, frame);
  });
  return frames;
}
