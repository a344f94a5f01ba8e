import { openTab, showTab, withView } from '../../src/workspace/workspace.ts';
import { fromFragment, toFragment, type Link } from './link.ts';
import { notices } from './notices.svelte.ts';
import { keptFiles, type KeptFiles } from './recent-files.ts';
import { settings } from './settings.svelte.ts';
import { sources } from './sources.svelte.ts';
import { SCRIPT_PREFIX, type TabState } from '../../src/workspace/tab-state.ts';
import { workspace } from './workspace.svelte.ts';

/** Keeps the active tab's view and the page's URL in step. */

/** Browsers refuse a page that changes its URL much more often, and a held key should be one step of Back. */
const SETTLE_MS = 120;
/** The gesture of a change that came from the URL, which has its entry in the history already. */
const FROM_URL = 'url';

/** The link that the page was opened with, until its files are open. */
let awaited: Link | undefined;

function readLink(fragment: string): Link | undefined {
  const link = fromFragment(fragment, settings.values.template);
  if (typeof link !== 'string') return link;
  notices.show('warning', link);
  return undefined;
}

/** The view that the page was opened at, if it is one of the files that are open now. It is given once. */
export function takeLinkedView(): TabState | undefined {
  const view = awaited?.dump === sources.openedNames ? awaited?.view : undefined;
  if (view || sources.openedNames !== undefined) awaited = undefined;
  return view;
}

function writeUrl(): void {
  let gesture: string | undefined;
  let isStep = false;
  const write = (): void => {
    const { tab, touched } = workspace;
    if (!touched && (awaited || !tab)) return;
    const fragment = tab ? toFragment({ view: tab.view, dump: sources.openedNames }) : '#';
    if (fragment !== location.hash)
      history[isStep && location.hash ? 'pushState' : 'replaceState']({ tab: tab?.id }, '', fragment);
    isStep = false;
  };
  $effect(() => {
    void workspace.desk;
    const { manner } = workspace;
    isStep =
      manner !== null &&
      manner.gesture !== FROM_URL &&
      (isStep || (!manner.silent && (manner.gesture ?? '') !== gesture));
    gesture = manner?.gesture;
    const timer = setTimeout(write, SETTLE_MS);
    return () => clearTimeout(timer);
  });
}

/** Back, Forward, or a link pasted into the address bar. */
function followUrl({ state }: PopStateEvent): void {
  const link = readLink(location.hash);
  if (!link) return;
  if (link.dump !== sources.openedNames) return location.reload();
  const { desk } = workspace;
  const tab = desk.tabs.find(({ id }) => id === (state as { tab?: number } | null)?.tab) ?? workspace.tab;
  if (!tab) return workspace.commit(openTab(desk, link.view), { gesture: FROM_URL });
  const scripts = tab.view.filters.filter(({ id }) => id.startsWith(SCRIPT_PREFIX));
  const isSameDrawing = tab.view.view === link.view.view && tab.view.raw === link.view.raw;
  const view = {
    ...link.view,
    filters: [...link.view.filters, ...scripts],
    moves: isSameDrawing ? tab.view.moves : [],
  };
  workspace.commit(showTab(withView(desk, tab.id, view), tab.id), { gesture: FROM_URL });
}

/** Call once, where effects can be made. Gives the files that the page's link names, if the browser has kept them. */
export async function startAddress(): Promise<KeptFiles | undefined> {
  awaited = readLink(location.hash || sources.embeddedView);
  writeUrl();
  addEventListener('popstate', followUrl);
  const names = awaited?.dump;
  if (names === undefined) return undefined;
  const files = await keptFiles(names);
  if (!files) notices.show('warning', `This link is to a view of ${names}. Open that to see it.`);
  return files;
}
