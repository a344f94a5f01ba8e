import type { AnnotatedPhase } from '../dialect/annotated-phase.ts';
import { annotate } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeRow } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { findNodes, type Query, type SearchOptions, parseQuery } from '../query/query.ts';
import type { CompilationKey, NodeRef, PhaseRef } from '../workspace/tab-state.ts';
import type { PhaseSource } from './loaded-phase.ts';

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
  {
    annotate: annotateIn = async (_, phase) => annotate(phase),
    phases = compilation.phases,
    ...options
  }: SearchOptions & Partial<Pick<PhaseSource, 'annotate'> & Pick<Compilation, 'phases'>> = {},
): AsyncGenerator<PhaseMatches, void> {
  for (const { position } of phases) {
    const graph = await annotateIn(compilation, await compilation.readPhase(position), position);
    yield { position, graph, rows: findNodes(graph, query, options) };
  }
}

export interface Search {
  readonly keys: readonly CompilationKey[];
  readonly query: string;
  readonly template: string;
}

export interface PhaseHits extends PhaseRef {
  readonly name: string;
  readonly count: number;
  readonly first?: NodeRef;
}

export async function* search(source: PhaseSource, { keys, query, template }: Search): AsyncGenerator<PhaseHits> {
  const parsed = parseQuery(query);
  const options = { template, annotate: source.annotate.bind(source) };
  for (const key of keys) {
    for await (const { position, graph, rows } of searchCompilation(source.compilation(key), parsed, options)) {
      const { phase } = graph;
      const place = { compilation: key, phase: position };
      const first = rows.length > 0 ? { ...place, id: phase.ids[rows[0]] } : undefined;
      yield { ...place, name: oneLine(phase.name), count: rows.length, first };
    }
  }
}
