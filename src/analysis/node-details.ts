import { changesOf, type NodeChanges } from '../compare/changes.ts';
import { summaryOf } from '../dialect/labels.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { CHANGES, type Change } from '../render/scene/scene.ts';
import { withoutBlankValues } from './blank-values.ts';
import { refKey, type NodeRef } from '../workspace/tab-state.ts';
import { mapsAround, type MapsAround } from './back-end.ts';
import { explainNode, type Explanation } from './explain.ts';
import { loadPhase, type LoadedPhase, type NodeLink } from './loaded-phase.ts';
import { propertyRows, type PropertyRow } from './property-rows.ts';
import type { ShownGraph } from './shown-graph.ts';

export interface EdgeRow {
  readonly index: number;
  readonly node: NodeLink | null;
  /** Given for an input that was rewired. */
  readonly before?: NodeLink | null;
}

export interface NodeFacts extends MapsAround, Explanation {
  readonly node: NodeLink;
  readonly summary: string;
  readonly properties: readonly PropertyRow[];
  readonly inputs: readonly EdgeRow[];
  readonly users: readonly EdgeRow[];
  readonly changes: readonly Change[];
  readonly replacedBy?: NodeLink;
  readonly replaces: readonly NodeLink[];
  readonly problems: readonly string[];
  /** The live range that it defines, and the property that names it. */
  readonly liveRange?: { readonly id: string; readonly property: string };
  readonly liveness: readonly (readonly [title: string, ranges: readonly string[]])[];
}

export interface Inspection {
  /** The node as it was chosen, if it is not in this phase. Its replacement may be. */
  readonly gone?: NodeLink;
  readonly facts?: NodeFacts;
}

function inputRows(
  loaded: LoadedPhase,
  row: NodeRow,
  changes: NodeChanges['inputs'],
  earlier?: LoadedPhase,
): EdgeRow[] {
  const rows = new Map<number, EdgeRow>();
  loaded.phase.inputs(row).forEach((input, index) => {
    if (input !== null) rows.set(index, { index, node: loaded.link(input) });
  });
  for (const { index, before } of changes) {
    rows.set(index, {
      index,
      node: rows.get(index)?.node ?? null,
      before: before === null ? null : earlier?.link(before),
    });
  }
  return [...rows.values()].sort((a, b) => a.index - b.index);
}

function livenessRows(phase: Phase, row: NodeRow): NodeFacts['liveness'] {
  const liveness = dialectOf(phase).backEnd?.nodeLiveness(phase, row);
  if (!liveness) return [];
  const { defines, uses, joins, kills, liveAfter } = liveness;
  const all = { defines: defines === undefined ? [] : [defines], uses, joins, kills, 'live after': liveAfter };
  return Object.entries(all).filter(([, ranges]) => ranges.length > 0);
}

async function factsOf(shown: ShownGraph, id: NodeId, bookkeeping: boolean): Promise<NodeFacts | undefined> {
  const [loaded, own] = shown.homeOf(id);
  const { phase, dialect } = loaded;
  const row = phase.rowOf(own);
  if (row === undefined) return undefined;
  const { before, overlay } = shown.compared ?? {};
  const isRemoved = loaded !== shown.now;
  const { inputs = [], properties = [] } = overlay && !isRemoved ? changesOf(overlay.difference, id) : {};
  const replaced = overlay?.difference.replaced ?? [];
  const range = dialect.backEnd?.liveRangeOf(phase, row);
  const successor = isRemoved ? replaced.find(({ from }) => from === own) : undefined;
  return {
    node: loaded.link(own),
    summary: summaryOf(dialect, phase, row),
    properties: propertyRows(
      phase.properties(row),
      withoutBlankValues(dialect, properties).filter((change) => bookkeeping || !change.bookkeeping),
    ),
    inputs: inputRows(loaded, row, inputs, before),
    users: phase.uses(row).map(({ user, index }) => ({ index, node: loaded.link(user) })),
    changes: CHANGES.filter((change) => overlay?.nodeChange(id)[change]),
    replacedBy: successor && shown.now.link(successor.to),
    replaces: replaced.flatMap(({ from, to }) => (before && to === id ? before.link(from) : [])),
    problems: dialect.check(phase).flatMap(({ node, message }) => (node === own ? oneLine(message) : [])),
    liveRange:
      dialect.backEnd && range !== undefined ? { id: range, property: dialect.backEnd.liveRangeProperty } : undefined,
    liveness: livenessRows(phase, row),
    ...mapsAround(loaded, row),
    ...(await explainNode(loaded, row)),
  };
}

export async function inspect(shown: ShownGraph, ref: NodeRef): Promise<Inspection> {
  const here = (await shown.locate([ref])).get(refKey(ref));
  const gone = !here || here.replaced ? (await loadPhase(shown.source, ref)).link(ref.id) : undefined;
  const facts = here && (await factsOf(shown, here.id, shown.bookkeeping));
  return { gone, facts };
}
