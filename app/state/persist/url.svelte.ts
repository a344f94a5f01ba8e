import { oneLine } from '../../../src/model/text.ts';
import { SCRIPT_PREFIX, type FilterSwitch, type TabState } from '../../../src/workspace/tab-state.ts';
import { openTab, showTab, withView } from '../../../src/workspace/workspace.ts';
import { viewIdentityOf, keyInSameRun } from '../view-identity.ts';
import { whenChanged } from '../async.svelte.ts';
import type { OpenDumps } from '../dumps.svelte.ts';
import type { Environment } from '../environment.ts';
import type { Notices } from '../notices.svelte.ts';
import type { PhaseList } from '../phase-list.svelte.ts';
import type { Reader } from '../reader-connection.ts';
import type { Settings } from '../settings.svelte.ts';
import type { WorkspaceState } from '../workspace.svelte.ts';
import { builtInsOn, fromFragment, toFragment, type ViewLink } from './link.ts';
import { resolveLink } from './resolve-link.ts';

/** Browsers refuse a page that changes its URL much more often, and a held key should be one step of Back. */
const SETTLE_MS = 120;
/** The gesture of a change that came from the URL, which has its entry in the history already. */
const FROM_URL = 'url';
/** The topic of the notices about a link. */
const LINK = 'link';

interface Dependencies {
  readonly environment: Environment;
  readonly notices: Notices;
  readonly settings: Settings;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
  readonly phaseList: PhaseList;
}

/** A link has only the built-in filters that are on. The scripts keep their switches and their places in the order. */
function withLinkedFilters(own: FilterSwitch[], linked: FilterSwitch[]): FilterSwitch[] {
  if (builtInsOn(own).join() === builtInsOn(linked).join()) return own;
  return own.reduce((all, one, at) => (one.id.startsWith(SCRIPT_PREFIX) ? all.toSpliced(at, 0, one) : all), linked);
}

/** Keeps the page's URL in step with the open files and the active tab's view. */
export class UrlSync {
  readonly #app: Dependencies;
  /** The link in the URL while its view is not shown. The URL then stays as it is until the user does something. */
  #pending?: ViewLink;
  /** The last link that was opened. It still says which dump its view is of while the index has not got that far. */
  #opened?: ViewLink;
  /** Whether the next URL gets an entry of its own in the history. */
  #isStep = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(app: Dependencies) {
    this.#app = app;
    const { environment, dumps } = app;
    const { location, builtInDump } = environment;
    const builtInView = this.#read(builtInDump.fragment)?.view;
    this.#pending = this.#read(location.fragment()) ?? (builtInView && { view: builtInView });
    void this.#openFilesOf(this.#pending ?? {}, true);
    location.onNavigate((state) => void this.#navigate(state));
    this.#writeAfterChanges();

    // When the command is restarted on other files, the view on the old ones is looked for in them.
    let wasServed = false;
    whenChanged(
      () => dumps.openingId,
      () => {
        const isServed = dumps.inputs.length > 0 && 'url' in dumps.inputs[0];
        if (wasServed && isServed) this.#pending = this.#read(location.fragment());
        wasServed = isServed;
      },
    );
  }

  /** The link to the active tab's view. */
  href(): string {
    this.#write();
    return this.#app.environment.location.href();
  }

  /** The view that the URL asks for in the files that have just been opened. It is null if the URL asks for no tab. */
  async takeLinkedView(): Promise<TabState | null | undefined> {
    const { notices, dumps } = this.#app;
    const link = this.#pending;
    const isOwnRun = link?.view && link.of && keyInSameRun(dumps.listing, link.view.compilation, link.of);
    if (!link || !(isOwnRun || link.dump === dumps.linkedFiles.dump)) {
      if (dumps.linkedFiles.dump !== undefined) this.#pending = undefined;
      return undefined;
    }
    notices.withdraw(LINK);
    const view = link.view ? await this.#resolve(link.view, link) : null;
    if (view !== undefined && this.#pending === link) this.#pending = undefined;
    return view;
  }

  #read(fragment: string): ViewLink | undefined {
    const link = fromFragment(fragment, this.#app.settings.values.template);
    if (typeof link !== 'string') return link;
    this.#app.notices.show('warning', link);
    return undefined;
  }

  async #resolve(view: TabState, link: ViewLink): Promise<TabState | undefined> {
    const { notices } = this.#app;
    const resolved = await resolveLink(this.#app, view, link);
    this.#opened = resolved && { ...link, view: resolved.view };
    if (!resolved) {
      notices.show(
        'warning',
        'The view in the link is of another dump, whose method is not in this one, so it is not restored.',
        LINK,
      );
    } else if (resolved.isOtherRun) {
      notices.show('done', 'The view in the link is of another run. This is the same method in the run that is open.');
    }
    return resolved?.view;
  }

  async #openFilesOf(link: ViewLink, isStart: boolean): Promise<void> {
    const { notices, dumps } = this.#app;
    if (await dumps.openLinked(link)) return;
    if (isStart) await dumps.openLinked({});
    notices.show('warning', oneLine(`This link is to a view of ${link.dump}. Open that to see it.`), LINK);
  }

