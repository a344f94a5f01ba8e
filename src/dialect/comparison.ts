import type { Pairing } from '../graph/pairing.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeRow, Phase } from '../model/phase.ts';
import type { LoopTree } from './loops.ts';

/** A node that another was made from. It is in `after` only if the phase that made the one also made the other. */
export interface Origin {
  readonly side: 'before' | 'after';
  readonly row: NodeRow;
  /** The property that tells. */
  readonly property: string;
}

/** What a node looks like, for pairing nodes by structure where their ids say nothing. */
export interface StructureRules {
  /** What a node is, in a word that stays the same when the compiler only changes its form. */
  kindOf(phase: Phase, row: NodeRow): string;
  /** A constant's value; undefined for any other node. Constants with different values are never the same node. */
  constantOf(phase: Phase, row: NodeRow): string | undefined;
  /** How many times the node has been cloned from another, which tells a node from its clones. */
  generationOf(phase: Phase, row: NodeRow): number;
  /** Whether the dump tells `generationOf`. Where it does not, a node is told from its clones by the loops. */
  recordsGenerations(phase: Phase): boolean;
  loopsOf(phase: Phase): LoopTree;
  /** The input that a node only passes on, as a spill copy does; undefined for any other node. */
  copiedBy(phase: Phase, row: NodeRow): NodeRow | undefined;
  /** Whether a node joins several ways, of control or of a value, as a loop's head and a phi do. */
  isMerge(phase: Phase, row: NodeRow): boolean;
  /** Whether a node only holds on to the ends of the graph, in an order that changes as they come and go. */
  isRoot(phase: Phase, row: NodeRow): boolean;
  /** The properties that give a node's Java position, and that tell the projections of one node apart. */
  readonly positionProperties: readonly string[];
  /** The properties that give a node's type, and that lowering leaves as they are. */
  readonly typeProperties: readonly string[];
  /** Whether every change of this property between two phases says nothing about the program. */
  isBookkeeping(name: string, before: Phase, after: Phase, acrossRuns: boolean): boolean;
  /** The part of a property's value that tells of the program. */
  essenceOf(name: string, value: string | undefined, acrossRuns: boolean): string | undefined;
}

/** How to compare the graphs of two versions of a compiler, each of which describes a graph in its own words. */
export interface VersionRules {
  areOfDifferentVersions(run: Compilation, otherRun: Compilation): Promise<boolean>;
  /** The same rows and edges, with only the properties that mean the same in every version. */
  inCommonTerms(phase: Phase): Phase;
}

/** What a comparison needs to know of a compiler. */
export interface ComparisonRules extends StructureRules {
  /** The pairs of two phases of one run that are certain, however far apart the phases are. */
  pairByIdentity(before: Phase, after: Phase): Pairing;
  /** Whether a node that `pairByIdentity` left alone is certain to be in only one of the phases. */
  isConclusive(pairing: Pairing): boolean;
  /** Pairs the nodes of two phases of one run, by the best evidence that the dump gives. */
  pairWithinRun(before: Phase, after: Phase): Pairing;
  /** Whether an id of this phase may name an unrelated node in another phase. */
  reusesIds(phase: Phase): boolean;
  /** A number that a node keeps when it gets a new id. */
  serialNumberOf(phase: Phase, row: NodeRow): string | undefined;
  /** The inputs of `now`, as far as each stands for the input that `old` had at its index, and null where none does. */
  correspondingInputs(pairing: Pairing, old: NodeRow, now: NodeRow): readonly (NodeRow | null)[];
  /** Whether `now` may be said to replace the removed node `old`, whose users all take it instead. */
  canReplace(pairing: Pairing, old: NodeRow, now: NodeRow): boolean;
  /** The nearest ancestor of an added node that either phase shows. */
  originOf(pairing: Pairing, row: NodeRow): Origin | undefined;
  /** A text without what varies from one run of the same program to the next, such as addresses. */
  withoutRunDependence(text: string): string;
  /** Absent for a compiler whose versions describe a graph alike. */
  readonly versions?: VersionRules;
  /** What two phases' titles have in common if they are the same step of two runs. */
  titleKey(title: string): string;
}
