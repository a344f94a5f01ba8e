import { blocksOf, blocksOfAllNodes, type Schedule } from '../dialect/c2/schedule.ts';
import { overlayBlocks, type BlockChanges } from '../compare/overlay-blocks.ts';
import type { Overlay } from '../compare/overlay.ts';
import type { View } from '../layout/graph.ts';
import type { NodeId, Phase } from '../model/phase.ts';
import type { Changes } from './scene/annotations.ts';
import { CHANGES } from './scene/scene.ts';

/** What a picture is of: a phase, or a comparison of two. */
export interface Subject {
  /** The graph to draw. For an overlay it holds both phases. */
  readonly phase: Phase;
  /** The real phase that checks and liveness are read from. */
  readonly original: Phase;
  readonly changes?: Changes;
  /** Given where the graph to draw has no sound blocks of its own. */
  readonly blocks?: Schedule;
}

/** Both phases in one picture, or one of them with its part of the changes. */
export type Side = 'overlay' | 'before' | 'after';

export function plainSubject(phase: Phase): Subject {
  return { phase, original: phase };
}

export function comparedSubject(overlay: Overlay, side: Side, view: View): Subject {
  const { before, after } = overlay.difference;
  const [old, now] =
    view === 'sea' ? [] : [before, after].map((phase) => (view === 'cfg' ? blocksOf(phase) : blocksOfAllNodes(phase)));
  const merged = old && now ? overlayBlocks(overlay, old.blocks, now.blocks) : undefined;
  if (side !== 'overlay') {
    return { ...plainSubject(overlay.difference[side]), changes: changesOf(overlay, side, merged?.[side]) };
  }
  const blocks = merged && { blocks: merged.blocks, estimated: old.estimated || now.estimated };
  return { phase: overlay.phase, original: after, changes: changesOf(overlay, side, merged), blocks };
}

function changesOf(overlay: Overlay, side: Side, blocks?: BlockChanges): Changes {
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
