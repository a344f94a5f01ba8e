import {
  newTabState,
  NOTHING_CHOSEN,
  SCRIPT_PREFIX,
  type PhaseRef,
  type TabState,
} from '../../src/workspace/tab-state.ts';
import {
  activeTab,
  EMPTY_WORKSPACE,
  openTab,
  withView,
  type Workspace,
  type Tab,
} from '../../src/workspace/workspace.ts';
import type { Settings, UserScript } from './settings.svelte.ts';
import { UndoStack } from './undo.ts';

export interface ChangeOptions {
  /** Changes that follow each other under one name, as in typing, are one step of undo and of Back. */
  readonly gesture?: string;
  /** The user did not ask for it, so it is no step. */
  readonly silent?: boolean;
}

/** What undo restores. */
interface Snapshot {
  readonly workspace: Workspace;
  readonly scripts: readonly UserScript[];
}

/** The parts of a snapshot whose change is a step of undo. A change of the selection or of the active pane is none. */
function undoableParts({ workspace: { tabs, panes, marks }, scripts }: Snapshot): string {
  const views = tabs.map(({ id, view }) => [id, { ...view, selection: [], revealed: [] }]);
  return JSON.stringify([views, panes, marks, scripts]);
}

function newUndoStack(): UndoStack<Snapshot> {
  return new UndoStack((a, b) => undoableParts(a) === undoableParts(b));
}

/** The current tabs, panes and marks. Every change to them goes through this class. */
export class WorkspaceState {
  current = $state.raw<Workspace>(EMPTY_WORKSPACE);
  /** The options of the last change, or null if the workspace was loaded. */
  lastChange: ChangeOptions | null = null;
  canUndo = $state(false);
  canRedo = $state(false);
  /** Whether the user has done anything since the workspace was loaded. */
  touched = false;
  #undo = newUndoStack();
  readonly #settings: Settings;
  /** The scripts as the undo history last saw them. */
  #scripts: readonly UserScript[] = [];

  readonly tab: Tab | undefined = $derived(activeTab(this.current));
  readonly view: TabState | undefined = $derived(this.tab?.view);

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  load(workspace: Workspace): void {
    this.#undo = newUndoStack();
    this.touched = false;
    this.#set(workspace, null);
  }

  commit(workspace: Workspace, options: ChangeOptions = {}): void {
    const before = this.#snapshot();
    if (!options.silent) this.#undo.record(before, { ...before, workspace }, options.gesture);
    this.touched ||= !options.silent;
    this.#set(workspace, options);
  }

  /** Changes the user's scripts and the workspace as one step of undo. */
  commitScripts(scripts: readonly UserScript[], workspace = this.current): void {
    this.#undo.record(this.#snapshot(), { workspace, scripts });
    this.touched = true;
    this.#restore({ workspace, scripts });
  }

  /** Makes a change that did not come from the user. It also applies to the undo history, so undo keeps it. */
  amend(change: (workspace: Workspace) => Workspace): void {
    const { workspace } = this.#undo.amend(this.#snapshot(), (one) => ({ ...one, workspace: change(one.workspace) }));
    this.#set(workspace, { silent: true });
  }

  /** Amends the view of one tab, or with no tab those of all. */
  amendView(tab: number | undefined, change: (view: TabState) => TabState): void {
    this.amend((workspace) => ({
      ...workspace,
      tabs: workspace.tabs.map(({ id, view }) => ({ id, view: (tab ?? id) === id ? change(view) : view })),
    }));
  }

  turnScriptsOff(): void {
    this.amendView(undefined, (view) => ({
      ...view,
      filters: view.filters.map(({ id, on }) => ({ id, on: on && !id.startsWith(SCRIPT_PREFIX) })),
    }));
  }

  /** Changes the view of the active tab. */
  update(change: Partial<TabState>, options?: ChangeOptions): void {
    if (this.tab) this.commit(withView(this.current, this.tab.id, change), options);
  }

  /** Shows a phase in the active tab, or in a new one if none is open. */
  go({ compilation, phase }: PhaseRef, change: Partial<TabState> = {}, options?: ChangeOptions): void {
    const { view } = this;
    const place = { compilation, phase };
    if (!view)
      return this.commit(
        openTab(this.current, { ...newTabState(place, this.#settings.values.template), ...change }),
        options,
      );
    const comparison = view.comparison && { ...view.comparison, compilation: null, phase: null };
    this.update(
      { ...place, ...(compilation !== view.compilation && { ...NOTHING_CHOSEN, comparison }), ...change },
      options,
    );
  }

  undo(): void {
    this.#restore(this.#undo.undo(this.#snapshot()));
  }

  redo(): void {
    this.#restore(this.#undo.redo(this.#snapshot()));
  }

  /** If another window has changed the scripts, the history takes them over, so that undo cannot lose its work. */
  #snapshot(): Snapshot {
    const { scripts } = this.#settings.values;
    const now = { workspace: this.current, scripts };
    if (JSON.stringify(scripts) !== JSON.stringify(this.#scripts))
      this.#undo.amend(now, (one) => ({ ...one, scripts }));
    this.#scripts = scripts;
    return now;
  }

  #restore({ workspace, scripts }: Snapshot): void {
    if (JSON.stringify(scripts) !== JSON.stringify(this.#scripts)) this.#settings.set({ scripts: [...scripts] });
    this.#scripts = scripts;
    this.#set(workspace, {});
  }

  #set(workspace: Workspace, options: ChangeOptions | null): void {
    this.current = workspace;
    this.lastChange = options;
    this.canUndo = this.#undo.canUndo;
    this.canRedo = this.#undo.canRedo;
  }
}
