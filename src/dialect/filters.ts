import type { ResolvedEdge, ResolvedEdges } from '../graph/resolved-edges.ts';
import type { Block, NodeRow, Phase } from '../model/phase.ts';
import type { Category } from './category.ts';

/** A category, whose colour depends on the theme, or a colour of its own. Null is the neutral colour. */
export type Paint = Category | `#${string}` | null;

/** How a node is shown: as a box, in its users' input slots, in an output slot of its source, or not at all. */
export type NodeForm = 'box' | 'input' | 'output' | 'removed';

export type EdgeTest = (edge: ResolvedEdge) => boolean;

/** The operations by which a dialect's filters edit a diagram. `Draft` in src/diagram implements and explains them. */
export interface DiagramEditor {
  readonly phase: Phase;
  readonly edges: ResolvedEdges;
  /** By row. */
  readonly opcodes: readonly string[];
  readonly setting: {
    readonly isListing: boolean;
    readonly isFolded?: boolean;
    readonly showsBlocks: boolean;
    readonly blocks: () => readonly Block[];
  };
  /** By row. */
  readonly decided: { readonly forms: readonly NodeForm[]; readonly warnings: readonly (string | undefined)[] };
  select(test?: (row: NodeRow) => boolean): NodeRow[];
  withOpcode(pattern: RegExp): NodeRow[];
  inputsOf(row: NodeRow): ResolvedEdge[];
  usesOf(row: NodeRow): ResolvedEdge[];
  property(row: NodeRow, name: string): string | undefined;
  setProperty(row: NodeRow, name: string, value: string | null): void;
  addDetail(row: NodeRow, line: string | undefined): void;
  colorize(rows: readonly NodeRow[], paint: Paint): void;
  colorizeLiveRanges(ids: readonly string[], paint: Paint): void;
  remove(rows: readonly NodeRow[]): void;
  keepOnly(test: (row: NodeRow) => boolean): void;
  removeSelfLoops(): void;
  removeInputs(rows: readonly NodeRow[], test: (edge: ResolvedEdge) => boolean): void;
  removeEdgeLabels(test: EdgeTest): void;
  bypass(rows: readonly NodeRow[], leadsThrough: EdgeTest, leaving?: EdgeTest): void;
  absorb(rows: readonly NodeRow[]): void;
  turnAround(edges: readonly ResolvedEdge[]): void;
  removeEmptySlots(rows: readonly NodeRow[], sides: { inputs: boolean; outputs: boolean }): void;
  removeBlocks(blocks: readonly Block[]): void;
  removeBlocksWith(test: (row: NodeRow) => boolean): void;
  split(rows: readonly NodeRow[], labelOf: (row: NodeRow) => string): void;
  combine(isSource: (row: NodeRow) => boolean, rows: readonly NodeRow[], labelOf: (row: NodeRow) => string): void;
}

/** The built-in filters whose work depends on the compiler. */
export type DialectFilterId =
  | 'color-by-escape-analysis-state'
  | 'color-live-ranges-by-allocation'
  | 'show-custom-node-info'
  | 'show-types'
  | 'show-liveness-information'
  | 'show-connection-graph-info'
  | 'simplify-graph'
  | 'condense-graph'
  | 'show-register-allocation-only'
  | 'show-connection-graph-nodes-only'
  | 'hide-root-block'
  | 'hide-uncommon-trap-blocks'
  | 'hide-exception-blocks';

/** A filter that a dialect leaves out does nothing to its graphs. */
export type DialectFilters = Readonly<Partial<Record<DialectFilterId, (draft: DiagramEditor) => void>>>;
