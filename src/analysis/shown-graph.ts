import type { Followed } from '../compare/follow.ts';
import { overlay, type Overlay } from '../compare/overlay.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeId, Phase } from '../model/phase.ts';
import type { ViewMode } from '../model/view-mode.ts';
import { comparedSubject, plainSubject, type Annotate, type ComparisonPart, type Subject } from '../render/subject.ts';
import { refKey, type Comparison, type NodeMark, type NodeRef, type PhaseRef } from '../workspace/tab-state.ts';
import { comparePhases, defaultEarlierPosition } from './compare-with.ts';
import { LoadedPhase, loadPhase, type NodeLink, type PhaseSource } from './loaded-phase.ts';

/** Names a shown graph. `stamp` changes when the bytes behind it do. */
export interface GraphRef extends PhaseRef {
  readonly comparison: Pick<Comparison, 'compilation' | 'phase' | 'bookkeeping'> | null;
  readonly stamp: string;
}

/** What a tab has on view: a phase, and perhaps an earlier one that it is compared with. Ids are the overlay's. */
export class ShownGraph {
  readonly now: LoadedPhase;
  readonly source: PhaseSource;
  readonly compared?: { readonly before: LoadedPhase; readonly overlay: Overlay; readonly bookkeeping: boolean };

  constructor(source: PhaseSource, now: LoadedPhase, compared?: ShownGraph['compared']) {
    this.source = source;
    this.now = now;
    this.compared = compared;
  }

  /** Whether changes of bookkeeping count in the comparison. */
  get bookkeeping(): boolean {
    return this.compared?.bookkeeping ?? false;
  }

  get graph(): Phase {
    return this.compared?.overlay.phase ?? this.now.phase;
  }

  /** Gives one of the two phases with its derived properties. */
  readonly annotate: Annotate = (phase) => {
    const before = this.compared?.before;
    return before && phase === this.compared?.overlay.difference.before ? before.annotated : this.now.annotated;
  };

  /** What a picture of this graph is of. `part` chooses among the pictures of a comparison. */
  subject(view: ViewMode, part: ComparisonPart = 'overlay'): Subject {
    if (!this.compared) return plainSubject(this.now.annotated);
    return comparedSubject(this.compared.overlay, part, view, this.annotate);
  }

  /** The phase that really has a node, and its id there. */
  homeOf(id: NodeId): [LoadedPhase, NodeId] {
    const old = this.now.phase.rowOf(id) === undefined ? this.compared?.overlay.toBefore(id) : undefined;
    return this.compared && old !== undefined ? [this.compared.before, old] : [this.now, id];
  }

  link(id: NodeId): NodeLink {
    const [loaded, own] = this.homeOf(id);
    return loaded.link(own);
  }

  /** A node that a comparison still shows is itself; only one that is in neither phase gives way to its replacement. */
  async locate(refs: readonly NodeRef[], replacements = true): Promise<Map<string, Followed>> {
    if (!this.compared) return this.now.find(refs, replacements);
    const found = await this.now.find(refs, false);
    const lost = (): NodeRef[] => refs.filter((ref) => !found.has(refKey(ref)));
    for (const [key, { id }] of await this.compared.before.find(lost(), false)) {
      found.set(key, { id: this.compared.overlay.fromBefore(id) ?? id, replaced: false });
    }
    return replacements ? new Map([...found, ...(await this.now.find(lost(), true))]) : found;
  }

  /** A colour or note passes to its node's replacement. Where several meet, the node's own comes first and has all the notes. */
  async marksOf(marks: readonly NodeMark[]): Promise<Map<NodeId, NodeMark>> {
    const found = await this.locate(marks.map(({ node }) => node));
    const placed = marks.flatMap((mark) => {
      const here = found.get(refKey(mark.node));
      return here ? [{ mark, ...here }] : [];
    });
    const byId = new Map<NodeId, NodeMark>();
    for (const { mark, id } of placed.sort((a, b) => Number(a.replaced) - Number(b.replaced))) {
      const first = byId.get(id);
      const note = [...new Set([first?.note, mark.note])].filter(Boolean).join(' · ') || undefined;
      byId.set(id, first ? { node: first.node, color: first.color ?? mark.color, note } : mark);
    }
    return byId;
  }

  async idsOf(refs: readonly NodeRef[], replacements = true): Promise<NodeId[]> {
    const found = await this.locate(refs, replacements);
    return [...new Set(refs.flatMap((ref) => found.get(refKey(ref))?.id ?? []))];
  }
}

/** Decodes a phase, and compares it with the earlier one that the reference asks for. */
export async function showGraph(
  source: PhaseSource,
  { comparison, ...ref }: Omit<GraphRef, 'stamp'>,
): Promise<ShownGraph> {
  const now = await loadPhase(source, ref);
  if (!comparison) return new ShownGraph(source, now);
  const key = comparison.compilation ?? ref.compilation;
  const other = source.compilation(key);
  const later = { compilation: now.compilation, position: ref.phase };
  const position = Math.min(comparison.phase ?? defaultEarlierPosition(later, other), other.phases.length);
  const difference = await comparePhases({ compilation: other, position }, later, comparison);
  // The cache may have dropped a phase meanwhile, so both are taken from the difference.
  const loaded = async (at: PhaseRef, compilation: Compilation, phase: Phase): Promise<LoadedPhase> =>
    new LoadedPhase(at, compilation, await source.annotate(compilation, phase, at.phase));
  const before = await loaded({ compilation: key, phase: position }, other, difference.before);
  return new ShownGraph(source, await loaded(ref, now.compilation, difference.after), {
    before,
    overlay: overlay(difference),
    bookkeeping: comparison.bookkeeping,
  });
}

/** The nodes that a cut phase lacks would count as removed, so such a phase is shown alone. */
function withoutIncompleteComparison(shown: ShownGraph): ShownGraph {
  const isIncomplete = shown.now.phase.incomplete || shown.compared?.before.phase.incomplete;
  return shown.compared && isIncomplete ? new ShownGraph(shown.source, shown.now) : shown;
}

/** Two panes, each with what it shows and what it is about to show. */
const RECENT_GRAPHS = 4;

/** Like `showGraph`, but the last few graphs are remembered, since each panel asks for the one on view. */
export function showRecentGraphs(source: PhaseSource): (ref: GraphRef) => Promise<ShownGraph> {
  const recent = new Map<string, Promise<ShownGraph>>();
  return (ref) => {
    const key = JSON.stringify([ref.compilation, ref.phase, ref.comparison, ref.stamp]);
    const shown = recent.get(key) ?? showGraph(source, ref).then(withoutIncompleteComparison);
    recent.delete(key);
    recent.set(key, shown);
    for (const old of [...recent.keys()].slice(0, -RECENT_GRAPHS)) recent.delete(old);
    shown.catch(() => recent.delete(key));
    return shown;
  };
}
