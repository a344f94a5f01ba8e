import type { Warning } from './errors.ts';
import { connect, usesOf, withOwnNodes } from './connections.ts';
import type { Block, Edge, NodeId, NodeRow, Properties, Use } from './connections.ts';
import { NodeProperties, propertyColumnsOf, type PropertyColumn, type PropertyColumns } from './node-properties.ts';

export type { Block, Edge, NodeId, NodeRow, Properties, Use };

/** The compiler of a phase or a compilation that names none. */
export const DEFAULT_COMPILER = 'c2';

export interface LiveRange {
  readonly id: string;
  readonly properties: Properties;
}

/** A tab that was open on a phase when the file was saved. */
export interface SavedTab {
  /** How many phases further on the phase lies that it was compared with; 0 for no comparison. */
  readonly difference: number;
  /** The extracted nodes, or null if all were shown. */
  readonly visibleNodes: readonly NodeId[] | null;
}

/** What a phase is made from. */
export interface PhaseColumns {
  readonly name: string;
  readonly compiler?: string;
  readonly ids: readonly NodeId[];
  readonly nodeProperties: PropertyColumns;
  /** May hold repeats, and edges that name a missing node. */
  readonly edges: readonly Edge[];
  readonly properties?: Properties;
  readonly blocks?: readonly Block[];
  readonly liveRanges?: readonly LiveRange[];
  readonly tabs?: readonly SavedTab[];
  readonly incomplete?: boolean;
  readonly warnings?: readonly Warning[];
}

const NOT_COMPUTED = Symbol('not computed');

/** One graph of a compilation: what the file says, and nothing about how it is shown. */
export class Phase {
  /** The title, such as `After Parsing`. */
  readonly name: string;
  /** The compiler that made the graph, such as `c2`. It selects the dialect that gives the nodes their meaning. */
  readonly compiler: string;
  /** The graph's own properties; `frame 0:` and on are the C++ stack that printed it. */
  readonly ownProperties: Properties;
  /** Node ids by row. */
  readonly ids: readonly NodeId[];
  readonly rows: readonly NodeRow[];
  /** The distinct edges between nodes of this phase. */
  readonly edges: readonly Edge[];
  /** Edges that name a node which this phase lacks. */
  readonly danglingEdges: readonly Edge[];
  /** The dump's own blocks; none before global code motion. */
  readonly blocks: readonly Block[];
  readonly liveRanges: readonly LiveRange[];
  readonly tabs: readonly SavedTab[];
  /** Whether the file is cut or damaged here, so that this is only a part of the graph. */
  readonly incomplete: boolean;
  readonly warnings: readonly Warning[];

  readonly #properties: NodeProperties;
  readonly #rowById = new Map<NodeId, NodeRow>();
  readonly #inputs: (NodeRow | null)[][];
  readonly #opcodes: (string | undefined)[];
  /** The results of the `perPhase` functions, each in its own slot. */
  readonly #remembered: unknown[] = [];
  #uses?: Use[][];
  #nameSet?: ReadonlySet<string>;

