import type { Compilation } from '../model/dump.ts';
import { rowWithIdx } from '../model/node-index.ts';
import type { Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { type NodeNumber, parseQuery, type Query, startNodesIn } from '../query/parse.ts';
import type { ShownGraph } from './shown-graph.ts';

/** A phase in which a query was run. */
export interface SearchedPhase {
  readonly compilation: Compilation;
  readonly position: number;
}

function hasNode(phase: Phase, { kind, value }: NodeNumber): boolean {
  return (kind === 'id' ? phase.rowOf(value) : rowWithIdx(phase, value)) !== undefined;
}

/**
 * A warning for each node that a function of the query starts from, and that none of the phases has. Without it, a
 * loop that is not there would look like a loop that holds nothing. It reads phases only until all nodes are found.
 */
export async function absentNodeWarnings(query: Query, searched: readonly SearchedPhase[]): Promise<string[]> {
  let absent = searched.length > 0 ? startNodesIn(query) : [];
  for (const { compilation, position } of searched) {
    if (absent.length === 0) break;
    const phase = await compilation.readPhase(position);
    absent = absent.filter((node) => !hasNode(phase, node));
  }
  return absent.map(({ kind, value }) => {
    const [{ compilation, position }] = searched;
    const lack =
      searched.length > 1 ? 'which no searched phase has' : `which ${compilation.phases[position - 1].name} lacks`;
    const advice = kind === 'idx' ? " A node's idx may change between phases." : '';
    return oneLine(`The query names node ${kind === 'id' ? 'id:' : ''}${value}, ${lack}.${advice}`);
  });
}

/** Those warnings for the phase on view. */
export function absentNodesHere({ now }: ShownGraph, query: string): Promise<string[]> {
  return absentNodeWarnings(parseQuery(query), [{ compilation: now.compilation, position: now.ref.phase }]);
}
