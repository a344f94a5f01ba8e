import { diffArrays } from 'diff';
import type { Dialect } from '../dialect/dialect.ts';
import type { Compilation } from '../model/dump.ts';
import { compare } from './compare.ts';
import { countsOf, differs, hasIncompleteSide, type CompareOptions, type Counts } from './difference.ts';

/** A position in each run. One side is null where that run has no such phase. */
export interface Positions {
  readonly from: number | null;
  readonly to: number | null;
}

export interface AlignedPhase extends Positions {
  readonly name: string;
  /** Null for a phase that only one run has. */
  readonly counts: Counts | null;
  /** Whether only one run has it and the runs are of two versions of the compiler, which dump different steps. */
  readonly versionOnly?: true;
  /** Set if the phase is incomplete in one of the runs. It is then not compared, and its counts are zero. */
  readonly isPartial?: true;
}

/** Whether the runs part ways at this phase, or cannot be known to agree from it on. */
export function diverges({ counts, versionOnly, isPartial }: AlignedPhase): boolean {
  if (isPartial) return true;
  return counts ? differs(counts) : !versionOnly;
}

/** The phases of both runs in order, those with the same title side by side. */
export function alignPhases(dialect: Dialect, run: Compilation, otherRun: Compilation): Positions[] {
  const [titles, otherTitles] = [run, otherRun].map(({ phases }) =>
    phases.map(({ name }) => dialect.comparison.titleKey(name)),
  );
  let from = 0;
  let to = 0;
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
  const aligned = alignPhases(dialect, run, otherRun);
  const lastShared = aligned.findLastIndex(({ from, to }) => from !== null && to !== null);
  const across = { ...options, ...(await optionsAcross(dialect, run, otherRun)) };
  for (const [at, { from, to }] of aligned.entries()) {
    if (from !== null && to !== null) {
      const before = await run.readPhase(from);
      const difference = compare(dialect, before, await otherRun.readPhase(to), across);
      yield {
        from,
        to,
        name: before.name,
        counts: countsOf(difference),
        ...(hasIncompleteSide(difference) && { isPartial: true }),
      };
      continue;
    }
    const name = from === null ? otherRun.phases[(to ?? 0) - 1].name : run.phases[from - 1].name;
    // After the last phase that both have, one run has stopped early, whatever its version.
    const versionOnly = at < lastShared && across.acrossVersions;
    yield { from, to, name, counts: null, ...(versionOnly && { versionOnly }) };
  }
}

/** How the phases of two runs are to be compared. */
export async function optionsAcross(
  dialect: Dialect,
  run: Compilation,
  otherRun: Compilation,
): Promise<CompareOptions> {
  return { acrossRuns: true, acrossVersions: await dialect.comparison.versions?.areOfDifferentVersions(run, otherRun) };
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
  let from = 1;
  let to = 1;
  for await (const phase of phases) {
    if (diverges(phase))
      return { from: from <= run.phases.length ? from : null, to: to <= otherRun.phases.length ? to : null };
    if (phase.from !== null) from++;
    if (phase.to !== null) to++;
  }
  return null;
}
