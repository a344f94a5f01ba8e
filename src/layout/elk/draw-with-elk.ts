import type { ElkExtendedEdge, ElkNode, ElkPort } from 'elkjs/lib/elk-api.js';
import { STUB_ROOM, type LayoutGraph, type Placement } from '../graph.ts';
import { RouteWriter } from '../routes.ts';
import { loadElk } from './load-elk.ts';

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.edgeRouting': 'ORTHOGONAL',
  'elk.randomSeed': '1',
  'elk.separateConnectedComponents': 'false',
  'elk.spacing.nodeNode': '24',
  'elk.spacing.edgeNode': '14',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.nodeSelfLoop': '14',
  'elk.layered.spacing.nodeNodeBetweenLayers': String(2 * STUB_ROOM + 4),
  'elk.layered.spacing.edgeNodeBetweenLayers': String(STUB_ROOM + 2),
  'elk.layered.spacing.edgeEdgeBetweenLayers': '8',
  // Edges against the order of the children are the back edges.
  'elk.layered.cycleBreaking.strategy': 'MODEL_ORDER',
};

/** By what the boxes are. Placing by network simplex keeps runs straight, but is too slow for a sea of nodes. */
const STRATEGIES = {
  nodes: { 'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED' },
  blocks: {
    'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
    // As in our own engine, which draws the next phase from this one.
    'elk.layered.layering.strategy': 'LONGEST_PATH_SOURCE',
  },
};

/**
 * Draws a graph with elkjs, or gives undefined where that fails, as it does by overflowing the stack on deep graphs.
 * `layers` tells it only which edges run backwards.
 */
export async function drawWithElk(
  graph: LayoutGraph,
  layers: Int32Array,
  cut: Uint8Array,
  boxes: keyof typeof STRATEGIES,
): Promise<Placement | undefined> {
  try {
    const elk = await loadElk();
    const layoutOptions = { ...OPTIONS, ...STRATEGIES[boxes] };
    return readDrawing(graph, await elk.layout({ ...describe(graph, layers, cut), layoutOptions }));
  } catch {
    return undefined;
  }
}

function describe({ nodes, edges }: LayoutGraph, layers: Int32Array, cut: Uint8Array): ElkNode {
  const ports = nodes.map(() => new Map<string, ElkPort>());
  const portAt = (node: number, side: 'NORTH' | 'SOUTH', x: number): string => {
    const id = `${node} ${side} ${x}`;
    const y = side === 'NORTH' ? 0 : nodes[node].height;
    ports[node].set(id, { id, x, y, width: 0, height: 0, layoutOptions: { 'elk.port.side': side } });
    return id;
  };
  const drawn = edges.flatMap(({ from, to, fromX, toX, spine, straight }, edge): ElkExtendedEdge[] => {
    if (cut[edge]) return [];
    const priority = String(straight ? 10 * spine : spine);
    const layoutOptions = { 'elk.layered.priority.straightness': priority, 'elk.layered.priority.shortness': priority };
    return [
      { id: `e${edge}`, sources: [portAt(from, 'SOUTH', fromX)], targets: [portAt(to, 'NORTH', toX)], layoutOptions },
    ];
  });
  const layoutOptions = { 'elk.portConstraints': 'FIXED_POS', 'elk.alignment': 'TOP' };
  const children = nodes
    .map(({ width, height }, node) => ({
      id: `${node}`,
      width,
      height,
      ports: [...ports[node].values()],
      layoutOptions,
    }))
    .sort((a, b) => layers[Number(a.id)] - layers[Number(b.id)]);
  return { id: 'graph', children, edges: drawn };
}

function readDrawing({ nodes, edges }: LayoutGraph, result: ElkNode): Placement {
  const x = new Float64Array(nodes.length);
  const y = new Float64Array(nodes.length);
  for (const child of result.children ?? []) {
    x[Number(child.id)] = child.x ?? 0;
    y[Number(child.id)] = child.y ?? 0;
  }
  const sections = new Map(result.edges?.map((edge) => [edge.id, edge.sections ?? []]));
  const writer = new RouteWriter(edges.length);
  for (let edge = 0; edge < edges.length; edge++) {
    for (const { startPoint, bendPoints = [], endPoint } of sections.get(`e${edge}`) ?? []) {
      for (const point of [startPoint, ...bendPoints, endPoint]) writer.add(point.x, point.y);
    }
    writer.endEdge();
  }
  return { x, y, trunks: { keys: new Int32Array(0), x: new Float64Array(0) }, ...writer.finish() };
}
