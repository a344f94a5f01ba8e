import type { PhaseHits } from '../protocol/reader.ts';

/** Consecutive phases of one compilation that have the same number of matches. */
export interface Stretch extends PhaseHits {
  readonly last: number;
  readonly startsCompilation: boolean;
}

/** Each stretch starts where the count changes. Compilations with no match at all are left out. */
export function stretchesOf(phases: readonly PhaseHits[]): Stretch[] {
  const matching = new Set(phases.filter(({ count }) => count > 0).map(({ compilation }) => compilation));
  const stretches: Stretch[] = [];
  for (const hits of phases.filter(({ compilation }) => matching.has(compilation))) {
    const before = stretches.at(-1);
    const startsCompilation = before?.compilation !== hits.compilation;
    if (before && !startsCompilation && before.count === hits.count)
      stretches[stretches.length - 1] = { ...before, last: hits.phase };
    else stretches.push({ ...hits, last: hits.phase, startsCompilation });
  }
  return stretches;
}
