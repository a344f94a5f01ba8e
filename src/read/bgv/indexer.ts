import { grouped } from '../../model/text.ts';
import { describePhase } from '../format.ts';
import { enforce, LimitExceeded, Unreadable } from '../limits.ts';
import { Damage, OutOfBytes } from './byte-reader.ts';
import {
  compilationOf,
  groupOf,
  identify,
  type CompilationEntry,
  type BgvGraphEntry,
  type OpenGroup,
} from './entries.ts';
import { GraphCounter } from './graph-counter.ts';
import { PoolHistory } from './pool-history.ts';
import { Pool } from './pool.ts';
import { MAGIC, NEWEST_VERSION, OLDEST_VERSION, RecordReader } from './record-reader.ts';
import type { GraphVisitor, PropertyList, RecordVisitor } from './record-reader.ts';
import { labelOf } from './templates.ts';
import { isKind, textOf, type BgvNodeClass } from './values.ts';

const MOST_FAULTS = 100;

/** A graph that is the value of a node's property. */
interface Nested {
  name: string;
  readonly counter: GraphCounter;
}

/** Finds each group and graph in one pass over the bytes, however they are divided into windows. */
export class Indexer {
  readonly compilations: CompilationEntry[] = [];
  readonly faults: string[] = [];
  offset = 0;
  protected readonly history = new PoolHistory();

  readonly #pool = new Pool();
  /** Graphs that have no group around them go to the first, which stands for the document. */
  #groups: OpenGroup[] = [];
  #document = new Map<string, string>();
  /** The graph whose record starts at `offset`, from the moment that its title is known. */
  #open?: { readonly graph: BgvGraphEntry; readonly compilation: CompilationEntry };
  #counter = new GraphCounter();
  #nested: Nested[] = [];
  /** After damage, nothing can be read until another stream starts. */
  #lost = false;
  #seen = 0;

