// The filters that show what a recording has laid over a phase. Without a recording they do nothing.
import { samplesIn } from '../../dialect/sample-shares.ts';
import type { NodeRow } from '../../model/phase.ts';
import { count } from '../../model/text.ts';
import type { Draft } from '../draft.ts';
import { colorAt, colorizeGradient, type Gradient, numberIn } from '../gradient.ts';

export const HEAT: Gradient = { colors: ['#e9cf6b', '#f08a24', '#d7191c'], fractions: [0, 0.5, 1], shades: 9 };

/** Of a trap that fired, and of a lock on a value-based class. It is no colour of heat or of a category. */
const FAULT_COLOR = '#d9a3f5';

/** A node whose `heat`, from 0 to 100, is at least this says how many samples its position has. */
const LABELLED_HEAT = 5;

export function colorBySamples(draft: Draft): void {
  if (!draft.setting.derived.has('heat')) return;
  const sampled = draft.select((row) => numberIn(draft, row, 'heat') >= 0);
  if (sampled.length === 0) return;
  // The colours of the categories would be taken for heat.
  draft.colorize(draft.select(), null);
  colorizeGradient(draft, 'heat', (heat) => Math.sqrt(heat / 100), HEAT);
  draft.colorize(
    sampled.filter((row) => numberIn(draft, row, 'heat') === 0),
    null,
  );
  for (const row of sampled.filter((row) => numberIn(draft, row, 'heat') >= LABELLED_HEAT)) {
    const native = numberIn(draft, row, 'native_samples');
    const own = count(numberIn(draft, row, 'own_samples'), 'sample');
    draft.addDetail(
      row,
      `position: ${own}${native > 0 ? ` + ${native} native` : ''}${draft.property(row, 'samples_inferred') ? ' (inferred)' : ''}`,
    );
  }
  colorBlocks(draft);
}

function colorBlocks(draft: Draft): void {
  const shares = draft.setting
    .blocks()
    .map((block) => ({ block, share: samplesIn(draft.setting, draft.rowsOf(block)) }));
  const most = shares.reduce((largest, { share }) => Math.max(largest, share?.samples ?? 0), 0);
  for (const { block, share } of shares) {
    if (!share?.samples) continue;
    draft.decided.blockSamples.set(block.name, { ...share, paint: colorAt(HEAT, Math.sqrt(share.samples / most)) });
  }
}

export function showRecordedEvents(draft: Draft): void {
  if (!draft.setting.derived.has('events')) return;
  for (const row of draft.select()) draft.addDetail(row, draft.property(row, 'events'));
  const isFault = (row: NodeRow): boolean =>
    numberIn(draft, row, 'deoptimizations') > 0 || numberIn(draft, row, 'value_based_locks') > 0;
  draft.colorize(draft.select(isFault), FAULT_COLOR);
}
