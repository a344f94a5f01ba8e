import {
  activeTab,
  EMPTY_WORKSPACE,
  openTab,
  withView,
  type Workspace,
  type Tab,
} from '../../src/workspace/workspace.ts';
import { settings } from './settings.svelte.ts';
import { UndoStack } from './undo.ts';
import { newTabState, NOTHING_CHOSEN, type PhaseRef, type TabState } from '../../src/workspace/tab-state.ts';

export interface Manner {
  /** Changes that follow each other under one name, as in typing, are one step of undo and of Back. */
  readonly gesture?: string;
  /** The user did not ask for it, so it is no step. */
  readonly silent?: boolean;
}

/** Selecting, and choosing a pane, are how one points at things. Undoing them would seem to do nothing. */
function essence({ tabs, panes, marks }: Workspace): string {
  return JSON.stringify([tabs.map(({ id, view }) => [id, { ...view, selection: [], revealed: [] }]), panes, marks]);
}

function newUndoStack(): UndoStack<Workspace> {
  return new UndoStack((a, b) => essence(a) === essence(b));
}

/** The desk on view, and the one way in which it changes. */
class WorkspaceState {
  desk = $state.raw<Workspace>(EMPTY_WORKSPACE);
  /** How the desk came to be as it is; null if it was loaded. */
  manner: Manner | null = null;
  canUndo = $state(false);
  canRedo = $state(false);
  /** Whether the user has done anything since the desk was loaded. */
  touched = false;
  #undo = newUndoStack();

  readonly tab: Tab | undefined = $derived(activeTab(this.desk));
  readonly view: TabState | undefined = $derived(this.tab?.view);

  load(desk: Workspace): void {
    [this.#undo, this.touched] = [newUndoStack(), false];
    this.#set(desk, null);
  }

  commit(desk: Workspace, manner: Manner = {}): void {
    if (!manner.silent) this.#undo.record(this.desk, desk, manner.gesture);
    this.touched ||= !manner.silent;
    this.#set(desk, manner);
  }

  /** For a change from outside, which undo must not take back. */
  amend(change: (desk: Workspace) => Workspace): void {
    this.#set(this.#undo.amend(this.desk, change), { silent: true });
  }

  /** Changes the view of the active tab. */
  update(change: Partial<TabState>, manner?: Manner): void {
    if (this.tab) this.commit(withView(this.desk, this.tab.id, change), manner);
  }

  /** Shows a phase in the active tab, or in a new one if none is open. */
  go({ compilation, phase }: PhaseRef, change: Partial<TabState> = {}, manner?: Manner): void {
    const { view } = this;
    const place = { compilation, phase };
    if (!view)
      return this.commit(openTab(this.desk, { ...newTabState(place, settings.values.template), ...change }), manner);
    const comparison = view.comparison && { ...view.comparison, compilation: null, phase: null };
    this.update(
      { ...place, ...(compilation !== view.compilation && { ...NOTHING_CHOSEN, comparison }), ...change },
      manner,
    );
  }

  undo(): void {
    this.#set(this.#undo.undo(this.desk), {});
  }

  redo(): void {
    this.#set(this.#undo.redo(this.desk), {});
  }

  #set(desk: Workspace, manner: Manner | null): void {
    [this.desk, this.manner] = [desk, manner];
    [this.canUndo, this.canRedo] = [this.#undo.canUndo, this.#undo.canRedo];
  }
}

export const workspace = new WorkspaceState();
