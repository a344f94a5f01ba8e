import { FILTERS, type FilterScript } from '../../src/diagram/catalogue.ts';
import { SCRIPT_PREFIX, switchesFor, type FilterSwitch } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import type { Action } from './action.ts';

/** The active tab's filters, in the order in which they run. */
export function filterSwitches({ workspace, settings }: App): FilterSwitch[] {
  return switchesFor(workspace.view?.filters ?? [], settings.values.scripts);
}

export function switchFilter(app: App, id: string, on?: boolean): void {
  app.workspace.update({
    filters: filterSwitches(app).map((one) => (one.id === id ? { id, on: on ?? !one.on } : one)),
  });
}

export function moveFilter(app: App, from: number, to: number): void {
  const filters = filterSwitches(app);
  if (to >= 0 && to < filters.length)
    app.workspace.update({ filters: filters.toSpliced(from, 1).toSpliced(to, 0, filters[from]) });
}

/** Stores a script in place of the one that was called `former`. */
export function saveScript({ settings, workspace }: App, script: FilterScript, former: string): void {
  const others = settings.values.scripts.filter(({ name }) => name !== former && name !== script.name);
  settings.set({ scripts: [...others, script] });
  const old = SCRIPT_PREFIX + former;
  const id = SCRIPT_PREFIX + script.name;
  if (old !== id) workspace.amendFilters((filters) => filters.map((one) => (one.id === old ? { ...one, id } : one)));
}

export function deleteScript({ settings }: App, unwanted: string): void {
  settings.set({ scripts: settings.values.scripts.filter(({ name }) => name !== unwanted) });
}

/** False for a built-in filter that means nothing for the compiler of the graph on view. */
export function filterApplies({ panes }: App, id: string): boolean {
  return !panes.active?.drawn?.features.absentFilters.includes(id);
}

export const FILTER_ACTIONS: readonly Action[] = [
  { title: 'Write a filter script…', run: ({ ui }) => (ui.script = '') },
  ...FILTERS.map(({ id, title }) => ({
    title: `Filter: ${title}`,
    enabled: (app: App) => app.workspace.view !== undefined && filterApplies(app, id),
    run: (app: App) => switchFilter(app, id),
  })),
];
