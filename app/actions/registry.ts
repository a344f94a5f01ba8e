import type { Action } from './action.ts';
import { COMPARE_ACTIONS } from './compare.ts';
import { EXTRACT_ACTIONS } from './extract.ts';
import { FILE_ACTIONS } from './files.ts';
import { FILTER_ACTIONS } from './filters.ts';
import { LOOP_AND_MEMORY_ACTIONS } from './loops-and-memory.ts';
import { FOLD_ACTIONS } from './fold.ts';
import { MARK_ACTIONS } from './marks.ts';
import { NAVIGATION_ACTIONS } from './navigation.ts';
import { OVERVIEW_ACTIONS } from './overview.ts';
import { PROFILE_ACTIONS } from './profile.ts';
import { SEARCH_ACTIONS } from './search.ts';
import { VIEW_ACTIONS } from './view.ts';
import { WALK_ACTIONS } from './walk-edges.ts';
import { WINDOW_ACTIONS } from './window.ts';

/** Every action, as the palette and the sheet of shortcuts list them. */
export const ACTION_GROUPS: Readonly<Record<string, readonly Action[]>> = {
  Phases: Object.values(NAVIGATION_ACTIONS),
  Compare: Object.values(COMPARE_ACTIONS),
  Overview: Object.values(OVERVIEW_ACTIONS),
  View: Object.values(VIEW_ACTIONS),
  Fold: Object.values(FOLD_ACTIONS),
  Search: Object.values(SEARCH_ACTIONS),
  Extract: [...Object.values(EXTRACT_ACTIONS), ...Object.values(LOOP_AND_MEMORY_ACTIONS)],
  Nodes: [...Object.values(WALK_ACTIONS), ...Object.values(MARK_ACTIONS)],
  Profile: Object.values(PROFILE_ACTIONS),
  Files: Object.values(FILE_ACTIONS),
  Window: Object.values(WINDOW_ACTIONS),
  Filters: FILTER_ACTIONS,
};
