import type { Dialect } from '../dialect/dialect.ts';
import type { Compilation } from '../model/dump.ts';
import { buildPhase } from '../model/phase.ts';
import { compare } from './compare.ts';
import { countsOf, hasIncompleteSide, type CompareOptions, type Counts } from './difference.ts';

export interface PhaseSummary extends Counts {
  readonly position: number;
  readonly name: string;
  readonly nodes: number;
  /** Set if this phase or the one before it is incomplete, so that the counts may be too low. */
  readonly isPartial?: true;
}

/**
 * What each phase did to the one before it; with `after`, only those after that position. Nothing precedes the first
 * phase, so it adds all of its nodes.
 */
export async function* summarize(
  dialect: Dialect,
  compilation: Compilation,
  options: Pick<CompareOptions, 'bookkeeping'> & { readonly after?: number } = {},
): AsyncGenerator<PhaseSummary> {
  let before = options.after ? await compilation.readPhase(options.after) : buildPhase([], { name: '', edges: [] });
  for (const { position, name } of compilation.phases.slice(options.after)) {
    const after = await compilation.readPhase(position);
    const counts = countsOf(compare(dialect, before, after, options));
    yield {
      position,
      name,
      nodes: after.size,
      ...counts,
      ...(hasIncompleteSide({ before, after }) && { isPartial: true }),
    };
    before = after;
  }
}
