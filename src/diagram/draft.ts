import { propertyOf, type AnnotatedPhase } from '../dialect/annotated-phase.ts';
import type { Paint, DiagramEditor, EdgeTest, NodeForm } from '../dialect/filters.ts';
import { perPhase, type Block, type NodeRow, type Phase } from '../model/phase.ts';
import type { Connection, DiagramBlock } from './diagram.ts';
import { reroute, type Detours } from './reroute.ts';
import { resolvedEdgesOf, type ResolvedEdge, type ResolvedEdges } from '../graph/resolved-edges.ts';

/** The property whose lines are shown below a node's text, once a filter has set it. */
const DETAILS = 'extra_label';

/** What filters have decided so far. Arrays about edges are by the edge's position, and the others by row. */
interface Decisions extends Detours {
  readonly forms: NodeForm[];
  readonly slotLabels: string[];
  readonly paints: Paint[];
  readonly edgePaints: Paint[];
  readonly edgeStyles: Connection['style'][];
  readonly warnings: (string | undefined)[];
  readonly dropsEmptyInputs: boolean[];
  readonly dropsEmptyOutput: boolean[];
  readonly cutEdges: boolean[];
  readonly unlabelledEdges: boolean[];
  /** Edited values by property and row. Null stands for a deleted property. */
  readonly edits: Map<string, Map<NodeRow, string | null>>;
  readonly rangePaints: Map<string, Paint>;
  readonly removedBlocks: Set<string>;
  /** By the name of the block. */
  readonly blockSamples: Map<string, DiagramBlock['samples']>;
}

interface DraftSetting extends AnnotatedPhase {
  /** A listing of instructions, in which nothing is folded. */
  readonly isListing: boolean;
  /** Whether the diagram will be folded, and so is about the graph's structure more than about each node. */
  readonly isFolded?: boolean;
  readonly showsBlocks: boolean;
  /** Functions, because most diagrams need neither and both are costly. */
  readonly blocks: () => readonly Block[];
  readonly problems: () => readonly { readonly node: string; readonly message: string }[];
}

type EdgeLook = Partial<Pick<Connection, 'paint' | 'style'>>;

const opcodesOf = perPhase((phase) => phase.rows.map((row) => phase.opcode(row)));

/**
 * A diagram in the making, with the operations that built-in filters and scripts edit it by. Folding is only a
 * decision about a node's form, so a folded node can still be selected, coloured, removed and unfolded.
 */
export class Draft implements DiagramEditor {
  readonly setting: DraftSetting;
  readonly phase: Phase;
  /** The dump's opcodes by row, whatever a script has renamed. */
  readonly opcodes: readonly string[];
  #decided: Decisions;
  #edges?: ResolvedEdges;

