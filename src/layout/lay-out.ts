import { flowGraphOf, formerFrames } from './blocks/arrange-frames.ts';
import { drawBlocks } from './blocks/draw-blocks.ts';
import { digraphOf, type Digraph } from './digraph.ts';
import { arrangeWithElk } from './elk/arrange-with-elk.ts';
import { drawWithElk } from './elk/draw-with-elk.ts';
import { fingerprintOf, redraw } from './fingerprint.ts';
import type {
  Engine,
  Fingerprint,
  Layout,
  LayoutCluster,
  LayoutGraph,
  LayoutOptions,
  LayoutFrame,
  NestingMemory,
  Placement,
} from './graph.ts';
import { drawGraph, planLayers } from './layered/draw-graph.ts';
import { drawNested } from './nested/draw-nested.ts';
import { boundsOf } from './routes.ts';
import { usefulSeed, matchNodes, seedFrom, type Seed } from './seed.ts';

/** The most blocks and edges between them, in sum, that elkjs arranges quickly. */
const ELK_LIMIT = 160;

interface EngineResult extends Placement {
  readonly engine: Engine;
  readonly frames?: readonly LayoutFrame[];
  readonly nesting?: NestingMemory;
}

/** The layout on screen, the position that each of this graph's nodes has in it, and the seed made from it. */
interface PreviousLayout {
  readonly previous: Layout;
  readonly matches: Int32Array;
  readonly seed: Seed;
}

/** A graph to lay out, both as objects and as columns. */
interface LayoutTask {
  readonly graph: LayoutGraph;
  readonly digraph: Digraph;
  readonly clusters: LayoutGraph['clusters'];
  readonly fingerprint: Fingerprint;
  readonly options: LayoutOptions;
}

/** Places a graph's nodes and routes its edges. The same graph and options always give the same layout. */
export async function layOut(graph: LayoutGraph, options: LayoutOptions): Promise<Layout> {
  const digraph = digraphOf(graph);
  const clusters = options.view === 'blocks' ? graph.clusters : undefined;
  const fingerprint = fingerprintOf(digraph, clusters, options);
  const task = { graph, digraph, clusters, fingerprint, options };
  if (graph.nesting)
    return complete(task, { ...drawNested(graph, digraph, graph.nesting, options), engine: 'layered' });
  const { previous } = options;
  let start: PreviousLayout | undefined;
  if (previous?.memory && !previous.memory.nesting) {
    const { memory, engine, frames } = previous;
    const matches = matchNodes(graph, previous);
    if (memory.fingerprint.geometry === fingerprint.geometry) {
      return complete(task, { ...redraw(digraph, previous, memory, matches), engine, frames });
    }
    const keeps = memory.fingerprint.structure === fingerprint.structure ? 'order' : 'positions';
    const seed = usefulSeed(seedFrom(previous, memory, matches, keeps));
    // A layout with frames is a bad start for one without frames, and the reverse.
    if (seed && frames.length > 0 === !!clusters?.length) start = { previous, matches, seed };
  }
  return complete(task, await (clusters ? drawClustered(task, clusters, start) : drawFlat(task, start)));
}

async function drawFlat({ graph, digraph, options }: LayoutTask, start?: PreviousLayout): Promise<EngineResult> {
  const withElk = usesElk(graph, options, start);
  if (withElk && options.view === 'sea') {
    const { layers, cut } = planLayers(digraph, options);
    const drawing = await drawWithElk(graph, layers, cut, 'nodes');
    if (drawing) return { ...drawing, engine: 'elk' };
  }
  const arranged = withElk && options.view !== 'sea' ? await arrangeWithElk(graph) : undefined;
  return { ...drawGraph(digraph, options, arranged ?? start?.seed), engine: arranged ? 'elk' : 'layered' };
}

async function drawClustered(
  { graph, digraph, options }: LayoutTask,
  clusters: readonly LayoutCluster[],
  start?: PreviousLayout,
): Promise<EngineResult> {
  const clusterOf = clusterOfNodes(graph, clusters);
  const flow = flowGraphOf(graph, clusters, clusterOf);
  const arranged = usesElk(flow, options, start) ? await arrangeWithElk(flow) : undefined;
  const frames = arranged ?? usefulSeed(start && formerFrames(clusters, start.previous, start.matches, start.seed));
  const drawing = drawBlocks(graph, digraph, { clusters, clusterOf, flow }, options, { nodes: start?.seed, frames });
  return { ...drawing, engine: arranged ? 'elk' : 'layered' };
}

/** elkjs cannot keep positions, so unless it is asked for by name it makes only the first drawing. */
function usesElk({ nodes, edges }: LayoutGraph, { engine, view }: LayoutOptions, start?: PreviousLayout): boolean {
  if (engine) return engine === 'elk';
  return view !== 'sea' && !start && nodes.length + edges.length <= ELK_LIMIT;
}

function clusterOfNodes({ nodes }: LayoutGraph, clusters: readonly LayoutCluster[]): Int32Array {
  const clusterOf = new Int32Array(nodes.length);
  clusters.forEach((cluster, position) => cluster.nodes.forEach((node) => (clusterOf[node] = position)));
  return clusterOf;
}

function complete({ graph, digraph, clusters, fingerprint }: LayoutTask, result: EngineResult): Layout {
  const { nodes } = graph;
  const { width, height, from, to, fromX, toX } = digraph;
  const { x, y, points, routeStarts, trunks, engine, frames = [] } = result;
  const memory = {
    fingerprint,
    heights: height,
    middles: x.map((left, node) => left + width[node] / 2),
    edges: { from, to, fromX, toX },
    trunks,
    frameOfNode: clusters ? clusterOfNodes(graph, clusters) : new Int32Array(0),
    nesting: result.nesting,
  };
  const bounds = boundsOf(digraph, result, frames);
  return { ids: nodes.map(({ id }) => id), x, y, points, routeStarts, frames, bounds, engine, memory };
}
