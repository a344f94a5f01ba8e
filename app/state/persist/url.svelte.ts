import { SCRIPT_PREFIX, type TabState } from '../../../src/workspace/tab-state.ts';
import { openTab, showTab, withView } from '../../../src/workspace/workspace.ts';
import type { OpenDumps } from '../dumps.svelte.ts';
import type { Environment } from '../environment.ts';
import type { Notices } from '../notices.svelte.ts';
import type { Settings } from '../settings.svelte.ts';
import type { WorkspaceState } from '../workspace.svelte.ts';
import { fromFragment, toFragment, type ViewLink } from './link.ts';
import { readStoredFiles, type StoredFiles } from './stored-files.ts';

/** Browsers refuse a page that changes its URL much more often, and a held key should be one step of Back. */
const SETTLE_MS = 120;
/** The gesture of a change that came from the URL, which has its entry in the history already. */
const FROM_URL = 'url';

interface Dependencies {
  readonly environment: Environment;
  readonly notices: Notices;
  readonly settings: Settings;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
}

/** Keeps the active tab's view and the page's URL in step. */
export class UrlSync {
  readonly #app: Dependencies;
  /** The link that the page was opened with, until its files are open. */
  #pending?: ViewLink;

  constructor(app: Dependencies) {
    this.#app = app;
    const { location, builtInDump } = app.environment;
    this.#pending = this.#readLink(location.fragment() || builtInDump.fragment);
    this.#keepUrlUpToDate();
    location.onNavigate((state) => this.#applyUrl(state));
  }

  #readLink(fragment: string): ViewLink | undefined {
    const { notices, settings } = this.#app;
    const link = fromFragment(fragment, settings.values.template);
    if (typeof link !== 'string') return link;
    notices.show('warning', link);
    return undefined;
  }

  /** The view that the page was opened at, if it is one of the files that are open now. It is given once. */
  takeLinkedView(): TabState | undefined {
    const { dumps } = this.#app;
    const view = this.#pending?.dump === dumps.openedNames ? this.#pending?.view : undefined;
    if (view || dumps.openedNames !== undefined) this.#pending = undefined;
    return view;
  }

  #keepUrlUpToDate(): void {
    const { environment, dumps, workspace } = this.#app;
    let gesture: string | undefined;
    let isStep = false;
    const write = (): void => {
      const { tab, touched } = workspace;
      if (!touched && (this.#pending || !tab)) return;
      const fragment = tab ? toFragment({ view: tab.view, dump: dumps.openedNames }) : '#';
      if (fragment !== environment.location.fragment())
        environment.location[isStep && environment.location.fragment() ? 'push' : 'replace'](fragment, {
          tab: tab?.id,
        });
      isStep = false;
    };
    $effect(() => {
      void workspace.current;
      const { lastChange } = workspace;
      isStep =
        lastChange !== null &&
        lastChange.gesture !== FROM_URL &&
        (isStep || (!lastChange.silent && (lastChange.gesture ?? '') !== gesture));
      gesture = lastChange?.gesture;
      const timer = setTimeout(write, SETTLE_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Shows the view in the URL after Back, Forward, or a link pasted into the address bar. */
  #applyUrl(state: unknown): void {
    const { environment, dumps, workspace } = this.#app;
    const link = this.#readLink(environment.location.fragment());
    if (!link) return;
    if (link.dump !== dumps.openedNames) return environment.location.reload();
    const { current } = workspace;
    const tab = current.tabs.find(({ id }) => id === (state as { tab?: number } | null)?.tab) ?? workspace.tab;
    if (!tab) return workspace.commit(openTab(current, link.view), { gesture: FROM_URL });
    const scripts = tab.view.filters.filter(({ id }) => id.startsWith(SCRIPT_PREFIX));
    const isSameDrawing = tab.view.view === link.view.view && tab.view.raw === link.view.raw;
    const view = {
      ...link.view,
      filters: [...link.view.filters, ...scripts],
      moves: isSameDrawing ? tab.view.moves : [],
    };
    workspace.commit(showTab(withView(current, tab.id, view), tab.id), { gesture: FROM_URL });
  }

  /** Gives the files that the page's link names, if the browser has kept them. */
  async readLinkedFiles(): Promise<StoredFiles | undefined> {
    const { environment, notices } = this.#app;
    const names = this.#pending?.dump;
    if (names === undefined) return undefined;
    const files = await readStoredFiles(environment.database, names);
    if (!files) notices.show('warning', `This link is to a view of ${names}. Open that to see it.`);
    return files;
  }
}
