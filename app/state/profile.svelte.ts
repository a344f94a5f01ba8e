import type { FileListing } from '../../src/analysis/open-files.ts';
import type { PhaseTimes } from '../../src/analysis/profile/event-rows.ts';
import type { NodeProfile } from '../../src/analysis/profile/on-graph.ts';
import type { ProfileOverview } from '../../src/analysis/profile/overview.ts';
import { type CompilationKey, newTabState } from '../../src/workspace/tab-state.ts';
import { openTab } from '../../src/workspace/workspace.ts';
import { AsyncValue, whenChanged } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { InspectorState } from './inspection.svelte.ts';
import type { Notices } from './notices.svelte.ts';
import type { Panes } from './pane/panes.svelte.ts';
import type { Reader } from './reader-connection.ts';
import type { Settings } from './settings.svelte.ts';
import type { Ui } from './ui.svelte.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

interface Dependencies {
  readonly notices: Notices;
  readonly settings: Settings;
  readonly ui: Ui;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
  readonly panes: Panes;
  readonly inspection: InspectorState;
}

export const PROFILE_VIEWS = ['Flame graph', 'Hot', 'Sites', 'Events'] as const;

/** Where the tabs came from when a dump was opened. */
export type TabsOrigin = 'link' | 'earlier work' | 'default';

/** The open recording, and what it says about the graph on view. */
export class ProfileState {
  readonly recording: FileListing['recording'];
  readonly overview: AsyncValue<ProfileOverview | null, number>;
  /** About the selected node. */
  readonly node: AsyncValue<NodeProfile | null>;
  /** Of the compilation on view. */
  readonly times: PhaseTimes | undefined;
  view = $state<(typeof PROFILE_VIEWS)[number]>('Flame graph');
  /** The frame of the flame graph that fills its width. */
  zoomedFrame = $state(0);
  /** The type whose events are listed. Without one, they are HotSpot's internal events. */
  eventType = $state<string>();
  readonly #app: Dependencies;
  /** The dumps whose tabs have been restored, and the recording that was open with them. */
  #restored = $state.raw<{ openingId: OpenDumps['openingId']; origin: TabsOrigin; recording?: string }>();

  constructor(app: Dependencies) {
    const { notices, reader, dumps, workspace, panes, inspection } = (this.#app = app);
    this.recording = $derived(dumps.listing.recording);
    const revision = $derived(this.recording?.revision);
    this.overview = new AsyncValue(
      notices,
      () => revision,
      () => reader.profileOverview(),
    );
    this.node = new AsyncValue(
      notices,
      () =>
        this.recording && panes.graphRef && inspection.ref ? ([panes.graphRef, inspection.ref] as const) : undefined,
      (question) => reader.nodeProfile(...question),
    );
    const times = new AsyncValue<{ key: CompilationKey; times: PhaseTimes | null }, { key: CompilationKey }>(
      notices,
      () => (this.recording ? dumps.versionOf(workspace.view?.compilation) : undefined),
      async ({ key }) => ({ key, times: await reader.phaseTimes(key) }),
    );
    this.times = $derived((times.value?.key === workspace.view?.compilation && times.value?.times) || undefined);

    whenChanged(
      () => [dumps.openingId, this.recording?.name, this.recording?.samples],
      () => {
        this.zoomedFrame = 0;
        this.eventType = undefined;
        this.view = this.recording?.samples === 0 ? 'Sites' : 'Flame graph';
      },
    );
    whenChanged(
      () => (this.#restored?.openingId === dumps.openingId ? [dumps.openingId, this.recording?.name] : undefined),
      (question) => void (question && this.#welcome().catch((error: unknown) => notices.fail(error))),
    );
  }

  tabsRestored(origin: TabsOrigin): void {
    this.#restored = { openingId: this.#app.dumps.openingId, origin, recording: this.recording?.name };
  }

  /** Shows the hottest node when a recording arrives, unless it came with a link to another view. */
  async #welcome(): Promise<void> {
    const { ui, workspace } = this.#app;
    if (!this.recording || !this.#restored) return;
    const { origin, recording } = this.#restored;
    ui.tool ??= 'Profile';
    if (origin === 'link' && recording === this.recording.name) return;
    await this.showHottest(() => origin === 'default' && !workspace.touched);
  }

  /** Opens a tab on the hottest node, in place of the open tabs if those are still `unwanted` by then. */
  async showHottest(unwanted: () => boolean = () => false): Promise<void> {
    const { settings, reader, dumps, workspace, panes } = this.#app;
    const { openingId } = dumps;
    const hottest = await reader.hottestNode();
    if (!hottest || dumps.openingId !== openingId) return;
    const { place, nodes, hasBlocks } = hottest;
    const view = { ...newTabState(place, settings.values.template), selection: [...nodes] };
    if (hasBlocks) view.view = 'cfg';
    if (unwanted()) return workspace.load(openTab({ ...workspace.current, tabs: [], panes: [], focus: 0 }, view));
    if (workspace.view?.compilation !== place.compilation) return workspace.commit(openTab(workspace.current, view));
    workspace.go(place, { selection: view.selection });
    panes.active?.revealSelection();
  }
}
