import { propertyNamesOf } from '../dialect/annotated-phase.ts';
import { annotate } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { isPartial } from '../model/partial-phase.ts';
import type { NodeId } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { propertiesIn } from '../query/parse.ts';
import { findNodes, type Query, parseQuery } from '../query/query.ts';
import { nodeText, propertiesInTemplate } from '../query/template.ts';
import type { CompilationKey, NodeRef, PhaseRef } from '../workspace/tab-state.ts';
import type { PhaseSource } from './loaded-phase.ts';

/** How many of a phase's matches have their text in a `PhaseSearch`. */
const SAMPLE_SIZE = 3;

/** What a query found in one phase, as plain data. */
export interface PhaseSearch {
  readonly position: number;
  readonly nodes: readonly NodeId[];
  /** Whether the phase is only a part of a graph, so that other nodes may match too. */
  readonly isPartial: boolean;
  /** The text of the first few nodes. */
  readonly sample: string;
  /** The phase's property names if it lacks one that was asked for, and else only those that were. */
  readonly properties: readonly string[];
}

/** A search parses its query once, and then asks for phase after phase. */
let latest: { readonly text: string; readonly query: Query } | undefined;

/** Searches one phase. `annotateIn` lays further properties over it, such as a recording's samples. */
export async function searchPhase(
  compilation: Compilation,
  position: number,
  { query: text, template }: Pick<Search, 'query' | 'template'>,
  annotateIn: PhaseSource['annotate'] = async (_, phase) => annotate(phase),
): Promise<PhaseSearch> {
  if (latest?.text !== text) latest = { text, query: parseQuery(text) };
  const { query } = latest;
  const graph = await annotateIn(compilation, await compilation.readPhase(position), position);
  const { phase, derived } = graph;
  const rows = findNodes(graph, query, { template });
  const texts = rows.slice(0, SAMPLE_SIZE).map((row) => oneLine(nodeText(graph, row, template)));
  const asked = [...propertiesIn(query), ...propertiesInTemplate(template)];
  const isKnown = (name: string): boolean =>
    derived.has(name) || phase.rows.some((row) => phase.property(row, name) !== undefined);
  return {
    position,
    nodes: rows.map((row) => phase.ids[row]),
    isPartial: isPartial(phase),
    sample: [...texts, ...(rows.length > SAMPLE_SIZE ? ['…'] : [])].join(', '),
    properties: asked.every(isKnown) ? asked : propertyNamesOf(graph),
  };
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

/** Yields for every phase, matches or none, so that the caller can show progress and stop at any phase. */
export async function* search(source: PhaseSource, question: Search): AsyncGenerator<PhaseHits> {
  for (const key of question.keys) {
    const compilation = source.compilation(key);
    for (const { position, name } of compilation.phases) {
      const { nodes } = await searchPhase(compilation, position, question, source.annotate.bind(source));
      const place = { compilation: key, phase: position };
      yield {
        ...place,
        name: oneLine(name),
        count: nodes.length,
        first: nodes.length > 0 ? { ...place, id: nodes[0] } : undefined,
      };
    }
  }
}
