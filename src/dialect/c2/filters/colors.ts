import type { Paint, DiagramEditor } from '../../filters.ts';
import { isOnStack } from '../live-ranges.ts';

const ESCAPE_COLORS: readonly (readonly [state: RegExp, color: Paint])[] = [
  [/^no/i, '#4caf50'],
  [/^arg/i, '#f2c94c'],
  [/^global/i, '#e5534b'],
];

const FADED: Paint = '#c0c0c0';

export function colorByEscapeState(draft: DiagramEditor): void {
  for (const [state, color] of ESCAPE_COLORS) {
    const rows = draft.select((row) => state.test(draft.property(row, 'escape_state') ?? ''));
    draft.colorize(rows, color);
  }
}

export function colorLiveRanges(draft: DiagramEditor): void {
  const ids = draft.phase.liveRanges.filter(isOnStack).map(({ id }) => id);
  draft.colorizeLiveRanges(ids, FADED);
}
