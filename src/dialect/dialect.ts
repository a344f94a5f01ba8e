import type { Method } from '../model/dump.ts';
import type { Edge, NodeRow, Phase, Properties } from '../model/phase.ts';
import type { BackEnd } from './back-end.ts';
import type { Category } from './category.ts';
import type { ComparisonRules } from './comparison.ts';
import type { ControlFlow } from './control-flow.ts';
import type { DialectFilters } from './filters.ts';
import type { JvmState } from './jvm-state.ts';
import type { LoopTree } from './loops.ts';
import type { MemoryFlow } from './memory.ts';
import type { NodeClasses } from './node-classes.ts';
import type { PositionRules } from './phase-positions.ts';
import type { Pipeline } from './pipeline.ts';
import type { Frame } from './positions.ts';
import type { Problem } from './problem.ts';
import type { RunFacts } from './run-facts.ts';

/** Gives a node's value of a property that is not in the file. */
export type DeriveProperty = (phase: Phase, row: NodeRow) => string | undefined;

/** Gives the name by which a listing calls a node's block, such as `B5`. */
export type BlockNameOf = (row: NodeRow) => string | undefined;

/** The node that a phase's title names. `start` and `end` bound its `idx Opcode` in the title. */
export interface TitleNode {
  readonly idx: string;
  readonly opcode: string;
  readonly start: number;
  readonly end: number;
}

/** A node text that a user can choose by its title. */
export interface TemplatePreset {
  readonly title: string;
  readonly template: string;
}

export type QueryExample = readonly [query: string, meaning: string];

/** What the nodes of one compiler's graphs mean. It is all that the rest of the code knows of that compiler. */
export interface Dialect extends PositionRules {
  /** The compiler's name in messages, such as `C2`. */
  readonly name: string;
  categoryOf(phase: Phase, row: NodeRow): Category;
  /** What an edge carries. Absent for a compiler in whose graphs that is what the edge's source defines. */
  edgeCategoryOf?(edge: Edge): Category;
  /** Node texts that suit this compiler's properties, the default first. Absent if the general ones do. */
  readonly templates?: readonly TemplatePreset[];
  /** Queries that suit this compiler's properties. Absent if the general ones do. */
  readonly queryExamples?: readonly QueryExample[];
  /** A node as the compiler's logs name it: `155 Region`. */
  labelOf(phase: Phase, row: NodeRow): string;
  /** What tells a node from others with its opcode, such as a constant's value or a call's target. */
  detailsOf(phase: Phase, row: NodeRow): string;
  /** A constant's value in a few characters, such as `16` or `null`; undefined for any other node. */
  constantTextOf(phase: Phase, row: NodeRow): string | undefined;
  /** A node's line as the compiler prints it, or undefined for a stub. Absent for a compiler that has no such form. */
  nodeLineOf?(phase: Phase, row: NodeRow): string | undefined;
  /** A node's inputs without those that only order it after another node, and carry no value. */
  operandsOf(phase: Phase, row: NodeRow): readonly (NodeRow | null)[];
  /** Orders the nodes that are folded into the output slots of one box. */
  outputNumberOf(phase: Phase, row: NodeRow): number;
  nodeInTitle(title: string): TitleNode | undefined;
  /** Whether a property's value is the compiler's way to write that there is none, which a template leaves out. */
  isBlank?(name: string, value: string): boolean;
  /** Properties that templates, queries and filters can use although no file has them. */
  readonly derivedProperties: ReadonlyMap<string, DeriveProperty>;
  /** Properties that only some versions of the compiler print. Where one is missing it is inferred, and listed too. */
  readonly inferredProperties: ReadonlyMap<string, DeriveProperty>;
  readonly controlFlow: ControlFlow;
  /** What each input of a node is, by index: `control`, `address`, `argument 0`. Absent if edges' labels say it. */
  inputRolesOf?(phase: Phase, row: NodeRow): readonly string[];
  /** What a node does, as a line of a listing that starts with its `idx`. Absent if its label says that already. */
  readonly codeOf?: (phase: Phase, row: NodeRow, blockNameOf: BlockNameOf) => string;
  loopsOf(phase: Phase): LoopTree;
  readonly classes: NodeClasses;
  readonly memory: MemoryFlow;
  /**
   * The state of the Java program at a safepoint, a trap or a call; undefined for a node that has none.
   * `root` is the compiled method, and `position` the best known position of the node.
   */
  jvmStateOf(phase: Phase, row: NodeRow, root: Method | null, position?: readonly Frame[]): JvmState | undefined;
  /** What a compilation's properties tell about its JVM, by which a recording of another run is recognized. */
  runFactsOf?(properties: Properties): RunFacts;
  readonly comparison: ComparisonRules;
  readonly pipeline: Pipeline;
  readonly filters: DialectFilters;
  /** What is wrong with a graph. Dead and unfinished parts are not wrong. */
  check(phase: Phase): readonly Problem[];
  /** Absent for a compiler whose dumps end before register allocation. */
  readonly backEnd?: BackEnd;
}
