import { immediateDominators, leaderOf, loopOfBlock } from '../dialect/dominance.ts';
import { loopTitle } from '../dialect/loop-text.ts';
import { idxOf } from '../model/node-index.ts';
import type { NodeId } from '../model/phase.ts';
import type { LoadedPhase, NodeLink } from './loaded-phase.ts';
import type { ShownGraph } from './shown-graph.ts';

/** One block of a dominator tree. */
export interface DominatorRow {
  readonly block: string;
  /** Null for the entry. */
  readonly idom: string | null;
  /** How far the row is indented. The child that dominates most stays at its parent's level, so long chains are flat. */
  readonly indent: number;
  /** How many blocks it dominates, itself included. */
  readonly size: number;
  /** The block's first control node. */
  readonly leader: NodeLink | null;
  /** The title of the loop that the block heads. */
  readonly heads: string | null;
  readonly loopDepth: number;
  /** In a comparison: the block is only in this phase, or has another immediate dominator in the other. */
  readonly change?: 'added' | 'removed' | 'rewired';
  /** For a rewired block, its immediate dominator in the other phase, as that phase names it. */
  readonly otherIdom?: string | null;
}

export interface DominatorView {
  /** In preorder. A block that the entry does not reach is left out. */
  readonly rows: readonly DominatorRow[];
  readonly estimated: boolean;
}

function treeOf(loaded: LoadedPhase): DominatorView {
  const { phase, dialect } = loaded;
  const { blocks, estimated } = dialect.controlFlow.blocksOf(phase);
  const idoms = immediateDominators(blocks);
  const children = blocks.map((): number[] => []);
  idoms.forEach((idom, block) => idom !== null && children[idom].push(block));
  const topDown = blocks.length > 0 ? [0] : [];
  for (const block of topDown) for (const child of children[block]) topDown.push(child);
  const sizes = blocks.map(() => 1);
  for (const block of topDown.toReversed()) for (const child of children[block]) sizes[block] += sizes[child];

  const rows: DominatorRow[] = [];
  const pending = topDown.slice(0, 1).map((block) => ({ block, indent: 0 }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { block, indent } = next;
    const leader = leaderOf(dialect, phase, blocks[block]);
    const loop = loopOfBlock(dialect, phase, blocks[block]);
    const idom = idoms[block];
    rows.push({
      block: blocks[block].name,
      idom: idom === null ? null : blocks[idom].name,
      indent,
      size: sizes[block],
      leader: leader === undefined ? null : loaded.link(leader),
      heads: loop && loop.head === leader ? loopTitle(loop, idxOf(phase, loop.head)) : null,
      loopDepth: loop?.depth ?? 0,
    });
    const largestFirst = children[block].toSorted((one, other) => sizes[other] - sizes[one] || other - one);
    largestFirst.forEach((child, rank) => pending.push({ block: child, indent: indent + Math.min(1, rank) }));
  }
  return { rows, estimated };
}

/** Marks how a tree differs from that of the other phase. Blocks are the same if their first control nodes are. */
function markChanges(
  own: DominatorView,
  other: DominatorView,
  toOther: (id: NodeId) => NodeId | undefined,
  unpaired: 'added' | 'removed',
): DominatorView {
  const byLeader = new Map(other.rows.map((row) => [row.leader?.ref.id, row]));
  const partners = new Map(
    own.rows.map(({ block, leader }) => [block, byLeader.get((leader && toOther(leader.ref.id)) ?? '')]),
  );
  const rows = own.rows.map((row): DominatorRow => {
    const partner = partners.get(row.block);
    if (!partner) return { ...row, change: unpaired };
    const idom = row.idom === null ? null : partners.get(row.idom)?.block;
    return idom === partner.idom ? row : { ...row, change: 'rewired', otherIdom: partner.idom };
  });
  return { ...own, rows };
}

/** The dominator tree of the phase on view, and in a comparison that of the earlier phase too. */
export function dominators(shown: ShownGraph): { now: DominatorView; before?: DominatorView } {
  const now = treeOf(shown.now);
  if (!shown.compared) return { now };
  const { overlay } = shown.compared;
  const before = treeOf(shown.compared.before);
  return {
    now: markChanges(now, before, (id) => overlay.toBefore(id), 'added'),
    before: markChanges(before, now, (id) => overlay.fromBefore(id), 'removed'),
  };
}
