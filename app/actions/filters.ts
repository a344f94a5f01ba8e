import { FILTERS } from '../../src/diagram/catalogue.ts';
import { SCRIPT_PREFIX, switchesFor, type FilterSwitch } from '../../src/workspace/tab-state.ts';
import { withView } from '../../src/workspace/workspace.ts';
import type { App } from '../state/app.svelte.ts';
import { SCRIPTS_TOPIC } from '../state/notices.svelte.ts';
import type { UserScript } from '../state/settings.svelte.ts';
import type { Action } from './action.ts';

/** The active tab's filters, in the order in which they run. */
export function filterSwitches({ workspace, settings }: App): FilterSwitch[] {
  return switchesFor(workspace.view?.filters ?? [], settings.values.scripts);
}

export function switchFilter(app: App, id: string, on?: boolean): void {
  if (id.startsWith(SCRIPT_PREFIX)) app.notices.withdraw(SCRIPTS_TOPIC);
  app.workspace.update({
    filters: filterSwitches(app).map((one) => (one.id === id ? { id, on: on ?? !one.on } : one)),
  });
}

export function moveFilter(app: App, from: number, to: number): void {
  const filters = filterSwitches(app);
  if (to >= 0 && to < filters.length)
    app.workspace.update({ filters: filters.toSpliced(from, 1).toSpliced(to, 0, filters[from]) });
}

/** Keeps the editor's unsaved text for a script, or with no draft drops it. The id is empty for a new script. */
export function setDraft({ settings }: App, id: string, draft?: Omit<UserScript, 'id'>): void {
  const others = settings.values.drafts.filter((one) => one.id !== id);
  settings.set({ drafts: draft ? [...others, { ...draft, id }] : others });
}

/** Stores a script and turns it on in the active tab. A new one has the empty id, and its real id is returned. */
export function saveAndRunScript(app: App, script: UserScript): string {
  const { notices, settings, workspace } = app;
  const { scripts } = settings.values;
  const id = script.id || crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const at = scripts.findIndex((one) => one.id === id);
  const saved = at < 0 ? [...scripts, { ...script, id }] : scripts.with(at, script);
  const filters = switchesFor(workspace.view?.filters ?? [], saved).map((one) =>
    one.id === SCRIPT_PREFIX + id ? { ...one, on: true } : one,
  );
  setDraft(app, script.id);
  notices.withdraw(SCRIPTS_TOPIC);
  workspace.commitScripts(saved, workspace.tab && withView(workspace.current, workspace.tab.id, { filters }));
  return id;
}

export function deleteScript(app: App, id: string): void {
  setDraft(app, id);
  app.workspace.commitScripts(app.settings.values.scripts.filter((script) => script.id !== id));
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