  consume(window: Uint8Array): void {
    const base = this.offset;
    this.#seen = base + window.length;
    while (this.offset < this.#seen) {
      const rest = window.subarray(this.offset - base);
      if (!(this.#lost ? this.#findStream(rest) : this.#readRecords(rest))) return;
    }
  }

  get openEnd(): string | undefined {
    if (this.#lost) return undefined;
    if (this.#open) return `ends inside ${this.#describeOpenGraph()}, which is therefore incomplete`;
    if (this.offset < this.#seen)
      return `ends inside a record that starts at byte ${grouped(this.offset)}; all before that is read`;
    return this.#groups.length > 1 ? 'ends without closing its groups; every phase in it is complete' : undefined;
  }

  /** Returns false if more bytes are needed. */
  #readRecords(window: Uint8Array): boolean {
    const base = this.offset;
    const reader = new RecordReader(window, this.#pool, this.#visitor);
    try {
      while (reader.bytes.hasMore) {
        reader.next();
        this.#endRecord(base + reader.bytes.at);
      }
      return true;
    } catch (error) {
      if (error instanceof OutOfBytes) this.#extendOpenGraph(this.#seen);
      else if (error instanceof Damage || error instanceof LimitExceeded) this.#giveUp(error, base + reader.bytes.at);
      else throw error;
      return this.#lost;
    }
  }

  readonly #visitor: RecordVisitor = {
    stream: () => {
      this.history.streamAt(this.offset);
      this.#groups = [{ name: null, method: null, properties: new Map() }];
      this.#document = new Map();
    },
    document: (properties) => properties.toMap().forEach((value, name) => this.#document.set(name, value)),
    openGroup: (header) => enforce('nesting', this.#groups.push(groupOf(header)) - 1),
    closeGroup: () => {
      if (this.#groups.length > 1) this.#groups.pop();
      else this.#complain(`the record at byte ${grouped(this.offset)} closes a group that is not open`);
    },
    graph: (title, dumpId) => {
      const { compilation } = (this.#open ??= this.#addGraph(title, dumpId));
      this.#nested = [];
      return this.#visitorOf((this.#counter = new GraphCounter()), compilation);
    },
    nestedGraph: (ordinal) => {
      if (!this.#open) return undefined;
      this.#nested[ordinal] = { name: `Nested graph ${ordinal + 1}`, counter: new GraphCounter() };
      return this.#visitorOf(this.#nested[ordinal].counter);
    },
  };

  #visitorOf(counter: GraphCounter, compilation?: CompilationEntry): GraphVisitor {
    return {
      properties: (properties) => {
        if (compilation) identify(compilation, textOf(properties.get('compilationIdentifier') ?? ''));
      },
      node: (id, nodeClass, _, properties) => {
        counter.node(id);
        // The nodes of a tree have children, and no ports for inputs.
        if (compilation?.onlyTrees && nodeClass.ports.at(0)?.successorIndex === -1) compilation.onlyTrees = false;
        if (this.#nested.length > 0) this.#nameNestedGraphs(id, nodeClass, properties);
      },
      edge: (_port, _item, other) => counter.edge(other),
      block: () => counter.block(),
      end: () => counter.end(),
    };
  }

  #nameNestedGraphs(id: number, nodeClass: BgvNodeClass, properties: PropertyList): void {
    for (let at = 0; at < properties.length; at++) {
      const value = properties.values[at];
      if (!isKind(value, 'graph')) continue;
      const label = labelOf(nodeClass, { property: (name) => properties.get(name), inputs: () => [] });
      this.#nested[value.ordinal].name = `${properties.names[at]} of ${id} ${label}`;
    }
  }

  #addGraph(name: string, dumpId: number): { graph: BgvGraphEntry; compilation: CompilationEntry } {
    const start = this.offset;
    const group = this.#groups[this.#groups.length - 1];
    if (!group.compilation) {
      const groups = this.#groups.length > 1 ? this.#groups.slice(1) : this.#groups;
      this.compilations.push((group.compilation = compilationOf(groups, this.#document, start)));
    }
    const { phases } = group.compilation;
    const graph = { position: phases.length + 1, name, dumpId, start, end: start, incomplete: true, hasTabs: false };
    phases.push(graph);
    return { graph, compilation: group.compilation };
  }

  #extendOpenGraph(end: number): void {
    if (this.#open) this.#open.graph.end = this.#open.compilation.end = end;
  }

  #endRecord(end: number): void {
    this.#extendOpenGraph(end);
    if (this.#open) {
      const { graph, compilation } = this.#open;
      graph.incomplete = false;
      graph.counts = this.#counter.counts;
      if (this.#nested.length > 0) this.compilations.push(this.#nestedCompilation(graph, compilation));
      this.#open = undefined;
    }
    this.offset = end;
    this.history.offer(end, this.#pool);
  }

  /** The graphs that are nested in one graph are the phases of a compilation of their own. */
  #nestedCompilation(holder: BgvGraphEntry, compilation: CompilationEntry): CompilationEntry {
    const name = `Graphs in ${holder.name}`;
    return {
      ...compilation,
      start: holder.start,
      name,
      nested: true,
      onlyTrees: false,
      compileId: null,
      method: null,
      properties: new Map(),
      folders: compilation.name === null ? [] : [...compilation.folders, compilation.name],
      phases: this.#nested.map(({ name, counter: { counts } }, ordinal) => {
        return { ...holder, position: ordinal + 1, name, ordinal, counts };
      }),
    };
  }

  /** `end` is where reading stopped. */
  #giveUp(error: Damage | LimitExceeded, end: number): void {
    const isLimit = error instanceof LimitExceeded;
    // With nothing to keep, the limit is a refusal of the file.
    if (isLimit && this.compilations.every(({ phases }) => phases[0] === this.#open?.graph)) throw error;
    if (this.offset === 0) throw new Unreadable(`it has ${error.message}`);
    const place = this.#open ? this.#describeOpenGraph() : `the record at byte ${grouped(this.offset)}`;
    const cause = isLimit ? error.message : `it has ${error.message}`;
    this.#complain(`${place} is damaged before byte ${grouped(end)}: ${cause}; the rest of its stream cannot be read`);
    this.#extendOpenGraph(end);
    this.#open = undefined;
    this.#lost = true;
    // A cut stream may have another joined to it, which starts inside the record that was just given up.
    this.offset++;
  }

  /** Moves to the next `BIGV` with a known version. Returns false if the window has none. */
  #findStream(window: Uint8Array): boolean {
    const last = window.length - MAGIC.length - 1;
    for (let at = window.indexOf(MAGIC[0]); at >= 0 && at <= last; at = window.indexOf(MAGIC[0], at + 1)) {
      const version = window[at + MAGIC.length];
      if (version < OLDEST_VERSION || version > NEWEST_VERSION || MAGIC.some((byte, i) => window[at + i] !== byte))
        continue;
      this.offset += at;
      this.#lost = false;
      return true;
    }
    this.offset += Math.max(0, last + 1);
    return false;
  }

  #complain(fault: string): void {
    if (this.faults.length < MOST_FAULTS) this.faults.push(fault);
    else if (this.faults.length === MOST_FAULTS) this.faults.push('it has more damage, which is not listed');
  }

  #describeOpenGraph(): string {
    return this.#open ? describePhase(this.#open.graph, this.#open.compilation.name) : '';
  }
}
