import { resolvedEdgesOf } from '../../graph/resolved-edges.ts';
import { perPhase, type Edge, type NodeRow, type Phase } from '../../model/phase.ts';

/** The port that an edge belongs to. For a successor edge it is a port of the source, and for any other of the user. */
export interface EdgePort {
  readonly name: string;
  /** The edge's place in a list port, and 0 for any other port. */
  readonly item: number;
  /** `Successor`, or one of Graal's input types, such as `Value`, `State` or `Association`. */
  readonly type: string;
}

const UNNAMED: EdgePort = { name: '', item: 0, type: 'Value' };

/** The reader gives all the edges of one port the same attributes, so few are parsed. */
const parsed = new WeakMap<object, EdgePort>();

export function portOf({ attributes }: Edge): EdgePort {
  if (!attributes) return UNNAMED;
  let port = parsed.get(attributes);
  if (!port) {
    const label = attributes.get('label') ?? '';
    const item = /\[(\d{1,5})\]$/.exec(label);
    port = { name: label.slice(0, item?.index), item: Number(item?.[1] ?? 0), type: attributes.get('type') ?? 'Value' };
    parsed.set(attributes, port);
  }
  return port;
}

export function isSuccessorEdge(edge: Edge): boolean {
  return portOf(edge).type === 'Successor';
}

/** The nodes on an input port, by their place in its list. Empty places are null, and those at the end are left out. */
export function inputsOn(phase: Phase, row: NodeRow, name: string): (NodeRow | null)[] {
  const inputs: (NodeRow | null)[] = [];
  for (const { from, edge } of resolvedEdgesOf(phase).incoming[row]) {
    const port = portOf(edge);
    if (port.name !== name || port.type === 'Successor') continue;
    while (inputs.length <= port.item) inputs.push(null);
    inputs[port.item] ??= from;
  }
  return inputs;
}

export function inputOn(phase: Phase, row: NodeRow, name: string): NodeRow | null {
  return inputsOn(phase, row, name).at(0) ?? null;
}

/** The edge into one numbered input of a node. */
export function edgeInto(phase: Phase, row: NodeRow, index: number): Edge | undefined {
  return edgesByInput(phase)[row][index];
}

const edgesByInput = perPhase((phase) =>
  resolvedEdgesOf(phase).incoming.map((incoming) => {
    const edges: (Edge | undefined)[] = [];
    for (const { edge } of incoming) edges[edge.index] ??= edge;
    return edges;
  }),
);
