import { dialectOf } from '../../dialect/registry.ts';
import type { Compilation } from '../../model/dump.ts';

/** How a compilation ended. It is `cut` where the dump ends before it does. */
export type Outcome = 'done' | 'bailed out' | 'started again' | 'cut';

export interface Ending {
  /** Null where the dump has only some phases of the compilation, and none tells. */
  readonly outcome: Outcome | null;
  /** Where it stopped, and why if the dump tells, such as `after Iter GVN 1: out of nodes`. Null if it is done. */
  readonly reason: string | null;
}

/** How a compilation ended, as far as it tells by itself. Only the next one shows that it was started again. */
export async function endingOf(compilation: Compilation): Promise<Ending> {
  const { phases } = compilation;
  const { pipeline } = dialectOf(compilation);
  const after = (position: number): string =>
    position > 0 ? `after ${phases[position - 1].name}` : 'before its first phase';
  const failure = phases.find(({ name }) => pipeline.isFailure(name));
  if (failure) {
    const cause = pipeline.causeOfFailure?.(await compilation.readPhase(failure.position));
    const place = failure.position > 1 ? after(failure.position - 1) : 'while parsing';
    return { outcome: 'bailed out', reason: `${place}: ${cause ?? 'the dump does not say why'}` };
  }
  const last = phases.at(-1);
  if (last?.incomplete) return { outcome: 'cut', reason: `inside ${last.name}` };
  if (phases.some(({ name }) => pipeline.isFinal(name))) return { outcome: 'done', reason: null };
  return compilation.unclosed ? { outcome: 'cut', reason: after(phases.length) } : { outcome: null, reason: null };
}

/** For each compilation that the compiler abandoned in order to start again, the next attempt. */
export function findRestarts(compilations: readonly Compilation[]): Map<Compilation, Compilation> {
  const restarts = new Map<Compilation, Compilation>();
  // One compiler thread writes a file, and makes its next attempt at once.
  const latestByFile = new Map<string, Compilation>();
  for (const next of compilations) {
    const previous = latestByFile.get(next.file);
    if (previous && isNextAttempt(previous, next)) restarts.set(previous, next);
    latestByFile.set(next.file, next);
  }
  return restarts;
}

function isNextAttempt(first: Compilation, next: Compilation): boolean {
  const { name, osr, compileId, phases } = first;
  if (name === null || name !== next.name || osr !== next.osr || compileId !== next.compileId) return false;
  const { pipeline } = dialectOf(first);
  if (first.nested || next.nested || phases.some((phase) => pipeline.isFinal(phase.name))) return false;
  if (compileId !== null) return true;
  // Older JDKs write no compile ids, so the first attempt must end as an abandoned one does.
  const last = phases.at(-1)?.name ?? '';
  return pipeline.isFailure(last) || pipeline.causeOfRestart?.(last) !== undefined;
}

/** The ending of a compilation that was started again, from what `endingOf` gave for it. */
export function endingOfAbandoned(compilation: Compilation, own: Ending): Ending {
  const last = compilation.phases.at(-1)?.name;
  if (own.reason !== null || last === undefined) return { outcome: 'started again', reason: own.reason };
  const cause = dialectOf(compilation).pipeline.causeOfRestart?.(last);
  return { outcome: 'started again', reason: `after ${last}${cause ? `: ${cause}` : ''}` };
}

/** The compilations without the attempts that were abandoned for another. */
export function lastAttempts(compilations: readonly Compilation[]): Compilation[] {
  const restarts = findRestarts(compilations);
  return compilations.filter((compilation) => !restarts.has(compilation));
}

/** Such as `bailed out after Iter GVN 1: out of nodes`. */
export function describeEnding({ outcome, reason }: Ending): string {
  return [outcome ?? 'unknown', ...(reason === null ? [] : [reason])].join(' ');
}
