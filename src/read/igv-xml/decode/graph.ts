import type { PropertyColumns } from '../../../model/node-properties.ts';
import type { Edge, NodeId } from '../../../model/phase.ts';
import { enforce } from '../../limits.ts';
import type { Attributes, XmlHandler } from '../xml/handler.ts';
import { PropertyRanges } from '../xml/property-ranges.ts';

interface BlockDraft {
  readonly name: string;
  readonly nodes: NodeId[];
  readonly successors: string[];
  readonly liveOut: string[];
  readonly properties: Map<string, string>;
}

/** Elements that hold nothing but the graph's parts, so that an unknown child is damage and not a newer format. */
const CLOSED_ELEMENTS = new Set(['nodes', 'edges', 'properties', 'successors']);
/** Up to this index, an input costs too little memory to be worth counting. */
const FEW_INPUTS = 16;

/** Collects the content of a `graph` element as it is written: with repeats, and with IGV's deltas unapplied. */
export class GraphDraft implements XmlHandler {
  readonly ownProperties = new Map<string, string>();
  readonly ids: NodeId[] = [];
  readonly properties: PropertyRanges;
  readonly edges: Edge[] = [];
  readonly removedNodes: NodeId[] = [];
  readonly removedEdges: Edge[] = [];
  readonly blocks: BlockDraft[] = [];
  readonly liveRanges: { id: string; properties: Map<string, string> }[] = [];
  readonly tabs: { difference: number; visibleNodes: NodeId[] | null }[] = [];
  /** The first thing that was well-formed XML but no part of a graph. */
  fault?: string;

  readonly #propertyStarts = [0];
  readonly #open: string[] = [];
  readonly #widths = new Map<NodeId, number>();
  #inputs = 0;
  #inNode = false;

  constructor(bytes: Uint8Array) {
    this.properties = new PropertyRanges(bytes);
  }

  open(tag: string, attributes: Attributes): void {
    const depth = this.#open.push(tag);
    if (tag === 'properties') return;
    const parent = depth > 1 ? this.#open[depth - 2] : undefined;
    const section = depth > 1 ? this.#open[0] : undefined;
    if (section === 'nodes' && parent === 'nodes' && tag === 'node') this.#openNode(attributes);
    else if (parent === 'nodes' && tag === 'removeNode') this.removedNodes.push(this.#required(attributes, 'id'));
    else if (parent === 'edges' && tag === 'edge') this.#addEdge(this.edges, attributes);
    else if (parent === 'edges' && tag === 'removeEdge') this.#addEdge(this.removedEdges, attributes);
    else if (section === 'controlFlow') this.#openInControlFlow(tag, attributes);
    else if (section === 'graphStates') this.#openInTabs(tag, attributes);
    else if (parent === 'liveRanges' && tag === 'lrg') {
      this.liveRanges.push({ id: this.#required(attributes, 'id'), properties: new Map() });
    } else this.#skip();
  }

  close(): void {
    this.#open.pop();
    if (this.#open.length === 1) this.#endNode();
  }

  property(name: string, value: string): void {
    if (this.#inNode) {
      this.properties.add(name, value);
    } else if (this.#open[0] === 'properties') {
      if (name !== 'name') this.ownProperties.set(name, value);
    } else if (this.#open[1] === 'lrg') this.liveRanges.at(-1)?.properties.set(name, value);
    else if (this.#open[1] === 'block') this.blocks.at(-1)?.properties.set(name, value);
  }

  get undecoded(): PropertyRanges | undefined {
    return this.#inNode ? this.properties : undefined;
  }

  plainEdge(from: string, to: string, index: number): boolean {
    if (this.#open.length !== 1 || this.#open[0] !== 'edges') return false;
    if (index > FEW_INPUTS) this.#countInputs(to, index);
    this.edges.push({ from, to, index });
    return true;
  }

  strayText(): void {
    if (this.#open.length === 0 || CLOSED_ELEMENTS.has(this.#open.at(-1) ?? ''))
      this.#complain('text between its tags');
  }

  /** The nodes' properties, with those of a node that a cut has left open. */
  finishProperties(): PropertyColumns {
    this.#endNode();
    const { names, nameIndexes } = this.properties;
    return { starts: this.#propertyStarts, names, nameIndexes, values: this.properties };
  }

  #endNode(): void {
    if (!this.#inNode) return;
    this.#propertyStarts.push(this.properties.length);
    this.#inNode = false;
  }

  #openNode(attributes: Attributes): void {
    this.#endNode();
    const id = this.#required(attributes, 'id');
    if (id === '') return;
    enforce('nodes', this.ids.push(id));
    this.#inNode = true;
  }

  #addEdge(list: Edge[], attributes: Attributes): void {
    const from = this.#required(attributes, 'from');
    const to = this.#required(attributes, 'to');
    const written = attributes.get('index') ?? attributes.get('toIndex');
    const index = Number(written ?? 0);
    if (!Number.isInteger(index) || index < 0 || written === '')
      return this.#complain(`an edge whose index is "${written}"`);
    if (from === '' || to === '') return;
    if (index > FEW_INPUTS) this.#countInputs(to, index);
    const rest =
      attributes.count > (written === undefined ? 2 : 3)
        ? others(attributes, ['from', 'to', 'index', 'toIndex'])
        : undefined;
    list.push(rest?.size ? { from, to, index, attributes: rest } : { from, to, index });
  }

  #countInputs(node: NodeId, index: number): void {
    const known = this.#widths.get(node) ?? 0;
    if (index <= known) return;
    this.#widths.set(node, index);
    enforce('inputs', (this.#inputs += index - known));
  }

  #openInControlFlow(tag: string, attributes: Attributes): void {
    const block = this.blocks.at(-1);
    if (tag === 'block') {
      const name = this.#required(attributes, 'name');
      this.blocks.push({ name, nodes: [], successors: [], liveOut: [], properties: others(attributes, ['name']) });
    } else if (tag === 'successor') block?.successors.push(this.#required(attributes, 'name'));
    else if (tag === 'node') block?.nodes.push(this.#required(attributes, 'id'));
    else if (tag === 'lrg') block?.liveOut.push(this.#required(attributes, 'id'));
    else this.#skip();
  }

  #openInTabs(tag: string, attributes: Attributes): void {
    if (tag === 'state') this.tabs.push({ difference: 0, visibleNodes: null });
    const tab = this.tabs.at(-1);
    if (!tab) return;
    if (tag === 'difference') tab.difference = Math.trunc(Number(attributes.get('value'))) || 0;
    else if (tag === 'visibleNodes' && attributes.get('all') !== 'true') tab.visibleNodes = [];
    else if (tag === 'node') tab.visibleNodes?.push(this.#required(attributes, 'id'));
  }

  #skip(): void {
    const [tag, parent = ''] = this.#open.slice(-2).reverse();
    if (CLOSED_ELEMENTS.has(parent)) this.#complain(`a <${tag}> inside <${parent}>`);
  }

  #required(attributes: Attributes, name: string): string {
    const value = attributes.get(name);
    if (!value) this.#complain(`a <${this.#open.at(-1)}> with no "${name}"`);
    return value ?? '';
  }

  #complain(fault: string): void {
    this.fault ??= fault;
  }
}

/** The attributes that have a value and are not among the known ones. */
function others(attributes: Attributes, known: readonly string[]): Map<string, string> {
  const rest = new Map<string, string>();
  for (let i = 0; i < attributes.count; i++) {
    if (!known.includes(attributes.names[i]) && attributes.values[i] !== '')
      rest.set(attributes.names[i], attributes.values[i]);
  }
  return rest;
}
