import { closeTab, openTab, showTab, toggleSplit } from '../../src/workspace/workspace.ts';
import { focusOn, TOOLS, ui } from '../state/ui.svelte.ts';
import { workspace } from '../state/workspace.svelte.ts';
import type { Action } from './action.ts';

const hasTab = (): boolean => workspace.tab !== undefined;

function stepTab(step: 1 | -1): void {
  const { desk, tab } = workspace;
  const next = desk.tabs.at((desk.tabs.findIndex(({ id }) => id === tab?.id) + step) % desk.tabs.length);
  if (next) workspace.commit(showTab(desk, next.id));
}

export const ARRANGING = {
  undo: { title: 'Undo', keys: ['Ctrl+Z'], enabled: () => workspace.canUndo, run: () => workspace.undo() },
  redo: {
    title: 'Redo',
    keys: ['Ctrl+Y', 'Ctrl+Shift+Z'],
    enabled: () => workspace.canRedo,
    run: () => workspace.redo(),
  },
  newTab: {
    title: 'Open this view in a new tab',
    keys: ['Shift+T'],
    enabled: hasTab,
    run: () => workspace.view && workspace.commit(openTab(workspace.desk, workspace.view)),
  },
  closeTab: {
    title: 'Close the tab',
    keys: ['Shift+W'],
    enabled: hasTab,
    run: () => workspace.tab && workspace.commit(closeTab(workspace.desk, workspace.tab.id)),
  },
  nextTab: { title: 'Next tab or pane', keys: ['.'], enabled: hasTab, run: () => stepTab(1) },
  previousTab: { title: 'Previous tab or pane', keys: [','], enabled: hasTab, run: () => stepTab(-1) },
  split: {
    title: 'Split the view, or join it',
    keys: ['\\'],
    enabled: hasTab,
    run: () => workspace.commit(toggleSplit(workspace.desk)),
  },
  palette: { title: 'Command palette', keys: ['Ctrl+K'], anywhere: true, run: () => (ui.dialog = 'palette') },
  shortcuts: { title: 'Keyboard shortcuts', keys: ['?'], run: () => (ui.dialog = 'shortcuts') },
  help: { title: 'How to make a dump', run: () => (ui.dialog = 'help') },
} satisfies Record<string, Action>;

export const PANELS: readonly Action[] = TOOLS.map((tool) => ({
  title: `Open the ${tool} panel`,
  keys: { Changes: ['Shift+C'], Filters: ['Shift+F'] }[tool as string],
  run() {
    ui.tool = tool;
    focusOn('tool');
  },
}));
