import { closeTab, openTab, showTab, toggleSplit } from '../../src/workspace/workspace.ts';
import type { App } from '../state/app.svelte.ts';
import type { Action } from './action.ts';
import { makeRoomForTwo } from './compare.ts';

const hasTab = ({ workspace }: App): boolean => workspace.tab !== undefined;

function stepTab({ workspace }: App, step: 1 | -1): void {
  const { current, tab } = workspace;
  const next = current.tabs.at((current.tabs.findIndex(({ id }) => id === tab?.id) + step) % current.tabs.length);
  if (next) workspace.commit(showTab(current, next.id));
}

export const WINDOW_ACTIONS = {
  undo: {
    title: 'Undo',
    keys: ['Ctrl+Z'],
    enabled: ({ workspace }) => workspace.canUndo,
    run: ({ workspace }) => workspace.undo(),
  },
  redo: {
    title: 'Redo',
    keys: ['Ctrl+Y', 'Ctrl+Shift+Z'],
    enabled: ({ workspace }) => workspace.canRedo,
    run: ({ workspace }) => workspace.redo(),
  },
  newTab: {
    title: 'Open this view in a new tab',
    keys: ['Shift+T'],
    enabled: hasTab,
    run: ({ workspace }) => workspace.view && workspace.commit(openTab(workspace.current, workspace.view)),
  },
  closeTab: {
    title: 'Close the tab',
    keys: ['Shift+W'],
    enabled: hasTab,
    run: ({ workspace }) => workspace.tab && workspace.commit(closeTab(workspace.current, workspace.tab.id)),
  },
  nextTab: { title: 'Next tab or pane', keys: ['.'], enabled: hasTab, run: (app) => stepTab(app, 1) },
  previousTab: { title: 'Previous tab or pane', keys: [','], enabled: hasTab, run: (app) => stepTab(app, -1) },
  split: {
    title: 'Split the view, or join it',
    keys: ['\\'],
    enabled: hasTab,
    run(app) {
      const { workspace } = app;
      if (workspace.current.panes.length === 1) makeRoomForTwo(app);
      workspace.commit(toggleSplit(workspace.current));
    },
  },
  left: {
    title: 'Hide or show the compilations and phases',
    keys: ['('],
    run: ({ ui }) => (ui.showsLeft = !ui.showsLeft),
  },
  right: {
    title: 'Hide or show the panels on the right',
    keys: [')'],
    run: ({ ui }) => (ui.showsRight = !ui.showsRight),
  },
  inspector: {
    title: 'Hide or show the inspector',
    keys: ['Shift+I'],
    run: ({ ui }) => (ui.inspector = ui.inspector === 'open' ? 'closed' : 'open'),
  },
  closePanel: {
    title: 'Close the open panel',
    enabled: ({ ui }) => ui.tool !== undefined,
    run: ({ ui }) => (ui.tool = undefined),
  },
  wholeWindow: {
    title: 'Give the graph the whole window, or bring the panels back',
    keys: ['W'],
    run({ ui }) {
      const shows = !ui.showsLeft && !ui.showsRight;
      ui.showsLeft = shows;
      // An inspector that was never opened has nothing to come back to.
      if (!shows || ui.inspector !== 'unused') ui.showsRight = shows;
    },
  },
  dismiss: {
    title: 'Dismiss the messages',
    keys: ['Esc'],
    enabled: ({ notices, panes }) => notices.all.length > 0 || Boolean(panes.active?.drawing.filterErrors.length),
    run({ notices, panes }) {
      notices.dismissAll();
      panes.active?.drawing.dismissFilterErrors();
    },
  },
  palette: { title: 'Command palette', keys: ['Ctrl+K'], anywhere: true, run: ({ ui }) => (ui.dialog = 'palette') },
  shortcuts: { title: 'Keyboard shortcuts', keys: ['?'], run: ({ ui }) => (ui.dialog = 'shortcuts') },
  help: { title: 'How to make a dump', run: ({ ui }) => (ui.dialog = 'help') },
} satisfies Record<string, Action>;

export function openPanelAction(name: string, keys?: readonly string[]): Action {
  return {
    title: `Open the ${name} panel`,
    keys,
    run({ ui }) {
      ui.tool = name;
      ui.focus('tool');
    },
  };
}
