import type { PhaseHits } from '../protocol/reader.ts';

/** Consecutive phases of one compilation that have the same number of matches. */
export interface MatchRange extends PhaseHits {
  readonly last: number;
  readonly startsCompilation: boolean;
}

/** Each range starts where the count changes. Compilations with no match at all are left out. */
export function matchRangesOf(phases: readonly PhaseHits[]): MatchRange[] {
  const matching = new Set(phases.filter(({ count }) => count > 0).map(({ compilation }) => compilation));
  const ranges: MatchRange[] = [];
  for (const hits of phases.filter(({ compilation }) => matching.has(compilation))) {
    const before = ranges.at(-1);
    const startsCompilation = before?.compilation !== hits.compilation;
    if (before && !startsCompilation && before.count === hits.count)
      ranges[ranges.length - 1] = { ...before, last: hits.phase };
    else ranges.push({ ...hits, last: hits.phase, startsCompilation });
  }
  return ranges;
}
