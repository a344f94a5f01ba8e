// Chooses a compilation and a phase in each of two runs.
import { alignedPhase } from '../analysis/compare-with.ts';
import { counterpartsOf } from '../analysis/same-method.ts';
import type { Compilation, Dump } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';
import { chooseCompilation } from './choose.ts';
import { choosePhase } from './choose-phase.ts';
import { phaseText } from './describe/runs.ts';

export type Runs = readonly [earlier: Compilation, later: Compilation];

interface RunOptions {
  readonly compilation?: string;
  readonly other?: string;
  readonly from?: string;
  readonly to?: string;
}

/** The compilation of `other` that goes with one of `dump`: the same method's, or the only one that is left. */
async function counterpart(compilation: Compilation, dump: Dump, other: Dump, flag: string): Promise<Compilation> {
  const candidates = await counterpartsOf(compilation, dump.compilations, other.compilations);
  return candidates.length === 1 ? candidates[0] : chooseCompilation(other, undefined, flag);
}

/** `flag` is how an error speaks of the option that chooses the first compilation. */
export async function chooseRuns(dump: Dump, other: Dump, options: RunOptions, flag = '-c'): Promise<Runs> {
  const second = options.other === undefined ? undefined : chooseCompilation(other, options.other, '--other');
  if (second && options.compilation === undefined) return [await counterpart(second, other, dump, '-c'), second];
  const first = chooseCompilation(dump, options.compilation, flag);
  return [first, second ?? (await counterpart(first, dump, other, '--other'))];
}

/** Where only one phase is named, the other is the one aligned with it. */
export function choosePhasesAcross(runs: Runs, options: RunOptions): [from: number, to: number] {
  if (options.from !== undefined && options.to !== undefined) {
    return [choosePhase(runs[0], options.from), choosePhase(runs[1], options.to)];
  }
  const [given, missing] = options.from === undefined ? (['to', 'from'] as const) : (['from', 'to'] as const);
  const compilation = runs[given === 'from' ? 0 : 1];
  const position = choosePhase(compilation, options[given]);
  const aligned = alignedPhase(runs, given, position);
  const hasOnePhase = runs[given === 'from' ? 1 : 0].phases.length === 1;
  if (aligned.isExact || hasOnePhase)
    return given === 'from' ? [position, aligned.position] : [aligned.position, position];
  throw new IdealscopeError(`Only one run has ${phaseText(compilation, position)}. Choose a phase with --${missing}.`);
}
