import { messageOf } from '../../../src/model/errors.ts';
import type { Scene } from '../../../src/render/scene/scene.ts';
import type { NodeRef, TabState } from '../../../src/workspace/tab-state.ts';
import type { DrawResult } from '../../protocol/reader.ts';
import { whenChanged } from '../async.svelte.ts';
import type { OpenDumps } from '../dumps.svelte.ts';
import type { Environment } from '../environment.ts';
import type { Notices } from '../notices.svelte.ts';
import { Interrupted } from '../reader-connection.ts';
import type { Reader } from '../reader-connection.ts';
import type { Settings } from '../settings.svelte.ts';
import type { WorkspaceState } from '../workspace.svelte.ts';
import { DrawQueue } from './draw-queue.ts';
import { drawRequestOf } from './draw-request.ts';

export interface PaneDependencies {
  readonly environment: Environment;
  readonly notices: Notices;
  readonly settings: Settings;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
}

interface DrawnTab {
  readonly tab: number;
  view(): TabState | undefined;
  /** The nodes whose ids in the picture are needed, though they do not change it. */
  tracked(): readonly NodeRef[];
  /** Is called with each new picture. It must call `replace`, which puts the new one in the place of the old. */
  onPicture(replace: () => DrawResult): void;
}

/** Keeps a tab's picture up to date with its view, while the tab is in a pane. */
export class PaneDrawing {
  result = $state.raw<DrawResult>();
  /** The scenes as they were laid out, before the user moved any box. */
  scenes = $state.raw<readonly Scene[]>([]);
  error = $state<string>();
  /** Raising this asks for a layout that owes nothing to the last one. */
  relayouts = $state(0);
  /** Whether the picture of the current view is still to come. */
  readonly busy: boolean;
  /** The errors of filters that the user has not dismissed. */
  readonly filterErrors: DrawResult['errors'];
  /** The errors that were dismissed, as JSON. */
  #dismissed = $state<string>();
  /** The request that was answered last, as JSON. */
  #answered = $state<string>();

  constructor({ environment, settings, reader, dumps, workspace }: PaneDependencies, drawn: DrawnTab) {
    const { tab } = drawn;
    const isShown = $derived(workspace.current.panes.includes(tab));
    const request = $derived.by(() => {
      const view = drawn.view();
      const { scripts } = settings.values;
      return view && drawRequestOf(view, { dumps, scripts, marks: workspace.current.marks, relayouts: this.relayouts });
    });
    this.busy = $derived(request !== undefined && JSON.stringify(request) !== this.#answered);

    this.filterErrors = $derived(
      this.result && JSON.stringify(this.result.errors) !== this.#dismissed ? this.result.errors : [],
    );

    const queue = new DrawQueue(tab, reader, environment.startWorker, {
      drawn: (result, scenes, job) =>
        drawn.onPicture(() => {
          this.result = result;
          this.scenes = scenes;
          if (result.errors.length === 0) this.#dismissed = undefined;
          this.error = undefined;
          this.#answered = JSON.stringify(job.request);
          return result;
        }),
      failed: (error, job) => {
        if (error instanceof Interrupted) return;
        this.#clear();
        this.error = messageOf(error);
        this.#answered = JSON.stringify(job.request);
      },
    });
    whenChanged(
      () => (isShown ? request : undefined),
      (wanted) => (wanted ? queue.add({ request: wanted, tracked: drawn.tracked() }) : queue.stop()),
    );
    $effect(() => {
      if (!request) this.#clear();
    });
    $effect(() => () => {
      queue.stop();
      void reader.forget(tab);
    });
  }

  dismissFilterErrors(): void {
    this.#dismissed = JSON.stringify(this.result?.errors);
  }

  #clear(): void {
    this.result = undefined;
    this.scenes = [];
    this.error = undefined;
    this.#answered = undefined;
  }
}
