import type { SearchedPhase } from '../analysis/absent-nodes.ts';
import type { Session } from './session.ts';

/** Warns of each node that a query's function starts from, and that none of the searched phases has. */
export async function warnOfAbsentNodes(
  session: Session,
  where: string | undefined,
  searched: readonly SearchedPhase[],
): Promise<void> {
  if (where === undefined) return;
  const { parseQuery } = await import('../query/parse.ts');
  const { absentNodeWarnings } = await import('../analysis/absent-nodes.ts');
  for (const warning of await absentNodeWarnings(parseQuery(where), searched)) session.warn(warning);
}
