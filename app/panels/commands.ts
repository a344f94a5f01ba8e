import type { Action } from '../actions/action.ts';
import { ACTION_GROUPS } from '../actions/registry.ts';
import { openPanelAction } from '../actions/window.ts';
import { offeredPanels, TOOL_PANELS } from './tools/registry.ts';

const PANEL_ACTIONS = TOOL_PANELS.map((panel): Action => ({
  ...openPanelAction(panel.name, panel.keys),
  enabled: (app) => offeredPanels(app).includes(panel),
}));

/** What the keys, the palette and the sheet of shortcuts offer: every action, and one to open each tool panel. */
export const COMMAND_GROUPS: Readonly<Record<string, readonly Action[]>> = {
  ...ACTION_GROUPS,
  Window: [...ACTION_GROUPS.Window, ...PANEL_ACTIONS],
};

export const COMMANDS: readonly Action[] = Object.values(COMMAND_GROUPS).flat();
