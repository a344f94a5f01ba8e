import type { Category } from '../../dialect/category.ts';
import { groupBy } from '../../graph/pairing.ts';
import type { ResolvedEdge } from '../../graph/resolved-edges.ts';
import type { Draft } from '../draft.ts';

/** The edges by what they carry. Unless the dialect tells that edge by edge, it is what their source defines. */
export function edgesByCategory({ phase, edges, setting: { dialect } }: Draft): Map<Category, ResolvedEdge[]> {
  const sources = phase.rows.map((row) => dialect.categoryOf(phase, row));
  return groupBy(edges.all, ({ from, edge }) => dialect.edgeCategoryOf?.(edge) ?? sources[from]);
}
