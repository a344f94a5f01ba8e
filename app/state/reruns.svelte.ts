import { untrack } from 'svelte';
import type { CompilationSummary } from '../../src/analysis/open-files.ts';
import { fileIndexOf, NOTHING_CHOSEN, samePhase, type PhaseRef, type TabState } from '../../src/workspace/tab-state.ts';
import { viewIdentityOf, movedView, positionOfTitle, sameMethodIn, type ViewIdentity } from './view-identity.ts';
import { whenChanged } from './async.svelte.ts';
import { shortTitle } from './compilation-titles.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { Notices } from './notices.svelte.ts';
import type { Panes } from './pane/panes.svelte.ts';
import type { Reader } from './reader-connection.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

interface Dependencies {
  readonly notices: Notices;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
  readonly panes: Panes;
}

/** A tab's view, with what is needed to find its place in another run. */
interface Bookmark {
  readonly view: TabState;
  readonly compilation: CompilationSummary;
  readonly identity: ViewIdentity;
  /** The position that the phase had in the earlier run. */
  readonly wanted: number;
  /** The phase that the tab shows while the new run has no compilation of the method. */
  readonly standIn?: PhaseRef;
}

/**
 * When a new run overwrites a file, moves each tab to the same method and phase in the new run. While the run lacks the
 * method, the tab shows a fresh view, since its node ids would name unrelated nodes.
 */
export function keepPlaceAcrossReruns({ notices, reader, dumps, workspace, panes }: Dependencies): void {
  const bookmarks = new Map<number, Bookmark>();

  /** Whether the tab's bookmark is of an earlier run, and the user has not gone on from it. */
  function isOutdated(tab: number): boolean {
    const bookmark = bookmarks.get(tab);
    const view = workspace.current.tabs.find(({ id }) => id === tab)?.view;
    if (!bookmark || !view) return false;
    if (bookmark.standIn) return samePhase(view, bookmark.standIn) && view.selection.length === 0;
    return (
      samePhase(view, bookmark.view) && dumps.compilation(view.compilation)?.revision !== bookmark.compilation.revision
    );
  }

  function showFreshView(tab: number, bookmark: Bookmark): void {
    const first = dumps.listing.compilations.find(({ phaseCount }) => phaseCount > 0);
    if (!first || bookmark.standIn || dumps.listing.progress !== null) return;
    const standIn = { compilation: first.key, phase: first.firstPhase };
    bookmarks.set(tab, { ...bookmark, standIn });
    workspace.amendView(tab, (view) =>
      view.compilation === bookmark.view.compilation
        ? { ...view, ...standIn, ...NOTHING_CHOSEN, comparison: null }
        : view,
    );
    const message = `The dump was replaced by one without ${shortTitle(bookmark.compilation)}, so its tab shows a fresh view.`;
    notices.show('warning', message, bookmark.identity.method);
  }

  async function findAgain(tab: number, bookmark: Bookmark): Promise<void> {
    const { compilation: old, view: was, identity, wanted, standIn } = bookmark;
    const newer = dumps.listing.compilations.filter(({ key, revision }) =>
      fileIndexOf(key) === fileIndexOf(old.key) ? revision !== old.revision : revision > old.revision,
    );
    const compilation = sameMethodIn(newer, old.key, identity);
    if (!compilation) return showFreshView(tab, bookmark);
    const phases = await reader.phases(compilation.key).catch(() => undefined);
    if (!phases || bookmarks.get(tab) !== bookmark || !isOutdated(tab)) return;
    const position = positionOfTitle(phases, wanted, identity);
    const now = { compilation: compilation.key, phase: position ?? wanted };
    workspace.amendView(tab, (view) => movedView(standIn && samePhase(view, standIn) ? was : view, was, now));
    // Several phases can have one title, so the nearest is known only once the run has as many phases.
    const isSettled = phases.length >= wanted && (position !== undefined || identity.title === '');
    bookmarks.set(tab, {
      identity,
      wanted,
      view: movedView(was, was, now),
      compilation: isSettled ? compilation : old,
    });
    notices.withdraw(identity.method);
  }

  function updateBookmark(tab: number, view: TabState, title: string | undefined): void {
    const compilation = dumps.compilation(view.compilation);
    const old = bookmarks.get(tab);
    if (!compilation || isOutdated(tab)) return;
    const identity = viewIdentityOf(dumps.listing, compilation, title);
    const keepsTitle = title === undefined && old !== undefined && samePhase(old.view, view);
    bookmarks.set(tab, {
      view,
      compilation,
      wanted: view.phase,
      identity: keepsTitle ? { ...identity, title: old.identity.title } : identity,
    });
  }

  whenChanged(
    () => dumps.openingId,
    () => bookmarks.clear(),
  );
  $effect(() => {
    void dumps.listing;
    for (const { id, view } of workspace.current.tabs) {
      const { drawn, drawing } = panes.of(id) ?? {};
      const title = drawn && !drawing?.busy ? drawn.title : undefined;
      untrack(() => updateBookmark(id, view, title));
    }
  });
  $effect(() => {
    void dumps.listing;
    untrack(() => bookmarks.forEach((bookmark, tab) => isOutdated(tab) && void findAgain(tab, bookmark)));
  });
}
