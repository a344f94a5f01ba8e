import type { Dialect } from '../../dialect/dialect.ts';
import type { Loop } from '../../dialect/loops.ts';
import { foldKindsFor, OVERVIEW_KINDS, type FoldKind } from '../../model/folding.ts';
import type { Phase } from '../../model/phase.ts';

/** A graph of this size is already several windows tall, which hides how its loops lie inside each other. */
const MOST_UNFOLDED_WITH_NEST = 150;

/** What a phase is folded by unless the user has chosen otherwise. A nest of loops is folded at a smaller size. */
export function defaultFoldsOf(dialect: Dialect, phase: Phase): readonly FoldKind[] {
  const bySize = foldKindsFor(null, phase.size);
  if (bySize.length > 0 || phase.size <= MOST_UNFOLDED_WITH_NEST) return bySize;
  return dialect.loopsOf(phase).loops.some(isNest) ? OVERVIEW_KINDS : [];
}

/** The outer loop of strip mining is drawn as one with the loop inside it. */
function isNest({ kind, children }: Loop): boolean {
  return kind !== 'strip-mined outer' && children.length > 0;
}
