import type { NodeRow } from '../model/phase.ts';
import type { AnnotatedPhase } from './annotated-phase.ts';

export interface SampleShare {
  readonly samples: number;
  /** Of all samples of the recording. */
  readonly percent: number;
}

/**
 * The samples of some nodes, such as a block's or a loop's; undefined if no recording lies over the phase. Each sample
 * is counted with one node of its position, so the figures of separate sets add up. Where a position has nodes outside
 * the set too, as in the copies of a loop, the figure is an estimate.
 */
export function samplesIn(
  { derived }: Pick<AnnotatedPhase, 'derived'>,
  rows: Iterable<NodeRow>,
): SampleShare | undefined {
  const samplesOf = derived.get('estimated_samples');
  const percentOf = derived.get('estimated_percent');
  if (!samplesOf || !percentOf) return undefined;
  const share = { samples: 0, percent: 0 };
  for (const row of new Set(rows)) {
    share.samples += Number(samplesOf(row) ?? 0);
    share.percent += Number(percentOf(row) ?? 0);
  }
  return share;
}
