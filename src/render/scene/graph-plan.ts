import type { Connection, Diagram, Figure, Slot } from '../../diagram/diagram.ts';
import { labelOfId } from '../../dialect/labels.ts';
import type { Layout, LayoutGraph } from '../../layout/graph.ts';
import { oneLine } from '../../model/text.ts';
import { changesOf, detailsOf, nodeStyle, type Annotations } from './annotations.ts';
import { labelWidth, measure, SLOT_HEIGHT, slotWidth, type Box, type RunSlots } from './box.ts';
import { routeOf, SceneBuilder } from './builder.ts';
import { addFrames, clustersOf, nestingOf } from './frames.ts';
import { addClosedGroup, measureGroup, type GroupBox } from './groups.ts';
import { addLandmarks } from './landmarks.ts';
import type { Plan } from './plan.ts';
import { straightRuns } from './runs.ts';
import type { Style } from './scene.ts';
import { Stubs, type Port } from './stubs.ts';

/** Room for the label of a stub at each input, unless that would make the box very wide. */
function portWidthOf({ inputs }: Figure): number {
  return inputs.length <= 16 ? 24 : 14;
}

/** The sea of nodes, in its blocks if the diagram has any. `roomy` boxes are widened to keep their inputs apart. */
export function planGraph(diagram: Diagram, annotations: Annotations, roomy: boolean): Plan {
  const details = diagram.figures.map((figure) => detailsOf(figure, annotations));
  const runs = straightRuns(
    diagram.figures.length,
    diagram.connections.map((one) => (one.stubLabel === undefined ? one : { ...one, spine: 0 })),
  );
  const passages = passagesOf(diagram, runs);
  const groupBoxes = diagram.figures.map(({ group }) => group && measureGroup(group, annotations));
  const boxes = diagram.figures.map(
    (figure, i) =>
      groupBoxes[i] ??
      measure(figure, details[i], { portWidth: roomy ? portWidthOf(figure) : 0, ...passages[i] }, annotations),
  );
  const graph: LayoutGraph = {
    nodes: boxes.map(({ width, height }, i) => ({ id: diagram.figures[i].id, width, height })),
    edges: diagram.connections.map(({ from, fromSlot, to, toSlot, back, spine, stubLabel }, i) => {
      return {
        from,
        to,
        fromX: boxes[from].outputs[fromSlot],
        toX: boxes[to].inputs[toSlot],
        back,
        spine,
        straight: runs.has(i),
        longestSpan: stubLabel === undefined ? undefined : -1,
      };
    }),
    clusters: diagram.blocks.length > 0 && !diagram.enclosures ? clustersOf(diagram) : undefined,
    nesting: diagram.enclosures && nestingOf(diagram, diagram.enclosures),
  };
  const toScene: Plan['toScene'] = (layout) => {
    const scene = new SceneBuilder();
    const frames = addFrames(scene, diagram, layout, annotations);
    const ports = diagram.figures.map((figure, i) => {
      const groupBox = groupBoxes[i];
      if (groupBox) return addGroupFigure(scene, groupBox, layout.x[i], layout.y[i], frames.get(i));
      return addFigure(
        scene,
        { figure, box: boxes[i], details: details[i], x: layout.x[i], y: layout.y[i], frame: frames.get(i) },
        diagram,
        annotations,
      );
    });
    addConnections(scene, diagram, layout, ports, annotations);
    if (annotations.landmarks) addLandmarks(scene, diagram.dialect, annotations.landmarks);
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

function addGroupFigure(scene: SceneBuilder, box: GroupBox, x: number, y: number, frame?: number): FigurePorts {
  const owner = addClosedGroup(scene, box, x, y, frame);
  const portsAt = (middles: readonly number[], edge: number, direction: 1 | -1): Port[] =>
    middles.map((middle) => ({ x: x + middle, y: edge, outer: edge, direction, shape: owner, owner }));
  return { inputs: portsAt(box.inputs, y, -1), outputs: portsAt(box.outputs, y + box.height, 1) };
}

function styleOf(connection: Connection, { figures }: Diagram, { changes }: Annotations): Style {
  const { paint, style, spine, from, to, edge, bundle = [] } = connection;
  const change = changes?.edge(edge);
  const isAlike = !changes || bundle.every((other) => changes.edge(other) === change);
  const line = style === 'dashed' ? style : style === 'bold' || spine > 0 ? 'bold' : undefined;
  return {
    paint,
    line,
    faint: figures[from].faint || figures[to].faint,
    changes: changesOf(changes, isAlike ? change : undefined),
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
    if (route.length === 0) return stubs.cut(source, target, connection, style);
    // The layout ends an edge at the row of slots; one whose own slot has no label goes on to the body.
    if (source.y !== source.outer) route.unshift(source.x, source.y);
    if (target.y !== target.outer) route.push(target.x, target.y);
    scene.link(
      source.shape,
      target.owner,
      diagram.figures[connection.to].group ? -1 : connection.edge.index,
      style,
      route,
    );
    stubs.noteRouted(source, target);
  });
  for (const { inputs, outputs } of ports) {
    stubs.addAlong(inputs);
    stubs.addAlong(outputs);
  }
}
