import { compare } from '../compare/compare.ts';
import type { CompareOptions, Difference } from '../compare/difference.ts';
import { comparePositions } from '../compare/follow.ts';
import { alignPhases, optionsAcross } from '../compare/runs.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';

/** A phase, named by its compilation and its position there. */
export interface PhaseAt {
  readonly compilation: Compilation;
  readonly position: number;
}

/** The position of the phase before this one. The first phase is compared with itself. */
export function previousPosition(position: number): number {
  return Math.max(1, position - 1);
}

/**
 * The phase of one run that is the same step as a phase of the other, which is on the side `given`. Where that run
 * lacks the step, it is the last phase before it that it has, and `isExact` is false.
 */
export function alignedPhase(
  [earlier, later]: readonly [Compilation, Compilation],
  given: 'from' | 'to',
  position: number,
): { position: number; isExact: boolean } {
  const wanted = given === 'from' ? 'to' : 'from';
  const aligned = alignPhases(dialectOf(earlier), earlier, later);
  const upToHere = aligned.slice(0, aligned.findIndex((pair) => pair[given] === position) + 1);
  const nearest = upToHere.findLast((pair) => pair[wanted] !== null);
  return { position: nearest?.[wanted] ?? 1, isExact: nearest !== undefined && nearest === upToHere.at(-1) };
}

/** The phase of `other` that a phase is compared with unless the user names one. `other` may be its own compilation. */
export function defaultEarlierPosition({ compilation, position }: PhaseAt, other: Compilation): number {
  return other === compilation
    ? previousPosition(position)
    : alignedPhase([other, compilation], 'to', position).position;
}

/** Compares two phases: by their ids within one compilation, and by their structure across two. */
export async function comparePhases(
  before: PhaseAt,
  after: PhaseAt,
  { bookkeeping }: Pick<CompareOptions, 'bookkeeping'> = {},
): Promise<Difference> {
  const dialect = dialectOf(after.compilation);
  const otherDialect = dialectOf(before.compilation);
  if (dialect !== otherDialect) {
    throw new IdealscopeError(`A graph of ${otherDialect.name} cannot be compared with one of ${dialect.name}.`);
  }
  if (before.compilation === after.compilation) {
    return comparePositions(dialect, after.compilation, before.position, after.position, { bookkeeping });
  }
  const [old, now] = await Promise.all([before, after].map((one) => one.compilation.readPhase(one.position)));
  return compare(dialect, old, now, {
    ...(await optionsAcross(dialect, before.compilation, after.compilation)),
    bookkeeping,
  });
}
