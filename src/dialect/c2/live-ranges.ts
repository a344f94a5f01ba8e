import { type LiveRange, type NodeRow, type Phase, perPhase } from '../../model/phase.ts';

/** The id of the live range that a node defines. */
export function liveRangeOf(phase: Phase, row: NodeRow): string | undefined {
  const range = phase.property(row, 'lrg');
  return range === '0' || range === '' ? undefined : range;
}

/** The phase's live ranges by id. Only the phases within register allocation have any. */
export const liveRangesOf = perPhase(
  (phase): ReadonlyMap<string, LiveRange> => new Map(phase.liveRanges.map((range) => [range.id, range])),
);

/** Whether the range can only be in stack slots. A mask lists registers first, and then slots as `rS624`. */
export function isOnStack(range: LiveRange): boolean {
  return /^\[rS\d/.test(range.properties.get('mask') ?? '');
}
