import type { Connection, Diagram, Figure, Slot } from '../../diagram/diagram.ts';
import { labelOfId } from '../../dialect/labels.ts';
import type { Layout, LayoutCluster, LayoutGraph } from '../../layout/graph.ts';
import { oneLine } from '../../model/text.ts';
import { NORMAL, SMALL, textWidth } from '../font.ts';
import { blockSubtitle, blockTitle, changesOf, detailsOf, nodeStyle, type Annotations } from './annotations.ts';
import { labelWidth, measure, SLOT_HEIGHT, slotWidth, type Box, type RunSlots } from './box.ts';
import { routeOf, SceneBuilder } from './builder.ts';
import type { Plan } from './plan.ts';
import { straightRuns } from './runs.ts';
import type { Style } from './scene.ts';
import { Stubs, type Port } from './stubs.ts';

export const BLOCK_TITLE_HEIGHT = 22;

/** Room for the label of a stub at each input, unless that would make the box very wide. */
function portWidthOf({ inputs }: Figure): number {
  return inputs.length <= 16 ? 24 : 14;
}

/** The sea of nodes, in its blocks if the diagram has any. `roomy` boxes are widened to keep their inputs apart. */
export function planGraph(diagram: Diagram, annotations: Annotations, roomy: boolean): Plan {
  const details = diagram.figures.map((figure) => detailsOf(figure, annotations));
  const runs = straightRuns(diagram.figures.length, diagram.connections);
  const passages = passagesOf(diagram, runs);
  const boxes = diagram.figures.map((figure, i) =>
    measure(figure, details[i], { portWidth: roomy ? portWidthOf(figure) : 0, ...passages[i] }, annotations),
  );
  const graph: LayoutGraph = {
    nodes: boxes.map(({ width, height }, i) => ({ id: diagram.figures[i].id, width, height })),
    edges: diagram.connections.map(({ from, fromSlot, to, toSlot, back, spine }, i) => {
      return {
        from,
        to,
        fromX: boxes[from].outputs[fromSlot],
        toX: boxes[to].inputs[toSlot],
        back,
        spine,
        straight: runs.has(i),
      };
    }),
    clusters: diagram.blocks.length > 0 ? clustersOf(diagram) : undefined,
  };
  const toScene: Plan['toScene'] = (layout) => {
    const scene = new SceneBuilder();
    const frames = addFrames(scene, diagram, layout, annotations);
    const ports = diagram.figures.map((figure, i) => {
      return addFigure(
        scene,
        { figure, box: boxes[i], details: details[i], x: layout.x[i], y: layout.y[i], frame: frames.get(i) },
        diagram,
        annotations,
      );
    });
    addConnections(scene, diagram, layout, ports, annotations);
    return scene.finish(layout);
  };
  return { graph, toScene };
}

function passagesOf({ figures, connections }: Diagram, runs: ReadonlySet<number>): RunSlots[] {
  const passages = figures.map((): RunSlots => ({}));
  for (const edge of runs) {
    const { from, fromSlot, to, toSlot } = connections[edge];
    passages[from].output = fromSlot;
    passages[to].input = toSlot;
  }
  return passages;
}

function clustersOf(diagram: Diagram): LayoutCluster[] {
  return diagram.blocks.map((block) => ({
    id: block.name,
    nodes: block.figures,
    successors: block.successors,
    titleWidth: textWidth(blockTitle(block), NORMAL) + textWidth(blockSubtitle(block, diagram), SMALL) + 28,
    titleHeight: BLOCK_TITLE_HEIGHT,
  }));
}

/** Returns the frame that each figure lies in, as a position in the scene's shapes. */
function addFrames(
  scene: SceneBuilder,
  diagram: Diagram,
  layout: Layout,
  { changes }: Annotations,
): Map<number, number> {
  const frames = new Map<number, number>();
  diagram.blocks.forEach((block, i) => {
    const style = { paint: block.samples?.paint ?? null, changes: changesOf(changes, changes?.block(block.name)) };
    const frame = scene.shape('block', layout.frames[i], {
      id: block.name,
      text: blockTitle(block),
      details: blockSubtitle(block, diagram),
      style,
    });
    for (const figure of block.figures) frames.set(figure, frame);
  });
  return frames;
}

