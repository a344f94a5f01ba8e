import {
  newTabState,
  NOTHING_CHOSEN,
  SCRIPT_PREFIX,
  type FilterSwitch,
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
import type { Settings } from './settings.svelte.ts';
import { UndoStack } from './undo.ts';

export interface ChangeOptions {
  /** Changes that follow each other under one name, as in typing, are one step of undo and of Back. */
  readonly gesture?: string;
  /** The user did not ask for it, so it is no step. */
  readonly silent?: boolean;
}

/** The parts of a workspace that undo restores. A change of the selection or of the active pane is no step. */
function undoableParts({ tabs, panes, marks }: Workspace): string {
  return JSON.stringify([tabs.map(({ id, view }) => [id, { ...view, selection: [], revealed: [] }]), panes, marks]);
}

function newUndoStack(): UndoStack<Workspace> {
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
    if (!options.silent) this.#undo.record(this.current, workspace, options.gesture);
    this.touched ||= !options.silent;
    this.#set(workspace, options);
  }

  /** Makes a change that did not come from the user. It also applies to the undo history, so undo keeps it. */
  amend(change: (workspace: Workspace) => Workspace): void {
    this.#set(this.#undo.amend(this.current, change), { silent: true });
  }

  /** Changes the filter switches of every tab, in the undo history too. */
  amendFilters(change: (filters: FilterSwitch[]) => FilterSwitch[]): void {
    this.amend((workspace) => ({
      ...workspace,
      tabs: workspace.tabs.map(({ id, view }) => ({ id, view: { ...view, filters: change(view.filters) } })),
    }));
  }

  turnScriptsOff(): void {
    this.amendFilters((filters) => filters.filter(({ id }) => !id.startsWith(SCRIPT_PREFIX)));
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
    this.#set(this.#undo.undo(this.current), {});
  }

  redo(): void {
    this.#set(this.#undo.redo(this.current), {});
  }

  #set(workspace: Workspace, options: ChangeOptions | null): void {
    this.current = workspace;
    this.lastChange = options;
    this.canUndo = this.#undo.canUndo;
    this.canRedo = this.#undo.canRedo;
  }
}
