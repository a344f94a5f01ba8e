import type { Compilation } from '../../model/dump.ts';
import { isPartial } from '../../model/partial-phase.ts';
import { phasesNamed } from '../phase-choices.ts';
import type { Profile } from '../profile/profile.ts';
import { figuresAt, type PhaseFigures } from './figures.ts';
import { endingOf, endingOfAbandoned, findRestarts, type Ending } from './outcome.ts';

type OrNull<Fields> = { readonly [Key in keyof Fields]: Fields[Key] | null };

/** What one compilation's code does. Its figures are null if it lacks the phase, or that is only a part of a graph. */
export interface Summary
  extends Pick<Compilation, 'position' | 'name' | 'compileId' | 'osr'>, Ending, OrNull<PhaseFigures> {
  /** Present for a compilation that is in a folder. */
  readonly folders?: readonly string[];
  /** The position of the phase that was counted. */
  readonly phase: number | null;
}

/** A summary with what only the whole run, or a recording of it, can tell. */
export interface SummaryRow extends Summary {
  /** The position of the next attempt, if the compiler started again. */
  readonly restartedAs: number | null;
  /** The recording's samples in its code. */
  readonly samples: number | null;
  /** In milliseconds, from a recording of the same run. */
  readonly compileTime: number | null;
}

const NO_FIGURES = { counts: null, inLoops: null, trapReasons: null, trapReasonsInLoops: null };

/** Summarizes the phase that `choice` names. It reads nothing but this compilation, and its result is plain data. */
export async function summarizeCompilation(compilation: Compilation, choice = 'last'): Promise<Summary> {
  const { position, name, compileId, osr, folders } = compilation;
  const found = phasesNamed(compilation, choice);
  const phase = found.length === 1 ? found[0].position : null;
  const isCountable = phase !== null && !isPartial(await compilation.readPhase(phase));
  const figures = isCountable ? await figuresAt(compilation, phase) : NO_FIGURES;
  return {
    position,
    name,
    compileId,
    osr,
    ...(folders.length > 0 && { folders }),
    ...(await endingOf(compilation)),
    phase,
    ...figures,
  };
}

/** `summarizeCompilation` as a job for worker threads, each of whose tasks is one compilation. */
export function summarizeAt(compilation: Compilation, _position: number, choice: string | undefined): Promise<Summary> {
  return summarizeCompilation(compilation, choice);
}

/** Gives the function that makes a row of the summary of any compilation of a run. */
export async function rowMakerOf(
  run: readonly Compilation[],
  profile: Profile | null = null,
): Promise<(compilation: Compilation, summary: Summary) => SummaryRow> {
  const restarts = findRestarts(run);
  const compilerWork = await profile?.compilerWork();
  return (compilation, summary) => {
    const { compileTime = null, failure = null } = compilerWork?.workOf(compilation) ?? {};
    const next = restarts.get(compilation);
    const mayHaveFailed = summary.outcome === 'bailed out' || (summary.outcome === null && !next);
    return {
      ...summary,
      ...(next && endingOfAbandoned(compilation, summary)),
      // The recording has the compiler's own words for a failure, which no dump has.
      ...(failure !== null &&
        mayHaveFailed && { outcome: next ? 'started again' : 'bailed out', reason: `(${failure})` }),
      restartedAs: next?.position ?? null,
      samples: profile?.samplesOf(compilation) ?? null,
      compileTime: compileTime === null ? null : compileTime / 1e6,
    };
  };
}