interface PlacedFigure {
  readonly figure: Figure;
  readonly box: Box;
  readonly details: readonly string[];
  readonly x: number;
  readonly y: number;
  readonly frame?: number;
}

interface FigurePorts {
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
}

function addFigure(
  scene: SceneBuilder,
  { figure, box, details, x, y, frame }: PlacedFigure,
  { phase, dialect }: Diagram,
  annotations: Annotations,
): FigurePorts {
  const body = { x, y: y + box.bodyTop, width: box.width, height: box.bodyHeight };
  const style = nodeStyle(figure.id, figure.paint, figure, annotations);
  const owner = scene.shape('node', body, {
    id: figure.id,
    text: figure.lines.join('\n'),
    details: details.join('\n'),
    style,
    frame,
  });
  const addSide = (
    slots: readonly Slot[],
    middles: readonly number[],
    edge: number,
    outer: number,
    direction: 1 | -1,
  ): Port[] =>
    slots.map(({ folded, label }, i) => {
      const port = { x: x + middles[i], y: edge, outer, direction, shape: owner, owner };
      if (label) {
        const width = labelWidth(label);
        const place = { x: port.x - width / 2, y: outer, width, height: SLOT_HEIGHT };
        scene.shape('label', place, { id: figure.id, text: label, style: { paint: null }, owner });
        return { ...port, y: outer };
      }
      if (!folded) return port;
      const width = slotWidth(folded, annotations);
      const place = { x: port.x - width / 2, y: Math.min(edge, outer), width, height: SLOT_HEIGHT };
      const content = {
        id: folded.id,
        text: folded.label,
        details: oneLine(labelOfId(dialect, phase, folded.id)),
        style: nodeStyle(folded.id, folded.paint, figure, annotations),
        owner,
      };
      return { ...port, y: outer, shape: scene.shape('slot', place, content) };
    });
  return {
    inputs: addSide(figure.inputs, box.inputs, body.y, y, -1),
    outputs: addSide(figure.outputs, box.outputs, body.y + body.height, y + box.height, 1),
  };
}

function styleOf(connection: Connection, { figures }: Diagram, { changes }: Annotations): Style {
  const { paint, style, spine, from, to, edge } = connection;
  const line = style === 'dashed' ? style : style === 'bold' || spine > 0 ? 'bold' : undefined;
  return {
    paint,
    line,
    faint: figures[from].faint || figures[to].faint,
    changes: changesOf(changes, changes?.edge(edge)),
  };
}

function addConnections(
  scene: SceneBuilder,
  diagram: Diagram,
  layout: Layout,
  ports: readonly FigurePorts[],
  annotations: Annotations,
): void {
  const stubs = new Stubs(scene, diagram);
  diagram.connections.forEach((connection, i) => {
    if (connection.style === 'invisible') return;
    const source = ports[connection.from].outputs[connection.fromSlot];
    const target = ports[connection.to].inputs[connection.toSlot];
    const style = styleOf(connection, diagram, annotations);
    const route = routeOf(layout, i);
    if (route.length === 0) return stubs.cut(source, target, connection.edge, style);
    // The layout ends an edge at the row of slots; one whose own slot has no label goes on to the body.
    if (source.y !== source.outer) route.unshift(source.x, source.y);
    if (target.y !== target.outer) route.push(target.x, target.y);
    scene.link(source.shape, target.owner, connection.edge.index, style, route);
    stubs.noteRouted(source, target);
  });
  for (const { inputs, outputs } of ports) {
    stubs.addAlong(inputs);
    stubs.addAlong(outputs);
  }
}
