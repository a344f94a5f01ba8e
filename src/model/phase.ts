import type { Warning } from './errors.ts';

/** A node's `id`, as the dump writes it. It is not the `idx` that C2 prints. */
export type NodeId = string;

/** A node's place in the columns of one phase. It means nothing in another phase. */
export type NodeRow = number & { readonly brand: 'NodeRow' };

/** The compiler of a phase or a compilation that names none. */
export const DEFAULT_COMPILER = 'c2';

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

/** A column that may make its strings only when they are asked for. */
interface Values {
  at(index: number): string;
  /** False only if the value, made printable, lacks this word of small ASCII letters and digits in any case. */
  mayHave?(index: number, word: string): boolean;
}

/** What a phase is made from. Row `r` has the properties from `propertyStarts[r]` up to `propertyStarts[r + 1]`. */
export interface PhaseColumns {
  readonly name: string;
  readonly compiler?: string;
  readonly ids: readonly NodeId[];
  readonly propertyStarts: readonly number[];
  readonly propertyNames: readonly string[];
  readonly propertyValues: Values;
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

  readonly #starts: readonly number[];
  readonly #names: readonly string[];
  readonly #values: Values;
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
    this.#starts = columns.propertyStarts;
    this.#names = columns.propertyNames;
    this.#values = columns.propertyValues;
    for (const row of this.rows) this.#rowById.set(this.ids[row], row);
    this.#opcodes = new Array<string | undefined>(this.rows.length);
    this.#inputs = this.rows.map(() => []);
    [this.edges, this.danglingEdges] = this.#connect(columns.edges);
    this.blocks = (columns.blocks ?? []).map((block) => ({
      ...block,
      nodes: [...new Set(block.nodes)].filter((id) => this.#rowById.has(id)),
    }));
  }

  /** The number of nodes. */
  get size(): number {
    return this.ids.length;
  }

  /** The names of the properties that any node has. */
  get propertyNames(): ReadonlySet<string> {
    return (this.#nameSet ??= new Set(this.#names));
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
    const names = this.#names;
    for (let at = this.#starts[row + 1] - 1, first = this.#starts[row]; at >= first; at--) {
      if (names[at] === name) return this.#values.at(at);
    }
    return undefined;
  }

  properties(row: NodeRow): Properties {
    const properties = new Map<string, string>();
    this.forEachProperty(row, (name, value) => properties.set(name, value));
    return properties;
  }

  /** Visits a node's properties without building a map. */
  forEachProperty(row: NodeRow, visit: (name: string, value: string) => void): void {
    for (let at = this.#starts[row]; at < this.#starts[row + 1]; at++) visit(this.#names[at], this.#values.at(at));
  }

  /**
   * Whether one of a node's values passes a test that needs `word` to be in it, which spares decoding most others.
   * @internal
   */
  someValue(row: NodeRow, word: string, test: (value: string) => boolean): boolean {
    for (let at = this.#starts[row]; at < this.#starts[row + 1]; at++) {
      if (this.#values.mayHave?.(at, word) !== false && test(this.#values.at(at))) return true;
    }
    return false;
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
    if (!this.#uses) {
      const uses: Use[][] = this.rows.map(() => []);
      for (const user of this.rows) {
        this.#inputs[user].forEach((input, index) => input !== null && uses[input].push({ user, index }));
      }
      this.#uses = uses;
    }
    return this.#uses[row];
  }

  /** Fills the inputs. Where several edges claim one input, the first is the input and all stay in `edges`. */
  #connect(all: readonly Edge[]): [connected: Edge[], dangling: Edge[]] {
    const connected: Edge[] = [];
    const dangling: Edge[] = [];
    const seen = new Set<string>();
    const isNew = ({ from, to, index }: Edge): boolean => seen.size < seen.add(`${from} ${to} ${index}`).size;
    for (const edge of all) {
      const from = this.#rowById.get(edge.from);
      const to = this.#rowById.get(edge.to);
      if (from === undefined || to === undefined) {
        if (isNew(edge)) dangling.push(edge);
        continue;
      }
      const inputs = this.#inputs[to];
      while (inputs.length <= edge.index) inputs.push(null);
      if (inputs[edge.index] === null) {
        inputs[edge.index] = from;
        connected.push(edge);
      } else if (inputs[edge.index] !== from && isNew(edge)) {
        connected.push(edge);
      }
    }
    return [connected, dangling];
  }
}

export interface PlainNode {
  readonly id: NodeId;
  readonly properties: Iterable<readonly [string, string]>;
}

type NodeColumns = Pick<PhaseColumns, 'ids' | 'propertyStarts' | 'propertyNames' | 'propertyValues'>;

/** Makes a phase from nodes with distinct ids. */
export function buildPhase(nodes: Iterable<PlainNode>, rest: Omit<PhaseColumns, keyof NodeColumns>): Phase {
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
  return new Phase({ ...rest, ids, propertyStarts, propertyNames, propertyValues: { at: (index) => values[index] } });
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
