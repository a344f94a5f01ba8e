import type { AnnotatedPhase } from '../dialect/annotated-phase.ts';
import { overlayBlocks, type BlockChanges } from '../compare/overlay-blocks.ts';
import type { Overlay } from '../compare/overlay.ts';
import type { Schedule } from '../dialect/control-flow.ts';
import type { NodeId, Phase, NodeRow } from '../model/phase.ts';
import type { ViewMode } from '../model/view-mode.ts';
import type { Changes } from './scene/annotations.ts';
import { CHANGES } from './scene/scene.ts';

/** What a picture is of: a phase, or a comparison of two. For an overlay, `phase` holds both. */
export interface Subject extends AnnotatedPhase {
  /** The real phase that checks and liveness are read from. */
  readonly original: Phase;
  readonly changes?: Changes;
  /** Given where the graph to draw has no sound blocks of its own. */
  readonly blocks?: Schedule;
}

/** Both phases in one picture, or one of them with its part of the changes. */
export type ComparisonPart = 'overlay' | 'before' | 'after';

/** Lays derived properties over one of the compared phases. */
export type Annotate = (phase: Phase) => AnnotatedPhase;

export function plainSubject(graph: AnnotatedPhase): Subject {
  return { ...graph, original: graph.phase };
}

/** An overlay is no sound graph, so each of its nodes has the derived properties that it has in its own phase. */
export function annotateOverlay(overlay: Overlay, annotate: Annotate): AnnotatedPhase {
  const before = annotate(overlay.difference.before);
  const after = annotate(overlay.difference.after);
  const valueOf = (name: string, row: NodeRow): string | undefined => {
    const id = overlay.phase.ids[row];
    const now = after.phase.rowOf(id);
    if (now !== undefined) return after.derived.get(name)?.(now);
    const old = before.phase.rowOf(overlay.toBefore(id) ?? id);
    return old === undefined ? undefined : before.derived.get(name)?.(old);
  };
  const derived = new Map([...after.derived.keys()].map((name) => [name, (row: NodeRow) => valueOf(name, row)]));
  return { phase: overlay.phase, dialect: after.dialect, derived };
}

export function comparedSubject(overlay: Overlay, side: ComparisonPart, view: ViewMode, annotate: Annotate): Subject {
  const { dialect, before, after } = overlay.difference;
  const { blocksOf, blocksOfAllNodes } = dialect.controlFlow;
  const [old, now] =
    view === 'sea' ? [] : [before, after].map((phase) => (view === 'cfg' ? blocksOf(phase) : blocksOfAllNodes(phase)));
  const merged = old && now ? overlayBlocks(overlay, old.blocks, now.blocks) : undefined;
  if (side !== 'overlay') {
    return { ...plainSubject(annotate(overlay.difference[side])), changes: changesOf(overlay, side, merged?.[side]) };
  }
  const blocks = merged && { blocks: merged.blocks, estimated: old.estimated || now.estimated };
  return { ...annotateOverlay(overlay, annotate), original: after, changes: changesOf(overlay, side, merged), blocks };
}

function changesOf(overlay: Overlay, side: ComparisonPart, blocks?: BlockChanges): Changes {
  const idOf = (id: NodeId): NodeId => (side === 'before' ? (overlay.fromBefore(id) ?? id) : id);
  return {
    node(id) {
      const flags = overlay.nodeChange(idOf(id));
      return CHANGES.filter((change) => flags[change]);
    },
    edge: ({ from, to, index }) => overlay.edgeChange({ from: idOf(from), to: idOf(to), index }),
    block: (name) => blocks?.blockChange(name),
    blockEdge: (from, to) => blocks?.edgeChange(from, to),
  };
}

/** The nodes that a comparison marks. */
export function changedNodes({ phase, changes }: Subject): NodeId[] {
  return phase.ids.filter((id) => changes?.node(id).length);
}