  constructor(setting: DraftSetting) {
    const { phase } = setting;
    const byRow = <T>(value: T): T[] => new Array<T>(phase.size).fill(value);
    const byEdge = <T>(value: T): T[] => new Array<T>(phase.edges.length).fill(value);
    this.setting = setting;
    this.phase = phase;
    this.opcodes = opcodesOf(phase);
    this.#decided = {
      forms: byRow<NodeForm>('box'),
      slotLabels: byRow(''),
      paints: byRow<Paint>(null),
      edgePaints: byEdge<Paint>(null),
      edgeStyles: byEdge<Connection['style']>('normal'),
      warnings: byRow<string | undefined>(undefined),
      dropsEmptyInputs: byRow(false),
      dropsEmptyOutput: byRow(false),
      cutEdges: byEdge(false),
      unlabelledEdges: byEdge(false),
      continued: new Map(),
      absorbers: new Map(),
      turned: new Set(),
      edits: new Map(),
      rangePaints: new Map(),
      removedBlocks: new Set(),
      blockSamples: new Map(),
    };
  }

  /** The phase's edges, on the course that filters have given them. */
  get edges(): ResolvedEdges {
    return (this.#edges ??= reroute(resolvedEdgesOf(this.phase), this.#decided));
  }

  get decided(): Decisions {
    return this.#decided;
  }

  /** Returns a function that undoes every edit made from now on. */
  checkpoint(): () => void {
    const saved = structuredClone(this.#decided);
    return () => {
      this.#decided = saved;
      this.#edges = undefined;
    };
  }

  /** The nodes that pass a test, of those that are not removed. */
  select(test: (row: NodeRow) => boolean = () => true): NodeRow[] {
    const { forms } = this.#decided;
    return this.phase.rows.filter((row) => forms[row] !== 'removed' && test(row));
  }

  /** For patterns of our own. They are tried once for each distinct opcode. */
  withOpcode(pattern: RegExp): NodeRow[] {
    const matching = new Set([...new Set(this.opcodes)].filter((opcode) => pattern.test(opcode)));
    return this.select((row) => matching.has(this.opcodes[row]));
  }

  isLive({ position, from, to }: ResolvedEdge): boolean {
    const { cutEdges, forms } = this.#decided;
    return !cutEdges[position] && forms[from] !== 'removed' && forms[to] !== 'removed';
  }

  inputsOf(row: NodeRow): ResolvedEdge[] {
    return this.edges.incoming[row].filter((resolved) => this.isLive(resolved));
  }

  usesOf(row: NodeRow): ResolvedEdge[] {
    return this.edges.outgoing[row].filter((resolved) => this.isLive(resolved));
  }

  /** A property, with the edits of earlier filters. */
  property(row: NodeRow, name: string): string | undefined {
    const edited = this.#decided.edits.get(name)?.get(row);
    return edited === undefined ? propertyOf(this.setting, row, name) : (edited ?? undefined);
  }

  /** Null deletes the property. */
  setProperty(row: NodeRow, name: string, value: string | null): void {
    const { edits } = this.#decided;
    edits.set(name, (edits.get(name) ?? new Map<NodeRow, string | null>()).set(row, value));
  }

  /** What filters have put below a node's text. */
  details(row: NodeRow): string {
    return this.#decided.edits.get(DETAILS)?.get(row) ?? '';
  }

  addDetail(row: NodeRow, line: string | undefined): void {
    if (!line) return;
    const earlier = this.details(row);
    this.setProperty(row, DETAILS, earlier ? `${earlier}\n${line}` : line);
  }

  colorize(rows: readonly NodeRow[], paint: Paint): void {
    for (const row of rows) this.#decided.paints[row] = paint;
  }

  colorizeLiveRanges(ids: readonly string[], paint: Paint): void {
    for (const id of ids) this.#decided.rangePaints.set(id, paint);
  }

  /** Styles the edges that leave some nodes. What is not given stays. */
  styleOutputs(rows: readonly NodeRow[], look: EdgeLook): void {
    for (const row of rows) this.styleEdges(this.edges.outgoing[row], look);
  }

  styleEdges(edges: readonly ResolvedEdge[], { paint, style }: EdgeLook): void {
    for (const { position } of edges) {
      if (paint !== undefined) this.#decided.edgePaints[position] = paint;
      if (style !== undefined) this.#decided.edgeStyles[position] = style;
    }
  }

  warn(row: NodeRow, message: string): void {
    const { warnings } = this.#decided;
    const earlier = warnings[row];
    if (earlier === undefined) warnings[row] = message;
    else if (!earlier.includes(message)) warnings[row] = `${earlier}\n${message}`;
  }

  /** Removes nodes, with those that are folded into their output slots. */
  remove(rows: readonly NodeRow[]): void {
    for (const row of rows) {
      for (const guest of this.#guestsOf(row)) this.#decided.forms[guest] = 'removed';
      this.#decided.forms[row] = 'removed';
    }
  }

  /** Removes all other nodes. A node that is kept gets a box if the node that it was folded into goes. */
  keepOnly(test: (row: NodeRow) => boolean): void {
    const kept = this.select(test);
    this.remove(this.select((row) => !test(row)));
    for (const row of kept) if (this.#decided.forms[row] === 'removed') this.showAsBox(row);
  }

  /** Also removes the neighbours that are left with no edge to another node. */
  removeIncludingOrphans(rows: readonly NodeRow[]): void {
    const neighbours = new Set(rows.flatMap((row) => this.neighboursOf(row)));
    this.remove(rows);
    this.remove([...neighbours].filter((row) => this.neighboursOf(row).length === 0));
  }

  neighboursOf(row: NodeRow): NodeRow[] {
    const ends = [...this.inputsOf(row).map(({ from }) => from), ...this.usesOf(row).map(({ to }) => to)];
    return ends.filter((end) => end !== row);
  }

  removeSelfLoops(): void {
    for (const resolved of this.edges.all)
      if (resolved.from === resolved.to) this.#decided.cutEdges[resolved.position] = true;
  }

  removeInputs(rows: readonly NodeRow[], test: (resolved: ResolvedEdge) => boolean): void {
    for (const row of rows) {
      for (const resolved of this.edges.incoming[row])
        if (test(resolved)) this.#decided.cutEdges[resolved.position] = true;
    }
  }

  removeEdgeLabels(test: EdgeTest): void {
    for (const resolved of this.edges.all) if (test(resolved)) this.#decided.unlabelledEdges[resolved.position] = true;
  }

  /**
   * For each node that has exactly one input that `leadsThrough`, lets the edges that leave the node start at that input.
   * The node is removed, unless `leaving` chooses only some of its edges.
   */
  bypass(rows: readonly NodeRow[], leadsThrough: EdgeTest, leaving?: EdgeTest): void {
    const { continued, forms } = this.#decided;
    for (const { position, to } of this.#onlyEdges(rows, (row) => this.inputsOf(row).filter(leadsThrough))) {
      for (const use of resolvedEdgesOf(this.phase).outgoing[to])
        if (leaving?.(use) ?? true) continued.set(use.position, position);
      if (!leaving) forms[to] = 'removed';
    }
    this.#edges = undefined;
  }

  /** Removes each node that has exactly one use, and lets its inputs end at its user. */
  absorb(rows: readonly NodeRow[]): void {
    for (const { from, to } of this.#onlyEdges(rows, (row) => this.usesOf(row))) {
      this.#decided.absorbers.set(from, to);
      this.#decided.forms[from] = 'removed';
    }
    this.#edges = undefined;
  }

  /** The edge of each node that has exactly one. A node keeps its box in a listing, and if it has a warning. */
  #onlyEdges(rows: readonly NodeRow[], edgesOf: (row: NodeRow) => ResolvedEdge[]): ResolvedEdge[] {
    const free = this.setting.isListing ? [] : rows.filter((row) => this.#decided.warnings[row] === undefined);
    return free.map(edgesOf).flatMap((edges) => (edges.length === 1 ? edges : []));
  }

  /** Draws edges the other way, as the back edges of loops. */
  turnAround(edges: readonly ResolvedEdge[]): void {
    for (const { position } of edges) this.#decided.turned.add(position);
    this.#edges = undefined;
  }

  removeEmptySlots(rows: readonly NodeRow[], { inputs, outputs }: { inputs: boolean; outputs: boolean }): void {
    for (const row of rows) {
      this.#decided.dropsEmptyInputs[row] ||= inputs;
      this.#decided.dropsEmptyOutput[row] ||= outputs;
    }
  }

  /** Removes blocks with their nodes. */
  removeBlocks(blocks: readonly Block[]): void {
    for (const block of blocks) {
      this.#decided.removedBlocks.add(block.name);
      this.remove(this.rowsOf(block));
    }
  }

  /** A block is judged by all of its nodes, so that it makes no difference what earlier filters removed. */
  removeBlocksWith(test: (row: NodeRow) => boolean): void {
    this.removeBlocks(this.setting.blocks().filter((block) => this.rowsOf(block).some(test)));
  }

  rowsOf(block: Block): NodeRow[] {
    return block.nodes.map((id) => this.phase.rowOf(id)).filter((row) => row !== undefined);
  }

  /** Folds nodes into the input slots of their users. Their own inputs are not drawn. */
  split(rows: readonly NodeRow[], labelOf: (row: NodeRow) => string): void {
    if (this.setting.isListing) return;
    for (const row of rows) {
      for (const guest of this.#guestsOf(row)) this.showAsBox(guest);
      this.#decided.forms[row] = 'input';
      this.#decided.slotLabels[row] = labelOf(row);
    }
  }

  /** Folds each node that has a single input into an output slot of that input. A slot holds one node. */
  combine(isSource: (row: NodeRow) => boolean, rows: readonly NodeRow[], labelOf: (row: NodeRow) => string): void {
    if (this.setting.isListing) return;
    const { forms, slotLabels } = this.#decided;
    for (const row of rows) {
      const inputs = this.inputsOf(row);
      if (inputs.length !== 1 || this.#guestsOf(row).length > 0) continue;
      const source = inputs[0].from;
      if (source === row || forms[source] !== 'box' || !isSource(source)) continue;
      forms[row] = 'output';
      slotLabels[row] = labelOf(row);
    }
  }

  /** Unfolds a node, or brings it back. */
  showAsBox(row: NodeRow): void {
    this.#decided.forms[row] = 'box';
    const { continued, absorbers } = this.#decided;
    const restored = resolvedEdgesOf(this.phase).outgoing[row].filter(({ position }) => continued.delete(position));
    if (absorbers.delete(row) || restored.length > 0) this.#edges = undefined;
  }

  #guestsOf(row: NodeRow): NodeRow[] {
    const guests: NodeRow[] = [];
    for (const resolved of this.edges.outgoing[row]) {
      if (this.#decided.forms[resolved.to] === 'output' && this.isLive(resolved)) guests.push(resolved.to);
    }
    return guests;
  }
}
