import { expand, pathsBetween, type Expansion } from '../diagram/neighbours.ts';
import { summaryOf } from '../dialect/labels.ts';
import { annotate, dialectOf } from '../dialect/registry.ts';
import { inputsText, rowWithIdx } from '../model/node-index.ts';
import type { NodeId } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { findNodes, parseQuery } from '../query/query.ts';
import { nodeText } from '../query/template.ts';
import type { NodeRef, PhaseRef } from '../workspace/tab-state.ts';
import { sideAt, shownGraphOf, type NodeLink, type GraphRef } from './shown-graph.ts';

/** The ways of choosing nodes. */

export async function neighbours(spec: GraphRef, ids: readonly NodeId[], expansion: Expansion): Promise<NodeId[]> {
  const { graph } = await shownGraphOf(spec);
  return expand(dialectOf(graph), graph, ids, expansion);
}

export async function paths(spec: GraphRef, one: NodeId, other: NodeId): Promise<NodeId[]> {
  const { graph } = await shownGraphOf(spec);
  return pathsBetween(dialectOf(graph), graph, one, other);
}

export interface Hit {
  readonly id: NodeId;
  readonly node: NodeLink;
  readonly details: string;
}

export async function findHere(spec: GraphRef, query: string, template: string): Promise<Hit[]> {
  const stage = await shownGraphOf(spec);
  const { graph, now, compared } = stage;
  const find = (phase: typeof graph): NodeId[] =>
    findNodes(annotate(phase), parseQuery(query), { template }).map((row) => phase.ids[row]);
  const gone = new Set(compared?.overlay.difference.removed);
  const removed = compared ? find(compared.before.phase).filter((id) => gone.has(id)) : [];
  return [...find(now.phase), ...removed.map((id) => compared?.overlay.fromBefore(id) ?? id)].map((id) => {
    const row = graph.rowOf(id);
    const details = row === undefined ? '' : summaryOf(now.dialect, graph, row);
    return { id, node: stage.link(id), details };
  });
}

/** The node that a phase's title names. One that the phase has just removed is in the phase before. */
export async function titleNode(place: PhaseRef): Promise<NodeRef | null> {
  const { dialect, phase } = await sideAt(place);
  const named = dialect.nodeInTitle(phase.name);
  for (const position of named ? [place.phase, Math.max(1, place.phase - 1)] : []) {
    const side = await sideAt({ ...place, phase: position });
    const row = rowWithIdx(side.phase, named?.idx);
    if (row !== undefined) return side.link(row).ref;
  }
  return null;
}

/** A line for each node, much as C2's logs print it: its text, its inputs and its details. */
export async function nodesAsText(spec: GraphRef, ids: readonly NodeId[], template: string): Promise<string> {
  const stage = await shownGraphOf(spec);
  const lines = ids.flatMap((id) => {
    const [{ phase }, own] = stage.homeOf(id);
    const row = phase.rowOf(own);
    if (row === undefined) return [];
    const parts = [
      nodeText(annotate(phase), row, template),
      inputsText(phase, row),
      dialectOf(phase).detailsOf(phase, row),
    ];
    return oneLine(parts.join('  ')).trimEnd();
  });
  return lines.join('\n');
}