  /** Whether the files that were opened in the page are those of a link. */
  #hasFilesOf({ dump, files }: ViewLink): boolean {
    const open = this.#app.dumps.linkedFiles;
    return dump === open.dump && (!files || files.join() === open.files?.join());
  }

  #currentLink(): ViewLink {
    const { dumps, workspace, phaseList } = this.#app;
    const { view } = workspace;
    const own = view && dumps.compilation(view.compilation);
    const other = dumps.compilation(view?.comparison?.compilation ?? '');
    const opened = view && view.compilation === this.#opened?.view?.compilation ? this.#opened : undefined;
    const hasSameOther = view?.comparison?.compilation === opened?.view?.comparison?.compilation;
    return {
      ...dumps.linkedFiles,
      view,
      of: view && own ? viewIdentityOf(dumps.listing, own, phaseList.items.at(view.phase - 1)?.name) : opened?.of,
      otherOf: other ? viewIdentityOf(dumps.listing, other) : hasSameOther ? opened?.otherOf : undefined,
    };
  }

  #write(): void {
    const { location } = this.#app.environment;
    const { tab } = this.#app.workspace;
    const fragment = toFragment(this.#currentLink());
    const before = fromFragment(location.fragment(), '');
    const isStep = typeof before === 'object' && (this.#isStep || !this.#hasFilesOf(before));
    if (fragment !== location.fragment()) location[isStep ? 'push' : 'replace'](fragment, { tab: tab?.id });
    this.#isStep = false;
  }

  #writeAfterChanges(): void {
    const { workspace } = this.#app;
    let gesture: string | undefined;
    $effect(() => {
      void workspace.current;
      const { lastChange } = workspace;
      const isByUser = lastChange !== null && lastChange.gesture !== FROM_URL;
      this.#isStep = isByUser && (this.#isStep || (!lastChange.silent && (lastChange.gesture ?? '') !== gesture));
      gesture = lastChange?.gesture;
    });
    $effect(() => {
      void [workspace.current, this.#currentLink()];
      this.#timer = setTimeout(() => {
        if (workspace.touched || (workspace.tab && !this.#pending)) this.#write();
      }, SETTLE_MS);
      return () => clearTimeout(this.#timer);
    });
  }

  /** Shows what the URL holds after Back, Forward, or a link pasted into the address bar. */
  async #navigate(state: unknown): Promise<void> {
    const { environment, workspace } = this.#app;
    clearTimeout(this.#timer);
    const link = this.#read(environment.location.fragment());
    if (!link) return;
    if (!this.#hasFilesOf(link)) {
      this.#pending = link;
      return this.#openFilesOf(link, false);
    }
    const linked = link.view && (await this.#resolve(link.view, link));
    if (!linked) return this.#write();
    const { current } = workspace;
    const tab = current.tabs.find(({ id }) => id === (state as { tab?: number } | null)?.tab) ?? workspace.tab;
    if (!tab) return workspace.commit(openTab(current, linked), { gesture: FROM_URL });
    const isSameDrawing =
      tab.view.view === linked.view && tab.view.raw === linked.raw && tab.view.compilation === linked.compilation;
    const view = {
      ...linked,
      filters: withLinkedFilters(tab.view.filters, linked.filters),
      moves: isSameDrawing ? tab.view.moves : [],
    };
    workspace.commit(showTab(withView(current, tab.id, view), tab.id), { gesture: FROM_URL });
  }
}
