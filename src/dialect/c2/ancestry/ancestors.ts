import type { Compilation } from '../../../model/dump.ts';
import { idxOf } from '../../../model/node-index.ts';
import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import type { Frame } from '../../positions.ts';
import { framesOf } from '../positions.ts';

/** What earlier phases know of the nodes of an ideal graph. */
export interface Ancestry {
  /** Whether the parser made the node. The position of such a node is right. */
  isParsed(row: NodeRow): boolean;
  /** The position of the nearest ancestor that the parser made and that has one. */
  positionOf(row: NodeRow): readonly Frame[] | undefined;
}

export const rowsByIdx = perPhase(
  (phase): ReadonlyMap<string, NodeRow> => new Map(phase.rows.map((row) => [idxOf(phase, row), row])),
);

/** The `idx` of each node that this one was cloned from or has replaced, nearest first. */
function ancestorIndicesOf(phase: Phase, row: NodeRow): string[] {
  return phase.property(row, 'debug_orig')?.match(/\d+/g) ?? [];
}

/** The last phase before matching, if the dump has it. In any other the nodes may have other numbers. */
export function idealPhaseBefore({ phases }: Compilation, position: number): number | undefined {
  return phases.slice(0, position - 1).findLast(({ name }) => /^before matching/i.test(name))?.position;
}

/**
 * The phases that hold what the parser made: the one after parsing, the last one of late inlining, and the first one
 * of loop optimization, before which C2 may number the nodes anew.
 */
function parsedPhases({ phases }: Compilation, position: number): number[] {
  const sofar = phases.slice(0, position);
  const entries = [
    sofar.find(({ name }) => /^after parsing/i.test(name)),
    sofar.findLast(({ name }) => /^incremental.*inline/i.test(name)),
    sofar.find(({ name }) => /^before (loop optimizations|beautify loops)/i.test(name)),
  ];
  return entries.flatMap((entry) => entry?.position ?? []);
}

export async function idealAncestry(compilation: Compilation, position: number, phase: Phase): Promise<Ancestry> {
  const parsed: Phase[] = [];
  for (const earlier of parsedPhases(compilation, position)) parsed.push(await compilation.readPhase(earlier));
  const sameNumbers = parsed.filter((earlier) => hasSameNumbers(earlier, phase));
  const isIn = (earlier: Phase, row: NodeRow): boolean => {
    const before = earlier.rowOf(phase.ids[row]);
    return before !== undefined && earlier.opcode(before) === phase.opcode(row);
  };
  const isParsed = (row: NodeRow): boolean => parsed.some((earlier) => isIn(earlier, row));
  const positionOfIdx = (idx: string): (readonly Frame[])[] => {
    for (const earlier of sameNumbers) {
      const row = rowsByIdx(earlier).get(idx);
      if (row !== undefined) return [framesOf(earlier, row)];
    }
    const alive = rowsByIdx(phase).get(idx);
    return alive !== undefined && isParsed(alive) ? [framesOf(phase, alive)] : [];
  };
  return {
    isParsed,
    positionOf: (row) =>
      ancestorIndicesOf(phase, row)
        .flatMap(positionOfIdx)
        .find((frames) => frames.length > 0),
  };
}

const NODES_TO_COMPARE = 200;

/** Whether an `idx` means the same node in both phases. Few nodes keep theirs when C2 numbers them anew. */
function hasSameNumbers(earlier: Phase, later: Phase): boolean {
  let balance = 0;
  const step = Math.ceil(later.size / NODES_TO_COMPARE);
  for (const row of later.rows.filter((one) => one % step === 0)) {
    const before = rowsByIdx(earlier).get(idxOf(later, row));
    if (before === undefined) continue;
    balance += earlier.ids[before] === later.ids[row] && earlier.opcode(before) === later.opcode(row) ? 1 : -1;
  }
  return balance > 0;
}
