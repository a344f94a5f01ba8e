import type { Warning } from '../../../model/errors.ts';
import type { PropertyColumns } from '../../../model/node-properties.ts';
import { buildPhase, Phase, type Edge, type NodeId } from '../../../model/phase.ts';
import { grouped, oneLine } from '../../../model/text.ts';
import { describeDanglingEdges, type IndexedPhase } from '../../format.ts';
import { readFragment } from '../xml/fragment.ts';
import { GraphDraft } from './graph.ts';

/**
 * Decodes a phase's bytes. `place` starts each warning. In a file that IGV saved as deltas, `base` is the phase
 * before it.
 */
export async function decodePhase(
  bytes: Uint8Array,
  entry: IndexedPhase & { readonly compiler?: string },
  place: string,
  base?: Phase,
): Promise<Phase> {
  const { handler: draft, damagedAt } = await readFragment(bytes, () => new GraphDraft(bytes), entry.incomplete);
  const damage = describeDamage(draft, damagedAt === undefined ? undefined : entry.start + damagedAt, base);
  const warnings: Warning[] = [];
  const warn = (text: string): void => void warnings.push({ message: oneLine(`${place} ${text}.`) });
  const { ownProperties: properties, blocks, liveRanges, tabs } = draft;
  const incomplete = entry.incomplete || damage !== undefined;
  const phase = assemble(
    draft,
    { name: entry.name, compiler: entry.compiler, properties, blocks, liveRanges, tabs, incomplete, warnings },
    base,
  );

  // The index has already warned of a phase that has no end.
  if (damage !== undefined && !entry.incomplete) warn(damage);
  if (phase.danglingEdges.length > 0 && !incomplete) warn(describeDanglingEdges(phase));
  return phase;
}

function describeDamage(draft: GraphDraft, malformedAt: number | undefined, base?: Phase): string | undefined {
  if (malformedAt !== undefined)
    return `is not well-formed at or after byte ${grouped(malformedAt)}; what precedes that is kept`;
  if (draft.fault !== undefined) return `is damaged: it has ${draft.fault}; the rest is kept`;
  return base?.incomplete
    ? 'is saved as its difference from a damaged phase, and may lack what that one lacks'
    : undefined;
}

function assemble(draft: GraphDraft, rest: Omit<Parameters<typeof buildPhase>[1], 'edges'>, base?: Phase): Phase {
  const { ids, edges } = draft;
  const nodeProperties = draft.finishProperties();
  const asWritten = base ? undefined : new Phase({ ...rest, ids, nodeProperties, edges });
  if (asWritten && !asWritten.repeatsIds) return asWritten;

  const nodes = new Map(base?.rows.map((row) => [base.ids[row], base.properties(row)]));
  for (const id of draft.removedNodes) nodes.delete(id);
  for (const [id, properties] of mergeRepeats(ids, nodeProperties)) nodes.set(id, properties);
  const plain = [...nodes].map(([id, properties]) => ({ id, properties }));
  return buildPhase(plain, { ...rest, edges: base ? applyEdgeDelta(base, draft) : edges });
}

/** JDK 17 and older print a node again for its block. */
function mergeRepeats(
  ids: readonly NodeId[],
  { starts, names, nameIndexes, values }: PropertyColumns,
): Map<NodeId, Map<string, string>> {
  const nodes = new Map<NodeId, Map<string, string>>();
  ids.forEach((id, i) => {
    const properties = nodes.get(id) ?? new Map<string, string>();
    for (let at = starts[i]; at < starts[i + 1]; at++) properties.set(names[nameIndexes[at]], values.at(at));
    nodes.set(id, properties);
  });
  return nodes;
}

function applyEdgeDelta(base: Phase, draft: GraphDraft): Edge[] {
  const keyOf = ({ from, to, index }: Edge): string => `${from} ${to} ${index}`;
  const removed = new Set(draft.removedEdges.map(keyOf));
  return [...base.edges, ...base.danglingEdges].filter((edge) => !removed.has(keyOf(edge))).concat(draft.edges);
}
