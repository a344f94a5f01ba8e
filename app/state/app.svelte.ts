import { CompilationList } from './compilation-list.svelte.ts';
import { OpenDumps } from './dumps.svelte.ts';
import type { Environment } from './environment.ts';
import { InspectorState } from './inspection.svelte.ts';
import { JavaSources } from './java-sources.svelte.ts';
import { LiveMode } from './live.svelte.ts';
import { ACTION_TOPIC, Notices, SCRIPTS_TOPIC } from './notices.svelte.ts';
import { Overview } from './overview.svelte.ts';
import { Panes } from './pane/panes.svelte.ts';
import { LocalStore } from './persist/local-store.ts';
import { StoredMarks } from './persist/stored-marks.svelte.ts';
import { StoredTabs } from './persist/stored-tabs.svelte.ts';
import { UrlSync } from './persist/url.svelte.ts';
import { PhaseList } from './phase-list.svelte.ts';
import { ProfileState } from './profile.svelte.ts';
import { ReaderConnection, type Reader } from './reader-connection.ts';
import { keepPlaceAcrossReruns } from './reruns.svelte.ts';
import { SearchState } from './search.svelte.ts';
import { Settings } from './settings.svelte.ts';
import { Ui } from './ui.svelte.ts';
import { WorkspaceState } from './workspace.svelte.ts';

/** All the state of one explorer. Actions are given it, and components get it with `getApp`. */
export interface App {
  readonly environment: Environment;
  readonly notices: Notices;
  readonly settings: Settings;
  readonly ui: Ui;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly javaSources: JavaSources;
  readonly workspace: WorkspaceState;
  readonly panes: Panes;
  readonly phaseList: PhaseList;
  readonly inspection: InspectorState;
  readonly search: SearchState;
  readonly overview: Overview;
  readonly profile: ProfileState;
  readonly live: LiveMode;
  readonly url: UrlSync;
  readonly compilationList: CompilationList;
  /** Stops all effects and ends the workers. */
  dispose(): void;
}

/** Each part is given only parts that are made before it. */
function createParts(environment: Environment): Omit<App, 'dispose'> {
  const notices = new Notices();
  const store = new LocalStore(environment.localStorage, (message) => notices.show('warning', message));
  const settings = new Settings(environment, store);
  const ui = new Ui(environment, settings);
  const workspace = new WorkspaceState(settings);
  // What went wrong with one action is no longer of interest once the user has done something else.
  $effect(() => {
    void workspace.current;
    if (workspace.lastChange && !workspace.lastChange.silent) notices.withdraw(ACTION_TOPIC);
  });
  const connection = new ReaderConnection(environment.startWorker, {
    listed: (listing) => dumps.setListing(listing),
    failed: (error) => notices.fail(error),
    waiting: (isWaiting) => (ui.isWaiting = isWaiting),
    restarted() {
      workspace.turnScriptsOff();
      notices.show(
        'error',
        'A filter script ran out of time and had to be stopped, so scripts are turned off.',
        SCRIPTS_TOPIC,
      );
      dumps.reopen();
    },
  });
  $effect(() => () => connection.close());
  const { reader } = connection;
  const dumps = new OpenDumps({ environment, notices, reader });
  const javaSources = new JavaSources(environment, dumps);

  const core = { environment, notices, settings, ui, reader, dumps, javaSources, workspace };
  const panes = new Panes(core);
  const compilationList = new CompilationList(dumps);
  const phaseList = new PhaseList(core);
  const inspection = new InspectorState({ ...core, panes });
  $effect(() => {
    if (ui.inspector === 'unused' && (inspection.ref || panes.active?.picked)) ui.inspector = 'open';
  });
  const search = new SearchState({ ...core, panes });
  const overview = new Overview(core);
  const profile = new ProfileState({ ...core, panes, inspection });

  const url = new UrlSync({ ...core, phaseList });
  // Opening a dump empties the workspace, so the tabs must be restored before the marks are.
  new StoredTabs({
    ...core,
    store,
    url,
    onRestored: (origin) => profile.tabsRestored(origin),
    addSavedMarks: (saved) => marks.addSaved(saved),
  }).start();
  const marks = new StoredMarks({ ...core, store });
  keepPlaceAcrossReruns({ ...core, panes });
  const live = new LiveMode(core);
  return { ...core, panes, phaseList, inspection, search, overview, profile, live, url, compilationList };
}

export function createApp(environment: Environment): App {
  let parts!: Omit<App, 'dispose'>;
  const dispose = $effect.root(() => {
    parts = createParts(environment);
  });
  return { ...parts, dispose };
}
