import { whenChanged } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

interface Dependencies {
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
}

/** Follows the newest phase while a JVM sends graphs or a file grows. */
export class LiveMode {
  /** The user's choice, or undefined if they have made none. */
  #chosen = $state<boolean>();
  readonly #dumps: OpenDumps;

  constructor({ dumps, workspace }: Dependencies) {
    this.#dumps = dumps;
    whenChanged(
      () => (this.isFollowing && workspace.tab ? dumps.listing.newest : null),
      (newest) => newest && workspace.go(newest, {}, { silent: true }),
    );
    // When the user goes to another phase, following stops, or the next phase to arrive would take them away.
    whenChanged(
      () => workspace.view && [workspace.view.compilation, workspace.view.phase],
      () => {
        if (workspace.lastChange && !workspace.lastChange.silent && this.isFollowing) this.isFollowing = false;
      },
    );
  }

  /** By default only what a JVM sends is followed, because a user with a file open wants to keep their place in it. */
  get isFollowing(): boolean {
    const { openedNames, served, isLive } = this.#dumps;
    const onlyConnections = openedNames === undefined && served?.files.every(({ live }) => live);
    return isLive && (this.#chosen ?? Boolean(onlyConnections));
  }

  set isFollowing(on: boolean) {
    this.#chosen = on;
  }
}
