import type { Diagram, DiagramBlock } from '../../diagram/diagram.ts';
import type { NodeId, Phase } from '../../model/phase.ts';
import { NORMAL, SMALL, textWidth, widest } from '../font.ts';
import { ROW_INSET } from '../paint.ts';
import { blockSubtitle, blockTitle, changesOf, nodeStyle, type Annotations } from './annotations.ts';
import { blockEdgesOf } from './block-edges.ts';
import { routeOf, SceneBuilder } from './builder.ts';
import { listedCodeOf } from './listed-code.ts';
import { BLOCK_TITLE_HEIGHT } from './frames.ts';
import { addClosedGroup, addEnclosures, layoutEnclosuresOf, measureGroup, type GroupBox } from './groups.ts';
import { addLandmarks } from './landmarks.ts';
import { listingOf, type Instruction } from './listing.ts';
import type { Plan } from './plan.ts';
import { rangeBarsOf, type RangeBars } from './range-bars.ts';

const PADDING = 6;

interface MeasuredBlock {
  readonly block: DiagramBlock;
  readonly subtitle: string;
  readonly instructions: readonly Instruction[];
  readonly bars?: RangeBars;
  readonly rowWidth: number;
  readonly width: number;
  readonly height: number;
}

function heightOf({ lines, details }: Instruction): number {
  return lines.length * NORMAL.lineHeight + details.length * SMALL.lineHeight + 4;
}

/** The CFG view: each block as a listing of its instructions. Live ranges are those of `original`. */
export function planListing(diagram: Diagram, original: Phase, annotations: Annotations): Plan {
  const hottest = diagram.blocks.reduce((most, { frequency = 0 }) => Math.max(most, frequency), 1);
  const { enclosures } = diagram;
  const { backEnd } = diagram.dialect;
  const code = listedCodeOf(diagram, original);
  const ownBlocks = new Map(original.blocks.map((block) => [block.name, block]));
  const measured = diagram.blocks.map((block): MeasuredBlock | GroupBox => {
    if (block.group) return measureGroup(block.group, annotations);
    const own = ownBlocks.get(block.name);
    const bars = own && backEnd && rangeBarsOf(backEnd, original, own);
    const pressure = bars ? `pressure ${bars.pressure.integer} int, ${bars.pressure.float} float` : '';
    const subtitle = [code.loopNoteOf(block), blockSubtitle(block, diagram), pressure].filter(Boolean).join(' · ');
    const instructions = listingOf(diagram, code, block, hottest, annotations);
    const rowWidth = instructions.reduce(
      (width, { lines, details }) =>
        Math.max(width, Math.max(widest(lines, NORMAL), widest(details, SMALL)) + 2 * ROW_INSET),
      textWidth(blockTitle(block), NORMAL) + textWidth(subtitle, SMALL) + 16,
    );
    const height = instructions.reduce(
      (sum, instruction) => sum + heightOf(instruction),
      BLOCK_TITLE_HEIGHT + (instructions.length > 0 ? PADDING : 0),
    );
    return {
      block,
      subtitle,
      instructions,
      bars,
      rowWidth,
      width: rowWidth + (bars?.width ?? 0) + 2 * PADDING,
      height,
    };
  });
  const edges = blockEdgesOf(
    diagram,
    measured.map(({ width }) => width),
  );

  const toScene: Plan['toScene'] = (layout) => {
    const scene = new SceneBuilder();
    const { changes } = annotations;
    const open = enclosures ? addEnclosures(scene, enclosures, layout) : [];
    const frames = measured.map((box, i) => {
      const place = { x: layout.x[i], y: layout.y[i], frame: open[enclosures?.blockParents[i] ?? -1] };
      return 'group' in box
        ? addClosedGroup(scene, box, place.x, place.y, place.frame)
        : addBlock(scene, box, place, diagram, annotations);
    });
    edges.forEach(({ from, to, back, spine }, i) => {
      const change = changes?.blockEdge(diagram.blocks[from].name, diagram.blocks[to].name);
      const line = back || spine === 2 ? 'bold' : undefined;
      scene.link(
        frames[from],
        frames[to],
        -1,
        { paint: back ? 'control' : null, line, changes: changesOf(changes, change) },
        routeOf(layout, i),
      );
    });
    if (annotations.landmarks) addLandmarks(scene, diagram.dialect, annotations.landmarks);
    return scene.finish(layout);
  };
  return {
    graph: {
      nodes: measured.map(({ width, height }, i) => ({ id: diagram.blocks[i].name, width, height })),
      edges,
      nesting: enclosures && { enclosures: layoutEnclosuresOf(enclosures), enclosureOf: enclosures.blockParents },
    },
    toScene,
  };
}

function addBlock(
  scene: SceneBuilder,
  measured: MeasuredBlock,
  { x, y, frame }: { x: number; y: number; frame?: number },
  diagram: Diagram,
  annotations: Annotations,
): number {
  const { block, subtitle, instructions, bars, rowWidth, width, height } = measured;
  const { changes } = annotations;
  const style = { paint: block.samples?.paint ?? null, changes: changesOf(changes, changes?.block(block.name)) };
  const owner = scene.shape(
    'block',
    { x, y, width, height },
    { id: block.name, text: blockTitle(block), details: subtitle, style, frame },
  );
  const middles = new Map<NodeId, number>();
  let top = y + BLOCK_TITLE_HEIGHT;
  for (const instruction of instructions) {
    const { figure, lines, details, paint } = instruction;
    const place = { x: x + PADDING, y: top, width: rowWidth, height: heightOf(instruction) - 1 };
    const style = nodeStyle(figure.id, paint, figure, annotations);
    scene.shape('row', place, { id: figure.id, text: lines.join('\n'), details: details.join('\n'), style, owner });
    middles.set(figure.id, top + place.height / 2);
    top += heightOf(instruction);
  }
  const area = {
    x: x + PADDING + rowWidth + 2,
    y: y + BLOCK_TITLE_HEIGHT - 3,
    width: bars?.width ?? 0,
    height: height - BLOCK_TITLE_HEIGHT,
  };
  bars?.draw(scene, { ...area, middles, owner }, diagram.rangePaints);
  return owner;
}
