import { propertyColumnsOf } from '../../model/node-properties.ts';
import type { Block, Edge, NodeId, PhaseColumns, Properties } from '../../model/phase.ts';
import type { GraphVisitor, PropertyList } from './record-reader.ts';
import { labelOf, opcodeOf } from './templates.ts';
import { textOf, type BgvNodeClass, type ClassPort, type Value } from './values.ts';

/** The properties that every node is given. A node's own property with such a name gets `data.` before its name. */
const GIVEN = ['idx', 'name', 'label', 'class'];
const LABEL = GIVEN.indexOf('label');

/** One place of a port that names a node. `place` counts the places of all its node's inputs, empty ones included. */
interface Link {
  readonly row: number;
  readonly port: ClassPort;
  readonly item: number;
  readonly place: number;
  readonly other: number;
}

interface NodeDraft {
  readonly id: NodeId;
  readonly nodeClass: BgvNodeClass;
  readonly firstLink: number;
  hasPredecessor: boolean;
  places: number;
}

type GraphColumns = Omit<PhaseColumns, 'name'>;

/**
 * Turns one graph into the model, in which every edge ends at a numbered input. A successor edge ends at input 0 of
 * the node that runs next, and that node's own inputs follow in the order of its ports.
 */
export class BgvGraphDraft implements GraphVisitor {
  readonly ownProperties = new Map<string, string>();
  /** An id that two nodes have. Only the first of them is kept. */
  repeatedId?: number;
  readonly #nodes: NodeDraft[] = [];
  readonly #rowById = new Map<number, number>();
  readonly #starts = [0];
  readonly #names: string[] = [];
  readonly #values: Value[] = [];
  readonly #links: Link[] = [];
  readonly #blocks: Block[] = [];
  readonly #opcodes = new Map<BgvNodeClass, string>();
  readonly #attributes = new Map<ClassPort, Properties[]>();
  #current?: NodeDraft;

  properties(properties: PropertyList): void {
    for (const [name, value] of properties.toMap()) this.ownProperties.set(name === 'name' ? 'data.name' : name, value);
  }

  node(id: number, nodeClass: BgvNodeClass, hasPredecessor: boolean, { names, values, length }: PropertyList): void {
    this.#current = undefined;
    if (this.#rowById.has(id)) return void (this.repeatedId ??= id);
    this.#current = { id: String(id), nodeClass, firstLink: this.#links.length, hasPredecessor, places: 0 };
    this.#rowById.set(id, this.#nodes.push(this.#current) - 1);
    if (!this.#opcodes.has(nodeClass)) this.#opcodes.set(nodeClass, opcodeOf(nodeClass));
    this.#names.push(...GIVEN);
    this.#values.push(this.#current.id, this.#opcodes.get(nodeClass) ?? '', null, nodeClass);
    for (let at = 0; at < length; at++) {
      this.#names.push(GIVEN.includes(names[at]) ? `data.${names[at]}` : names[at]);
      this.#values.push(values[at]);
    }
    this.#starts.push(this.#names.length);
  }

  edge(port: ClassPort, item: number, other: number): void {
    const node = this.#current;
    if (!node) return;
    const place = port.successorIndex < 0 ? node.places++ : -1;
    if (other >= 0) this.#links.push({ row: this.#nodes.length - 1, port, item, place, other });
  }

  block(id: number, nodes: readonly number[], successors: readonly number[]): void {
    const name = String(id);
    this.#blocks.push({
      name,
      nodes: nodes.map(String),
      successors: successors.map(String),
      liveOut: [],
      properties: new Map(),
    });
  }

  /** What has been read, which is a part of the graph if its record is cut or damaged. */
  finish(): GraphColumns {
    const values = this.#values;
    this.#nodes.forEach((_, row) => (values[this.#starts[row] + LABEL] = this.#labelOf(row)));
    return {
      ids: this.#nodes.map(({ id }) => id),
      nodeProperties: propertyColumnsOf(this.#starts, this.#names, { at: (index) => textOf(values[index]) }),
      edges: this.#edges(),
      properties: this.ownProperties,
      blocks: this.#blocks,
    };
  }

  #labelOf(row: number): string {
    const { nodeClass, firstLink } = this.#nodes[row];
    if (nodeClass.template === '') return this.#opcodes.get(nodeClass) ?? '';
    return labelOf(nodeClass, {
      property: (name) => {
        const wanted = GIVEN.includes(name) ? `data.${name}` : name;
        for (let at = this.#starts[row]; at < this.#starts[row + 1]; at++)
          if (this.#names[at] === wanted) return this.#values[at];
        return name === 'id' || name === 'idx' ? this.#nodes[row].id : undefined;
      },
      inputs: (name) => {
        const links = this.#links.slice(firstLink, this.#nodes[row + 1]?.firstLink);
        return links.filter(({ port }) => port.name === name).map(({ other }) => other);
      },
    });
  }

  #edges(): Edge[] {
    const nodeWith = (id: number): NodeDraft | undefined => this.#nodes[this.#rowById.get(id) ?? -1];
    for (const { place, other } of this.#links) {
      const successor = place < 0 ? nodeWith(other) : undefined;
      if (successor) successor.hasPredecessor = true;
    }
    const predecessors = new Map<number, number>();
    return this.#links.map((link) => {
      const node = this.#nodes[link.row];
      const otherNode = nodeWith(link.other);
      const other = otherNode?.id ?? String(link.other);
      const attributes = this.#attributesOf(link);
      if (link.place >= 0)
        return { from: other, to: node.id, index: link.place + Number(node.hasPredecessor), attributes };
      // Only in a graph that is no IR has a node several predecessors. The others come after its inputs.
      const earlier = predecessors.get(link.other) ?? 0;
      predecessors.set(link.other, earlier + 1);
      return { from: node.id, to: other, index: earlier === 0 ? 0 : (otherNode?.places ?? 0) + earlier, attributes };
    });
  }

  /** An edge's `label` is its port's name, with its place in a list: `values[2]`. */
  #attributesOf({ port, item }: Link): Properties {
    const known = this.#attributes.get(port) ?? [];
    if (known.length === 0) this.#attributes.set(port, known);
    return (known[item] ??= new Map([
      ['label', port.isList ? `${port.name}[${item}]` : port.name],
      ['type', port.type],
    ]));
  }
}
