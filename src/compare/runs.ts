import { diffArrays } from 'diff';
import type { Dialect } from '../dialect/dialect.ts';
import type { Compilation } from '../model/dump.ts';
import { compare } from './compare.ts';
import { countsOf, differs, type CompareOptions, type Counts } from './difference.ts';

/** A position in each run. One side is null where that run has no such phase. */
export interface Positions {
  readonly from: number | null;
  readonly to: number | null;
}

export interface AlignedPhase extends Positions {
  readonly name: string;
  /** Null for a phase that only one run has. */
  readonly counts: Counts | null;
}

/** The phases of both runs in order, those with the same title side by side. */
export function alignPhases(dialect: Dialect, run: Compilation, otherRun: Compilation): Positions[] {
  const [titles, otherTitles] = [run, otherRun].map(({ phases }) =>
    phases.map(({ name }) => dialect.comparison.titleKey(name)),
  );
  let [from, to] = [0, 0];
  return diffArrays(titles, otherTitles).flatMap(({ value, added, removed }) =>
    value.map(() => ({ from: added ? null : ++from, to: removed ? null : ++to })),
  );
}

/** Compares each phase with its counterpart in the other run. */
export async function* compareRuns(
  dialect: Dialect,
  run: Compilation,
  otherRun: Compilation,
  options: Pick<CompareOptions, 'bookkeeping'> = {},
): AsyncGenerator<AlignedPhase> {
  for (const { from, to } of alignPhases(dialect, run, otherRun)) {
    if (from !== null && to !== null) {
      const [before, after] = [await run.readPhase(from), await otherRun.readPhase(to)];
      yield {
        from,
        to,
        name: before.name,
        counts: countsOf(compare(dialect, before, after, { ...options, acrossRuns: true })),
      };
    } else if (from !== null) yield { from, to, name: run.phases[from - 1].name, counts: null };
    else if (to !== null) yield { from, to, name: otherRun.phases[to - 1].name, counts: null };
  }
}

/**
 * The first positions at which two runs differ, in a phase's title or its graph; null if they never do. A side is
 * null where that run has ended. `phases` is what `compareRuns` gives, and is read only up to the divergence.
 */
export async function firstDivergence(
  run: Compilation,
  otherRun: Compilation,
  phases: Iterable<AlignedPhase> | AsyncIterable<AlignedPhase>,
): Promise<Positions | null> {
  let position = 1;
  for await (const { counts } of phases) {
    if (!counts || differs(counts)) {
      const [from, to] = [run, otherRun].map((one) => (position <= one.phases.length ? position : null));
      return { from, to };
    }
    position++;
  }
  return null;
}
