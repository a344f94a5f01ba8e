import { expand, pathsBetween, type Expansion } from '../diagram/neighbours.ts';
import { summaryOf } from '../dialect/labels.ts';
import { dialectOf } from '../dialect/registry.ts';
import { inputsText, rowWithIdx } from '../model/node-index.ts';
import type { NodeId, NodeRow } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { findNodes, parseQuery } from '../query/query.ts';
import { nodeText } from '../query/template.ts';
import type { NodeMark, NodeRef, PhaseRef } from '../workspace/tab-state.ts';
import { previousPosition } from './compare-with.ts';
import { loadPhase, type LoadedPhase, type NodeLink, type PhaseSource } from './loaded-phase.ts';
import type { ShownGraph } from './shown-graph.ts';

export function neighbours(shown: ShownGraph, ids: readonly NodeId[], expansion: Expansion): NodeId[] {
  const { graph } = shown;
  return expand(dialectOf(graph), graph, ids, expansion);
}

export function paths(shown: ShownGraph, one: NodeId, other: NodeId): NodeId[] {
  const { graph } = shown;
  return pathsBetween(dialectOf(graph), graph, one, other);
}

export interface Hit {
  readonly id: NodeId;
  readonly node: NodeLink;
  readonly details: string;
  /** Whether it is only in the earlier phase of a comparison. */
  readonly isRemoved: boolean;
}

/** The user's notes are searched too, as text and as the property `note`. */
export async function findHere(
  shown: ShownGraph,
  query: string,
  template: string,
  marks: readonly NodeMark[] = [],
): Promise<Hit[]> {
  const marked = await shown.marksOf(marks);
  const { graph, now, compared } = shown;
  const find = (loaded: LoadedPhase): NodeId[] => {
    const { annotated, phase } = loaded;
    const idOf = (row: NodeRow): NodeId =>
      (loaded === now ? undefined : compared?.overlay.fromBefore(phase.ids[row])) ?? phase.ids[row];
    const derived = new Map([...annotated.derived, ['note', (row: NodeRow) => marked.get(idOf(row))?.note]]);
    const rows = findNodes({ ...annotated, derived }, parseQuery(query), {
      template: marked.size > 0 ? `${template}\n[note]` : template,
    });
    return rows.map((row) => phase.ids[row]);
  };
  const gone = new Set(compared?.overlay.difference.removed);
  const removed = compared ? find(compared.before).filter((id) => gone.has(id)) : [];
  return [...find(now), ...removed.map((id) => compared?.overlay.fromBefore(id) ?? id)].map((id) => {
    const row = graph.rowOf(id);
    const details = row === undefined ? '' : summaryOf(now.dialect, graph, row);
    return { id, node: shown.link(id), details, isRemoved: shown.homeOf(id)[0] !== now };
  });
}

/** The node that a phase's title names. One that the phase has just removed is in the phase before. */
export async function titleNode(source: PhaseSource, place: PhaseRef): Promise<NodeRef | null> {
  const { dialect, phase } = await loadPhase(source, place);
  const named = dialect.nodeInTitle(phase.name);
  for (const position of named ? [place.phase, previousPosition(place.phase)] : []) {
    const loaded = await loadPhase(source, { ...place, phase: position });
    const row = rowWithIdx(loaded.phase, named?.idx);
    if (row !== undefined) return loaded.link(row).ref;
  }
  return null;
}

/** A line for each node as its compiler prints it. Where that has no such form: its text, inputs and details. */
export function nodesAsText(shown: ShownGraph, ids: readonly NodeId[], template: string): string {
  const lines = ids.flatMap((id) => {
    const [{ phase, annotated }, own] = shown.homeOf(id);
    const row = phase.rowOf(own);
    if (row === undefined) return [];
    const dialect = dialectOf(phase);
    if (dialect.nodeLineOf) return dialect.nodeLineOf(phase, row) ?? [];
    const parts = [nodeText(annotated, row, template), inputsText(phase, row), dialect.detailsOf(phase, row)];
    return oneLine(parts.join('  ')).trimEnd();
  });
  return lines.join('\n');
}
