import type { AnnotatedPhase } from '../dialect/annotated-phase.ts';
import { annotate } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeRow } from '../model/phase.ts';
import { findNodes, type Query, type SearchOptions } from '../query/query.ts';

interface PhaseMatches {
  /** The phase's position, from 1. */
  readonly position: number;
  readonly graph: AnnotatedPhase;
  readonly rows: readonly NodeRow[];
}

/** Yields for every phase, matches or none, so that the caller can show progress and stop at any phase. */
export async function* searchCompilation(
  compilation: Compilation,
  query: Query,
  options: SearchOptions = {},
): AsyncGenerator<PhaseMatches, void> {
  for (const { position } of compilation.phases) {
    const graph = annotate(await compilation.readPhase(position));
    yield { position, graph, rows: findNodes(graph, query, options) };
  }
}
