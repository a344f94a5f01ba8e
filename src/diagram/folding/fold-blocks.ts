import type { Diagram, DiagramBlock, Figure } from '../diagram.ts';
import type { Group } from '../outline/group.ts';
import type { Homes } from './homes.ts';

/** Joins the blocks of each closed group into one, which has the group's box as its figure. */
export function foldBlocks(
  diagram: Diagram,
  figures: readonly Figure[],
  positionOf: Int32Array,
  homes: Homes,
  placeOf: (home: Group | null) => { parent: Group | null; box?: number },
): { blocks: DiagramBlock[]; parents: (Group | null)[] } {
  const folded: (DiagramBlock & { successors: number[] })[] = [];
  const parents: (Group | null)[] = [];
  const byBox = new Map<number, number>();
  const byRank = [...diagram.blocks.keys()].sort((a, b) => diagram.blocks[a].rank - diagram.blocks[b].rank);
  const positions = new Int32Array(byRank.length);
  for (const at of byRank) {
    const block = diagram.blocks[at];
    const { parent, box } = placeOf(homes.ofBlock[at]);
    positions[at] = byBox.get(box ?? -1) ?? folded.length;
    if (positions[at] < folded.length) continue;
    parents.push(parent);
    if (box === undefined) {
      folded.push({ ...block, figures: block.figures.map((figure) => positionOf[figure]), successors: [] });
    } else {
      byBox.set(box, folded.length);
      folded.push({
        name: figures[box].id,
        figures: [box],
        rank: block.rank,
        successors: [],
        group: figures[box].group,
      });
    }
  }
  diagram.blocks.forEach(({ successors }, at) => {
    const from = folded[positions[at]];
    for (const next of successors) {
      const to = folded[positions[next]];
      // The edges from the exits back to the root's block say nothing, and neither do those inside a closed group.
      const isIdle = (next === 0 && (to.group ?? from.group)) || (from === to && from.group);
      const throwsBetweenGroups =
        from.group && to.group?.kind !== 'cold' && to.group && homes.ofBlock[next]?.kind === 'cold';
      if (!isIdle && !throwsBetweenGroups && !from.successors.includes(positions[next]))
        from.successors.push(positions[next]);
    }
  });
  return { blocks: folded, parents };
}
