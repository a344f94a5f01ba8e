import type { LayoutGraph } from './graph.ts';
import { bucketBy, type Buckets } from './buckets.ts';
import { hashText } from './hash.ts';

/** A graph as columns of the fields of its nodes and edges, with an index of each node's edges. */
export interface Digraph extends NodeColumns, EdgeColumns {
  readonly size: number;
  readonly outgoing: Buckets;
  readonly incoming: Buckets;
}

interface NodeColumns {
  /** A hash of the id. */
  readonly name: Int32Array;
  readonly width: Float64Array;
  readonly height: Float64Array;
}

interface EdgeColumns {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly fromX: Float64Array;
  readonly toX: Float64Array;
  readonly spine: Uint8Array;
  /** By edge: 1 for a back edge or a self-loop. */
  readonly back: Uint8Array;
  readonly straight: Uint8Array;
  /** By node: 1 if control flows out of it, or into it along a run. */
  readonly isControl: Uint8Array;
}

export function digraphOf(graph: LayoutGraph): Digraph {
  const size = graph.nodes.length;
  const edges = edgeColumnsOf(graph);
  return {
    size,
    ...nodeColumnsOf(graph),
    ...edges,
    outgoing: bucketBy(edges.from, size),
    incoming: bucketBy(edges.to, size),
  };
}

function nodeColumnsOf({ nodes }: LayoutGraph): NodeColumns {
  const count = nodes.length;
  const columns = { name: new Int32Array(count), width: new Float64Array(count), height: new Float64Array(count) };
  for (let at = 0; at < count; at++) {
    columns.name[at] = hashText(nodes[at].id);
    columns.width[at] = nodes[at].width;
    columns.height[at] = nodes[at].height;
  }
  return columns;
}

function edgeColumnsOf({ nodes, edges }: LayoutGraph): EdgeColumns {
  const count = edges.length;
  const from = new Int32Array(count);
  const to = new Int32Array(count);
  const fromX = new Float64Array(count);
  const toX = new Float64Array(count);
  const spine = new Uint8Array(count);
  const back = new Uint8Array(count);
  const straight = new Uint8Array(count);
  const isControl = new Uint8Array(nodes.length);
  const columns = { from, to, fromX, toX, spine, back, straight, isControl };
  for (let at = 0; at < count; at++) {
    const edge = edges[at];
    from[at] = edge.from;
    to[at] = edge.to;
    fromX[at] = edge.fromX;
    toX[at] = edge.toX;
    spine[at] = edge.spine;
    back[at] = edge.back || edge.from === edge.to ? 1 : 0;
    straight[at] = edge.straight ? 1 : 0;
    if (edge.spine > 0) isControl[edge.from] = 1;
    if (edge.straight) isControl[edge.to] = 1;
  }
  return columns;
}
