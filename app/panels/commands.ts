import type { Action } from '../actions/action.ts';
import { ACTION_GROUPS } from '../actions/registry.ts';
import { openPanelAction } from '../actions/window.ts';
import { TOOL_PANELS } from './tools/registry.ts';

/** What the keys, the palette and the sheet of shortcuts offer: every action, and one to open each tool panel. */
export const COMMAND_GROUPS: Readonly<Record<string, readonly Action[]>> = {
  ...ACTION_GROUPS,
  Window: [...ACTION_GROUPS.Window, ...TOOL_PANELS.map(({ name, keys }) => openPanelAction(name, keys))],
};

export const COMMANDS: readonly Action[] = Object.values(COMMAND_GROUPS).flat();
