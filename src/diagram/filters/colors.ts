import { CATEGORIES } from '../../dialect/category.ts';
import type { Draft } from '../draft.ts';
import { colorizeGradient, COOL_TO_WARM, numberIn } from '../gradient.ts';
import { edgesByCategory } from './edge-categories.ts';

/** A compiler gives a path to a trap about this frequency. Anything rarer is just as cold. */
const COLDEST = 1e-6;

export function colorByCategory(draft: Draft): void {
  const categories = draft.phase.rows.map((row) => draft.setting.dialect.categoryOf(draft.phase, row));
  for (const category of CATEGORIES) {
    const rows = draft.select((row) => categories[row] === category);
    draft.colorize(rows, category);
  }
  for (const [category, edges] of edgesByCategory(draft)) draft.styleEdges(edges, { paint: category });
}

/** The scale ends at the phase's hottest node, or at the method's entry if there is no loop. */
export function colorByFrequency(draft: Draft): void {
  const hottest = draft.phase.rows.reduce((most, row) => Math.max(most, numberIn(draft, row, 'frequency') || 0), 1);
  const fractionOf = (frequency: number): number => Math.log(frequency / COLDEST) / Math.log(hottest / COLDEST);
  colorizeGradient(draft, 'frequency', fractionOf, { ...COOL_TO_WARM, shades: 16 });
}
