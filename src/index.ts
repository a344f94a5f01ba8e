/** The public library. What is exported here keeps working in every later release, so little is. */
import { withInferredProperties } from './analysis/inferred-properties.ts';
import { withoutNested } from './analysis/choices.ts';
import { rowMakerOf, summarizeCompilation, type SummaryRow } from './analysis/summary/summarize.ts';
import { compare as comparePhases } from './compare/compare.ts';
import type { CompareOptions, Difference as FullDifference } from './compare/difference.ts';
import type { LoopTree as FullLoopTree } from './dialect/loops.ts';
import { annotate, dialectOf } from './dialect/registry.ts';
import type { Dump } from './model/dump.ts';
import type { NodeRow, Phase } from './model/phase.ts';
import { openDump as indexDump, type OpenOptions } from './node/open-dump.ts';
import { findNodes as evaluate, parseQuery } from './query/query.ts';
import { nodeText as fillTemplate } from './query/template.ts';

export type { CodeCounts } from './analysis/summary/figures.ts';
export type { Outcome } from './analysis/summary/outcome.ts';
export type { Loop } from './dialect/loops.ts';
export type { Compilation, Dump, Method, PhaseEntry } from './model/dump.ts';
export { IdealscopeError, type Warning } from './model/errors.ts';
export type { Block, Edge, LiveRange, NodeId, NodeRow, Phase, Properties, Use } from './model/phase.ts';
export type { CompareOptions, OpenOptions };

/** Indexes files, folders or standard input (`-`) as one dump. Phases are decoded when they are asked for. */
export async function openDump(paths: string | readonly string[], options?: OpenOptions): Promise<Dump> {
  const dump = await indexDump(paths, options);
  return {
    compilations: dump.compilations.map(withInferredProperties),
    get warnings() {
      return dump.warnings;
    },
    close: () => dump.close(),
  };
}

/** A node's text under a template such as `[idx] [name]`, as the dump spells it. */
export function nodeText(phase: Phase, row: NodeRow, template: string): string {
  return fillTemplate(annotate(phase), row, template);
}

/** `removed` has ids of the first phase; `added`, `rewired` and `changed` have ids of the second. */
export type Difference = Pick<FullDifference, 'added' | 'removed' | 'rewired' | 'changed' | 'replaced' | 'matched'>;

/** What differs between two phases, as `idealscope diff` reports it. */
export function compare(before: Phase, after: Phase, options?: CompareOptions): Difference {
  const { added, removed, rewired, changed, replaced, matched } = comparePhases(
    dialectOf(before),
    before,
    after,
    options,
  );
  return { added, removed, rewired, changed, replaced, matched };
}

/** The nodes that a query matches, in the language of `idealscope find`. */
export function findNodes(phase: Phase, query: string): NodeRow[] {
  return evaluate(annotate(phase), parseQuery(query));
}

/** What one compilation's code does, and how the compilation ended. */
export type Summary = Omit<SummaryRow, 'samples' | 'compileTime'>;

export interface SummaryOptions {
  /** The phase to count, as `-p` names it. It is the last by default. */
  readonly phase?: string;
  /** Called after each compilation with the share of them that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** A summary of each compilation of a dump, as `idealscope summary` gives it. */
export async function summarize(dump: Dump, { phase, onProgress }: SummaryOptions = {}): Promise<Summary[]> {
  const compilations = withoutNested(dump.compilations);
  const rowOf = await rowMakerOf(dump.compilations);
  const summaries: Summary[] = [];
  for (const compilation of compilations) {
    summaries.push(rowOf(compilation, await summarizeCompilation(compilation, phase)));
    onProgress?.(summaries.length / compilations.length);
  }
  return summaries;
}

/** All loops of a phase with each before those inside it, the outermost ones, and the innermost loop of a node. */
export type LoopTree = Pick<FullLoopTree, 'loops' | 'outermost' | 'loopOf'>;

/** The loops of a phase, as `idealscope loops` lists them. */
export function loopTree(phase: Phase): LoopTree {
  return dialectOf(phase).loopsOf(phase);
}
