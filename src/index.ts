/** The public library. What is exported here keeps working in every later release, so little is. */
import { withInferredProperties } from './analysis/inferred-properties.ts';
import { compare as comparePhases } from './compare/compare.ts';
import type { CompareOptions, Difference as FullDifference } from './compare/difference.ts';
import { annotate, dialectOf } from './dialect/registry.ts';
import type { Dump } from './model/dump.ts';
import type { NodeRow, Phase } from './model/phase.ts';
import { openDump as indexDump, type OpenOptions } from './node/open-dump.ts';
import { findNodes as evaluate, parseQuery } from './query/query.ts';
import { nodeText as fillTemplate } from './query/template.ts';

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
