import { CATEGORIES, categoryOf } from '../../dialect/c2/category.ts';
import { isOnStack } from '../../dialect/c2/liveness.ts';
import type { Draft } from '../draft.ts';
import { colorizeGradient, COOL_TO_WARM, numberIn, type Color } from '../gradient.ts';

/** C2 gives an uncommon trap about this frequency. Anything rarer is just as cold. */
const COLDEST = 1e-6;

const ESCAPE_COLORS: readonly (readonly [state: RegExp, color: Color])[] = [
  [/^no/i, '#4caf50'],
  [/^arg/i, '#f2c94c'],
  [/^global/i, '#e5534b'],
];

const FADED: Color = '#c0c0c0';

export function colorByCategory(draft: Draft): void {
  const categories = draft.phase.rows.map((row) => categoryOf(draft.phase, row));
  for (const category of CATEGORIES) {
    const rows = draft.select((row) => categories[row] === category);
    draft.colorize(rows, category);
    draft.styleOutputs(rows, { paint: category });
  }
}

/** The scale ends at the phase's hottest node, or at the method's entry if there is no loop. */
export function colorByFrequency(draft: Draft): void {
  const hottest = draft.phase.rows.reduce((most, row) => Math.max(most, numberIn(draft, row, 'frequency') || 0), 1);
  const fractionOf = (frequency: number): number => Math.log(frequency / COLDEST) / Math.log(hottest / COLDEST);
  colorizeGradient(draft, 'frequency', fractionOf, { ...COOL_TO_WARM, shades: 16 });
}

export function colorByEscapeState(draft: Draft): void {
  for (const [state, color] of ESCAPE_COLORS) {
    const rows = draft.select((row) => state.test(draft.property(row, 'escape_state') ?? ''));
    draft.colorize(rows, color);
  }
}

export function colorLiveRanges(draft: Draft): void {
  const ids = draft.phase.liveRanges.filter(isOnStack).map(({ id }) => id);
  draft.colorizeLiveRanges(ids, FADED);
}
