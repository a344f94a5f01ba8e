// How the nodes of a phase are joined by edges and grouped in blocks. Every phase that is read passes through here, so
// each array is made at its final size: one that grows from empty takes room for seventeen items.

/** A node's `id`, as the dump writes it. It is not the `idx` that C2 prints. */
export type NodeId = string;

/** A node's place in the columns of one phase. It means nothing in another phase. */
export type NodeRow = number & { readonly brand: 'NodeRow' };

/** Names and values, in the file's order. */
export type Properties = ReadonlyMap<string, string>;

/** An edge from a definition to input `index` of its user. */
export interface Edge {
  readonly from: NodeId;
  readonly to: NodeId;
  readonly index: number;
  /** The attributes that only IGV writes: `fromIndex`, `label` and `type`. */
  readonly attributes?: Properties;
}

export interface Use {
  readonly user: NodeRow;
  readonly index: number;
}

export interface Block {
  readonly name: string;
  /** In the order of execution. Each is a node of the phase. */
  readonly nodes: readonly NodeId[];
  readonly successors: readonly string[];
  /** The ids of the live ranges that are live at the block's end. */
  readonly liveOut: readonly string[];
  readonly properties: Properties;
}

type RowsById = ReadonlyMap<NodeId, NodeRow>;
type Inputs = (NodeRow | null)[];

interface Connections {
  /** By row. */
  readonly inputs: Inputs[];
  /** The distinct edges between known nodes. */
  readonly edges: readonly Edge[];
  readonly danglingEdges: readonly Edge[];
}

const UNKNOWN = -1;

/** Fills the inputs. Where several edges claim one input, the first is the input and all stay in `edges`. */
export function connect(all: readonly Edge[], rowById: RowsById, size: number): Connections {
  const sources = new Array<number>(all.length);
  const users = new Array<number>(all.length);
  const widths = new Array<number>(size).fill(0);
  for (let at = 0; at < all.length; at++) {
    const { from, to, index } = all[at];
    sources[at] = rowById.get(from) ?? UNKNOWN;
    users[at] = at > 0 && all[at - 1].to === to ? users[at - 1] : (rowById.get(to) ?? UNKNOWN);
    if (sources[at] !== UNKNOWN && users[at] !== UNKNOWN && index >= widths[users[at]]) widths[users[at]] = index + 1;
  }
  const inputs = widths.map(gaps);
  const danglingEdges: Edge[] = [];
  const dropped = new Set<number>();
  const seen = new Set<string>();
  const isNew = ({ from, to, index }: Edge): boolean => seen.size < seen.add(`${from} ${to} ${index}`).size;
  for (let at = 0; at < all.length; at++) {
    const edge = all[at];
    const source = sources[at] as NodeRow;
    if (source === UNKNOWN || users[at] === UNKNOWN) {
      dropped.add(at);
      if (isNew(edge)) danglingEdges.push(edge);
    } else if (inputs[users[at]][edge.index] === null) inputs[users[at]][edge.index] = source;
    else if (inputs[users[at]][edge.index] === source || !isNew(edge)) dropped.add(at);
  }
  return { inputs, edges: dropped.size === 0 ? all : all.filter((_, at) => !dropped.has(at)), danglingEdges };
}

function gaps(width: number): Inputs {
  const inputs = new Array<NodeRow | null>(width);
  for (let index = 0; index < width; index++) inputs[index] = null;
  return inputs;
}

/** By row: one entry for each edge that leaves the node, in the order of the users' rows. */
export function usesOf(inputs: readonly Inputs[]): Use[][] {
  const counts = new Array<number>(inputs.length).fill(0);
  for (const own of inputs) for (const input of own) if (input !== null) counts[input]++;
  const uses = counts.map((count) => new Array<Use>(count));
  for (let user = (inputs.length - 1) as NodeRow; user >= 0; user--) {
    for (let index = inputs[user].length - 1; index >= 0; index--) {
      const input = inputs[user][index];
      if (input !== null) uses[input][--counts[input]] = { user, index };
    }
  }
  return uses;
}

/** The blocks with each of their nodes once, and without the nodes that the phase lacks. */
export function withOwnNodes(blocks: readonly Block[], rowById: RowsById, size: number): Block[] {
  const latestBlock = new Array<number>(blocks.length > 0 ? size : 0).fill(UNKNOWN);
  return blocks.map((block, at) => {
    const nodes = block.nodes.filter((id) => {
      const row = rowById.get(id);
      if (row === undefined || latestBlock[row] === at) return false;
      latestBlock[row] = at;
      return true;
    });
    return nodes.length === block.nodes.length ? block : { ...block, nodes };
  });
}
