import type { App } from '../state/app.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { onPane, type Action } from './action.ts';
import { extract } from './extract.ts';

function stepHit(pane: Pane, { search }: App, step: 1 | -1): void {
  const { hits } = search;
  const at = hits.indexOf(pane.selected.at(-1) ?? '');
  pane.select([hits[at < 0 ? (step > 0 ? 0 : hits.length - 1) : (at + step + hits.length) % hits.length]]);
  pane.revealSelection();
}

function selectHits(pane: Pane, { search }: App): void {
  pane.select(search.hits);
  pane.revealSelection();
}

/** The matches become the selection too, so that the next action goes on from them. */
function extractHits(pane: Pane, { search }: App): void {
  pane.select(search.hits);
  extract(pane, search.hits);
}

const hasHits = (_: Pane, { search }: App): boolean => search.hits.length > 0;

export const SEARCH_ACTIONS = {
  search: { title: 'Search', keys: ['/', 'Ctrl+F', 'Ctrl+I'], anywhere: true, run: ({ ui }) => ui.focus('search') },
  nextHit: onPane('Next match', ['F3'], (pane, app) => stepHit(pane, app, 1), hasHits),
  previousHit: onPane('Previous match', ['Shift+F3'], (pane, app) => stepHit(pane, app, -1), hasHits),
  selectHits: onPane('Select all matches', [], selectHits, hasHits),
  extractHits: onPane('Extract all matches', [], extractHits, hasHits),
} satisfies Record<string, Action>;