  /** @internal */
  constructor(columns: PhaseColumns) {
    this.name = columns.name;
    this.compiler = columns.compiler ?? DEFAULT_COMPILER;
    this.ownProperties = columns.properties ?? new Map();
    this.ids = columns.ids;
    this.rows = columns.ids.map((_, row) => row as NodeRow);
    this.liveRanges = columns.liveRanges ?? [];
    this.tabs = columns.tabs ?? [];
    this.incomplete = columns.incomplete ?? false;
    this.warnings = columns.warnings ?? [];
    this.#properties = new NodeProperties(columns.nodeProperties);
    for (const row of this.rows) this.#rowById.set(this.ids[row], row);
    this.#opcodes = new Array<string | undefined>(this.rows.length);
    const connections = connect(columns.edges, this.#rowById, this.rows.length);
    this.#inputs = connections.inputs;
    this.edges = connections.edges;
    this.danglingEdges = connections.danglingEdges;
    this.blocks = withOwnNodes(columns.blocks ?? [], this.#rowById, this.rows.length);
  }

  /** The number of nodes. */
  get size(): number {
    return this.ids.length;
  }

  /** The names of the properties that any node has. */
  get propertyNames(): ReadonlySet<string> {
    return (this.#nameSet ??= new Set(this.#properties.names));
  }

  /**
   * Whether the columns named a node twice, in which case a reader must merge the two and make the phase again.
   * @internal
   */
  get repeatsIds(): boolean {
    return this.#rowById.size < this.ids.length;
  }

  /**
   * See `perPhase`.
   * @internal
   */
  remember<T>(slot: number, compute: (phase: Phase) => T): T {
    const results = this.#remembered;
    while (results.length <= slot) results.push(NOT_COMPUTED);
    if (results[slot] === NOT_COMPUTED) results[slot] = compute(this);
    return results[slot] as T;
  }

  rowOf(id: NodeId): NodeRow | undefined {
    return this.#rowById.get(id);
  }

  property(row: NodeRow, name: string): string | undefined {
    return this.#properties.get(row, name);
  }

  properties(row: NodeRow): Properties {
    const properties = new Map<string, string>();
    this.forEachProperty(row, (name, value) => properties.set(name, value));
    return properties;
  }

  /** Visits a node's properties without building a map. */
  forEachProperty(row: NodeRow, visit: (name: string, value: string) => void): void {
    this.#properties.forEach(row, visit);
  }

  /**
   * Every node's value of some properties, which is much faster than asking for each.
   * @internal
   */
  columnsOf(names: readonly string[]): PropertyColumn[] {
    return this.#properties.columnsOf(names);
  }

  /**
   * Whether one of a node's values passes a test that needs `word` to be in it, which spares decoding most others.
   * @internal
   */
  someValue(row: NodeRow, word: string, test: (value: string) => boolean): boolean {
    return this.#properties.some(row, word, test);
  }

  /** The node's `name` property, such as `AddI`. */
  opcode(row: NodeRow): string {
    return (this.#opcodes[row] ??= this.property(row, 'name') ?? '');
  }

  /** Inputs by index, with null for a gap. */
  inputs(row: NodeRow): readonly (NodeRow | null)[] {
    return this.#inputs[row];
  }

  /** One entry for each edge that leaves the node. */
  uses(row: NodeRow): readonly Use[] {
    return (this.#uses ??= usesOf(this.#inputs))[row];
  }
}

export interface PlainNode {
  readonly id: NodeId;
  readonly properties: Iterable<readonly [string, string]>;
}

/** Makes a phase from nodes with distinct ids. */
export function buildPhase(nodes: Iterable<PlainNode>, rest: Omit<PhaseColumns, 'ids' | 'nodeProperties'>): Phase {
  const ids: NodeId[] = [];
  const propertyStarts = [0];
  const propertyNames: string[] = [];
  const values: string[] = [];
  for (const node of nodes) {
    ids.push(node.id);
    for (const [name, value] of node.properties) {
      propertyNames.push(name);
      values.push(value);
    }
    propertyStarts.push(propertyNames.length);
  }
  const nodeProperties = propertyColumnsOf(propertyStarts, propertyNames, { at: (index) => values[index] });
  return new Phase({ ...rest, ids, nodeProperties });
}

let slots = 0;

/**
 * Remembers a pure function's result for as long as its phase lives. The phase holds it, since a `WeakMap` is slower to
 * ask, and much slower to collect.
 */
export function perPhase<T>(compute: (phase: Phase) => T): (phase: Phase) => T {
  const slot = slots++;
  return (phase) => phase.remember(slot, compute);
}

/** Like `perPhase`, for a pure function of one node that never gives undefined. */
export function perNode<T>(compute: (phase: Phase, row: NodeRow) => T): (phase: Phase, row: NodeRow) => T {
  const resultsOf = perPhase((phase) => new Array<T | undefined>(phase.size));
  return (phase, row) => (resultsOf(phase)[row] ??= compute(phase, row));
}
