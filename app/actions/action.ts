import type { App } from '../state/app.svelte.ts';
import { ACTION_TOPIC } from '../state/notices.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';

/** Something that the user can do, from a key, the palette or a button. */
export interface Action {
  readonly title: string;
  /** Such as `Ctrl+X`, where Ctrl is also ⌘. */
  readonly keys?: readonly string[];
  /** Whether its Ctrl keys work in a text field too. */
  readonly anywhere?: boolean;
  enabled?(app: App): boolean;
  run(app: App): unknown;
}

/** Runs an action if it is enabled, and shows a failure as a notice. */
export async function perform(app: App, action: Pick<Action, 'enabled' | 'run'>): Promise<void> {
  try {
    if (action.enabled?.(app) === false) return;
    app.notices.withdraw(ACTION_TOPIC);
    await action.run(app);
  } catch (error) {
    app.notices.fail(error, ACTION_TOPIC);
  }
}

/** An action on the active pane, which is enabled when that pane has a picture and `needs` holds. */
export function onPane(
  title: string,
  keys: readonly string[],
  run: (pane: Pane, app: App) => unknown,
  needs: (pane: Pane, app: App) => boolean = () => true,
): Action {
  return {
    title,
    keys,
    enabled: (app) => app.panes.active?.drawn !== undefined && needs(app.panes.active, app),
    run: (app) => app.panes.active && run(app.panes.active, app),
  };
}

export function hasSelection({ selected }: Pane): boolean {
  return selected.length > 0;
}

/** An action's title with its first key, for a tooltip. */
export function hintOf({ title, keys }: Action): string {
  return keys?.length ? `${title} (${keys[0]})` : title;
}
