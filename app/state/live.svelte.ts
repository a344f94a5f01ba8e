import { whenChanged } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { Ui } from './ui.svelte.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

interface Dependencies {
  readonly ui: Ui;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
}

/** Follows the newest phase while a JVM sends graphs or a file grows. It waits while a dialog is open. */
export class LiveMode {
  /** The user's choice, or undefined if they have made none. */
  #chosen = $state<boolean>();
  readonly #dumps: OpenDumps;

  constructor({ ui, dumps, workspace }: Dependencies) {
    this.#dumps = dumps;
    whenChanged(
      () => (this.isFollowing && workspace.tab && !ui.hasDialog ? dumps.listing.newest : null),
      (newest) => newest && workspace.go(newest, {}, { silent: true }),
    );
    // When the user goes to another phase or selects a node, the next phase to arrive must not take them away.
    whenChanged(
      () => workspace.view && [workspace.view.compilation, workspace.view.phase, workspace.view.selection],
      () => {
        if (workspace.lastChange && !workspace.lastChange.silent) this.pause();
      },
    );
  }

  /** Stops following until the user turns it on again. */
  pause(): void {
    if (this.isFollowing) this.isFollowing = false;
  }

  /** By default only what a JVM sends is followed, because a user with a file open wants to keep their place in it. */
  get isFollowing(): boolean {
    const { linkedFiles, served, isLive } = this.#dumps;
    const onlyConnections = linkedFiles.dump === undefined && served?.files.every(({ live }) => live);
    return isLive && (this.#chosen ?? Boolean(onlyConnections));
  }

  set isFollowing(on: boolean) {
    this.#chosen = on;
  }
}
