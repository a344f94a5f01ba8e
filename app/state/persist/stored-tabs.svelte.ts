import * as v from 'valibot';
import { messageOf } from '../../../src/model/errors.ts';
import {
  keyInFile,
  newTabState,
  fileIndexOf,
  type NodeMark,
  type PhaseRef,
  type TabState,
} from '../../../src/workspace/tab-state.ts';
import {
  WorkspaceSchema,
  EMPTY_WORKSPACE,
  openTab,
  remapWorkspace,
  showTab,
  withView,
  type Workspace,
} from '../../../src/workspace/workspace.ts';
import { until, whenChanged } from '../async.svelte.ts';
import type { OpenDumps } from '../dumps.svelte.ts';
import type { Environment } from '../environment.ts';
import type { Notices } from '../notices.svelte.ts';
import type { TabsOrigin } from '../profile.svelte.ts';
import type { Reader } from '../reader-connection.ts';
import type { Settings } from '../settings.svelte.ts';
import type { WorkspaceState } from '../workspace.svelte.ts';
import { toFragment } from './link.ts';
import type { LocalStore } from './local-store.ts';
import type { UrlSync } from './url.svelte.ts';

const PREFIX = 'idealscope.tabs.';
/** Tabs are stored for this many dumps. Colours and notes are stored for all. */
const MOST_STORED = 100;
const SETTLE_MS = 100;
/** After Parsing. The phase before it is full of the parser's dead nodes. */
const SAMPLE_PHASE = 2;

/** `files` has the fingerprint of each open file. `desk` is the workspace without its marks, which are stored by file. */
const StoredTabsSchema = v.object({ usedAt: v.number(), files: v.array(v.string()), desk: WorkspaceSchema });

/** Shows the tab that has the linked view, or opens a new tab for it. */
function withLink(current: Workspace, view: TabState | undefined): Workspace {
  if (!view) return current;
  const showing = current.tabs.filter((tab) => toFragment(tab) === toFragment({ view }));
  const tab = showing.find(({ id }) => id === current.panes[current.focus]) ?? showing.at(0);
  return tab ? showTab(current, tab.id) : openTab(current, view);
}

/** Adds restored tabs after those that the user has opened meanwhile. */
function withTabsBehind(own: Workspace, restored: Workspace): Workspace {
  const lastId = Math.max(0, ...own.tabs.map(({ id }) => id));
  const behind = restored.tabs.map(({ view }, i) => ({ id: lastId + 1 + i, view }));
  const panes = own.panes.length > 0 ? own.panes : behind.slice(0, 1).map(({ id }) => id);
  return { ...own, tabs: [...own.tabs, ...behind], panes };
}

interface Dependencies {
  readonly environment: Environment;
  readonly notices: Notices;
  readonly settings: Settings;
  readonly store: LocalStore;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
  readonly url: UrlSync;
  /** Is called once the files are indexed and their tabs are on view. */
  readonly onRestored: (origin: TabsOrigin) => void;
  readonly addSavedMarks: (marks: readonly NodeMark[]) => void;
}

/** Restores the tabs when a dump is opened, and writes them to the browser's storage under its first file. */
export class StoredTabs {
  readonly #app: Dependencies;
  /** The `openingId` of the dumps whose tabs are on view. */
  #restored?: OpenDumps['openingId'];

  constructor(app: Dependencies) {
    this.#app = app;
  }

  #read(): Workspace | undefined {
    const { dumps, store } = this.#app;
    const { fingerprints } = dumps.listing;
    const stored = store.read(PREFIX + fingerprints[0], StoredTabsSchema, 'tabs of this dump');
    const here = <Place extends PhaseRef>(place: Place): Place | undefined => {
      const was = fileIndexOf(place.compilation);
      const file = stored?.files[was] ?? '';
      const index = fingerprints[was] === file ? was : fingerprints.indexOf(file);
      return index < 0 ? undefined : { ...place, compilation: keyInFile(place.compilation, index) };
    };
    if (!stored) return undefined;
    // A comparison with a run that is not open is kept, so that the tab can ask for it.
    return stored.desk.tabs.reduce(
      (current, { id, view: { comparison } }) =>
        fileIndexOf(comparison?.compilation ?? '') >= fingerprints.length
          ? withView(current, id, { comparison })
          : current,
      remapWorkspace(stored.desk, here, here),
    );
  }

  #firstView(): TabState | undefined {
    const { settings, dumps } = this.#app;
    const drawable = dumps.listing.compilations.filter(({ phaseCount }) => phaseCount > 0);
    const first = drawable.find(({ onlyTrees }) => !onlyTrees) ?? drawable.at(0);
    return (
      first &&
      newTabState(
        { compilation: first.key, phase: dumps.isSample ? SAMPLE_PHASE : first.firstPhase },
        settings.values.template,
      )
    );
  }

  /** Stored tabs take precedence over those saved in the files, which are known only once the files are indexed. */
  async #restore(): Promise<void> {
    const { notices, settings, reader, dumps, workspace, url } = this.#app;
    const { openingId } = dumps;
    const link = await url.takeLinkedView();
    if (dumps.openingId !== openingId) return;
    const load = (restored: Workspace): void => {
      const needsFirstView = restored.tabs.length === 0 && link === undefined;
      const { marks } = workspace.current;
      if (workspace.touched) workspace.amend((own) => withTabsBehind(own, restored));
      else workspace.load(withLink({ ...restored, marks }, needsFirstView ? this.#firstView() : (link ?? undefined)));
      this.#restored = openingId;
    };
    const stored = this.#read();
    if (stored || dumps.listing.progress !== null) load(stored ?? EMPTY_WORKSPACE);
    await until(() => dumps.listing.progress === null);
    const { workspace: saved, warnings } = await reader
      .savedWorkspace(settings.values.template)
      .catch((error: unknown) => ({ workspace: EMPTY_WORKSPACE, warnings: [messageOf(error)] }));
    if (dumps.openingId !== openingId) return;
    for (const warning of warnings) notices.show('warning', warning);
    this.#app.addSavedMarks(saved.marks);
    if (!stored && (this.#restored !== openingId || saved.tabs.length > 0)) load(saved);
    this.#app.onRestored(link !== undefined ? 'link' : stored || saved.tabs.length > 0 ? 'earlier work' : 'default');
  }

  #write(): void {
    const { dumps, workspace, store } = this.#app;
    const files = dumps.listing.fingerprints;
    if (this.#restored !== dumps.openingId || !workspace.touched || files.length === 0) return;
    store.write(PREFIX + files[0], { usedAt: Date.now(), files, desk: { ...workspace.current, marks: [] } });
  }

  start(): void {
    const { environment, dumps, workspace, store } = this.#app;
    store.prune(PREFIX, MOST_STORED);
    whenChanged(
      () => dumps.openingId,
      async (openingId) => {
        this.#restored = undefined;
        workspace.load(EMPTY_WORKSPACE);
        await until(() => this.#firstView() !== undefined);
        if (dumps.openingId === openingId) await this.#restore();
      },
    );
    let isDue = false;
    const flush = (): void => {
      if (isDue) this.#write();
      isDue = false;
    };
    $effect(() => {
      void [workspace.current, dumps.listing.fingerprints.join()];
      if (!isDue) setTimeout(flush, SETTLE_MS);
      isDue = true;
    });
    environment.onPageHide(flush);
  }
}
