import { FILTERS, type FilterScript } from '../../src/diagram/catalogue.ts';
import { notices } from '../state/notices.svelte.ts';
import { settings } from '../state/settings.svelte.ts';
import { ui } from '../state/ui.svelte.ts';
import { SCRIPT_PREFIX, switchesFor, type FilterSwitch } from '../../src/workspace/tab-state.ts';
import { workspace } from '../state/workspace.svelte.ts';
import type { Action } from './action.ts';

/** The active tab's filters, in the order in which they run. */
export function switches(): FilterSwitch[] {
  return switchesFor(workspace.view?.filters ?? [], settings.values.scripts);
}

export function switchFilter(id: string, on?: boolean): void {
  workspace.update({ filters: switches().map((one) => (one.id === id ? { id, on: on ?? !one.on } : one)) });
}

export function moveFilter(from: number, to: number): void {
  const filters = switches();
  if (to >= 0 && to < filters.length)
    workspace.update({ filters: filters.toSpliced(from, 1).toSpliced(to, 0, filters[from]) });
}

function amendFilters(change: (filters: FilterSwitch[]) => FilterSwitch[]): void {
  workspace.amend((desk) => ({
    ...desk,
    tabs: desk.tabs.map(({ id, view }) => ({ id, view: { ...view, filters: change(view.filters) } })),
  }));
}

/** Stores a script in place of the one that was called `former`. */
export function saveScript(script: FilterScript, former: string): void {
  const others = settings.values.scripts.filter(({ name }) => name !== former && name !== script.name);
  settings.set({ scripts: [...others, script] });
  const [old, id] = [SCRIPT_PREFIX + former, SCRIPT_PREFIX + script.name];
  if (old !== id) amendFilters((filters) => filters.map((one) => (one.id === old ? { ...one, id } : one)));
}

export function deleteScript(unwanted: string): void {
  settings.set({ scripts: settings.values.scripts.filter(({ name }) => name !== unwanted) });
}

/** For a script that could only be stopped with the reader. Left on, it would be stuck again. */
export function turnScriptsOff(): void {
  amendFilters((filters) => filters.filter(({ id }) => !id.startsWith(SCRIPT_PREFIX)));
  notices.show('error', 'A filter script ran out of time and had to be stopped, so scripts are turned off.');
}

export const FILTERING: readonly Action[] = [
  { title: 'Write a filter script…', run: () => (ui.script = '') },
  ...FILTERS.map(({ id, title }) => ({
    title: `Filter: ${title}`,
    enabled: () => workspace.view !== undefined,
    run: () => switchFilter(id),
  })),
];
