import type { StructureRules } from '../../dialect/comparison.ts';
import type { Loop } from '../../dialect/loops.ts';
import { groupBy } from '../../graph/pairing.ts';
import { postorder } from '../../graph/postorder.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';

/** Columns of numbers by row. A node keeps its numbers, and a clone of it differs in some of them. */
export type Lineage = readonly Int32Array[];

export function isLineageRecorded(rules: StructureRules, before: Phase, after: Phase): boolean {
  return rules.recordsGenerations(before) && rules.recordsGenerations(after);
}

export function recordedLineage(rules: StructureRules, phase: Phase): Lineage {
  return [new Int32Array(phase.rows.map((row) => rules.generationOf(phase, row)))];
}

/**
 * Reads the lineage from the loops, for a dump that does not record it. The original stays as deep in loops as it was
 * when an iteration is peeled, it stays in the main loop when a pre-loop or a post-loop is split off, and it is the last
 * of its copies in an unrolled body.
 */
export function estimatedLineage(rules: StructureRules, phase: Phase, places: Int32Array): Lineage {
  const [depths, sideLoops, turns] = Array.from({ length: 3 }, () => new Int32Array(phase.size));
  const tree = rules.loopsOf(phase);
  const heights = heightsIn(rules, phase, (row) => tree.loopOf(row));
  const mainPlaces = new Set(tree.loops.filter(({ role }) => role === 'main').map(({ head }) => places[head]));
  for (const loop of tree.loops) {
    const outer = loop.parent?.head;
    const isSideLoop = loop.role !== 'main' && (loop.role !== null || mainPlaces.has(places[loop.head]));
    const depth = (outer === undefined ? 0 : depths[outer]) + (loop.kind === 'strip-mined outer' ? 0 : 1);
    const sideLoopCount = (outer === undefined ? 0 : sideLoops[outer]) + (isSideLoop ? 1 : 0);
    for (const row of [...loop.ownNodes, ...loop.ownTraps]) {
      depths[row] = depth;
      sideLoops[row] = sideLoopCount;
    }
    for (const copies of groupBy(loop.ownNodes, (row) => places[row]).values()) numberFromEnd(copies, heights, turns);
  }
  return [depths, sideLoops, turns];
}

/** In how many of its numbers a node of one phase differs from a node of the other. */
export function lineageDistance(before: Lineage, old: number, after: Lineage, now: number): number {
  let distance = 0;
  for (let column = 0; column < before.length; column++) if (before[column][old] !== after[column][now]) distance++;
  return distance;
}

/** Copies of the same height get the same turn, since only their order in the file could tell them apart. */
function numberFromEnd(copies: NodeRow[], heights: Int32Array, turns: Int32Array): void {
  copies.sort((one, other) => heights[one] - heights[other]);
  for (let at = 1; at < copies.length; at++) {
    turns[copies[at]] = heights[copies[at]] === heights[copies[at - 1]] ? turns[copies[at - 1]] : at;
  }
}

/** By row: the longest way from a node along its users to the end of its loop's body. */
function heightsIn(rules: StructureRules, phase: Phase, loopOf: (row: NodeRow) => Loop | null): Int32Array {
  const isAtHead = (row: NodeRow, { head }: Loop): boolean =>
    row === head || (phase.inputs(row).includes(head) && rules.isMerge(phase, row));
  const usersInBody = phase.rows.map((row) => {
    const loop = loopOf(row);
    const users = loop ? phase.uses(row).map(({ user }) => user) : [];
    return users.filter((user) => loop && loopOf(user) === loop && !isAtHead(user, loop));
  });
  const heights = new Int32Array(phase.size);
  for (const row of postorder(phase.size, phase.rows, (from) => usersInBody[from])) {
    for (const user of usersInBody[row]) heights[row] = Math.max(heights[row], heights[user] + 1);
  }
  return heights;
}
