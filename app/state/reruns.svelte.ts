import { untrack } from 'svelte';
import type { CompilationSummary } from '../../src/analysis/open-files.ts';
import { samePhase, type PhaseRef } from '../../src/workspace/tab-state.ts';
import { EMPTY_WORKSPACE, remapWorkspace, withView } from '../../src/workspace/workspace.ts';
import { whenChanged } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { Panes } from './pane/panes.svelte.ts';
import type { Reader } from './reader-connection.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

interface Dependencies {
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
  readonly panes: Panes;
}

/** A tab's place, with the method and the phase title by which it is found in another run. */
interface Bookmark {
  readonly place: PhaseRef;
  readonly compilation: CompilationSummary;
  readonly title: string;
}

/** When a new run overwrites a file, moves each tab to the same method and phase in the new run. */
export function keepPlaceAcrossReruns({ reader, dumps, workspace, panes }: Dependencies): void {
  const bookmarks = new Map<number, Bookmark>();

  /** Whether the tab's bookmark is of an earlier run, and has not been found in the new one yet. */
  function isOutdated(tab: number): boolean {
    const bookmark = bookmarks.get(tab);
    const view = workspace.current.tabs.find(({ id }) => id === tab)?.view;
    if (!bookmark || !view || !samePhase(view, bookmark.place)) return false;
    return dumps.compilation(view.compilation)?.revision !== bookmark.compilation.revision;
  }

  async function findAgain(tab: number, bookmark: Bookmark): Promise<void> {
    const { compilation: old, place, title } = bookmark;
    const same = dumps.listing.compilations.filter(
      ({ name, osr, revision }) => name === old.name && osr === old.osr && revision > old.revision,
    );
    const compilation = same.find(({ key }) => key === old.key) ?? same.at(0);
    const phases = compilation && (await reader.phases(compilation.key).catch(() => undefined));
    if (!compilation || !phases || bookmarks.get(tab) !== bookmark || !isOutdated(tab)) return;
    const distance = ({ position }: { position: number }): number => Math.abs(position - place.phase);
    const titled = phases.filter(({ name }) => name === title).sort((a, b) => distance(a) - distance(b));
    // Several phases can have one title, so the nearest is known only once the run has as many phases.
    const isFound = titled.length > 0 && (phases.length >= place.phase || phases.at(-1)?.name === title);
    const now = { compilation: compilation.key, phase: isFound ? titled[0].position : place.phase };
    const moved = <Place extends PhaseRef>(one: Place): Place =>
      one.compilation === place.compilation
        ? { ...one, ...(one.phase === place.phase ? now : { compilation: now.compilation }) }
        : one;
    workspace.amend((current) => {
      const alone = { ...EMPTY_WORKSPACE, tabs: current.tabs.filter(({ id }) => id === tab) };
      return withView(current, tab, remapWorkspace(alone, moved, moved).tabs.at(0)?.view ?? {});
    });
    bookmarks.set(tab, { title, place: now, compilation: isFound && phases.length >= place.phase ? compilation : old });
  }

  whenChanged(
    () => dumps.openingId,
    () => bookmarks.clear(),
  );
  $effect(() => {
    for (const { id } of workspace.current.tabs) {
      const { graphRef, title = '' } = panes.of(id)?.drawn ?? {};
      untrack(() => {
        const compilation = graphRef && dumps.compilation(graphRef.compilation);
        if (compilation && !isOutdated(id)) bookmarks.set(id, { place: graphRef, compilation, title });
      });
    }
  });
  $effect(() => {
    void dumps.listing;
    untrack(() => bookmarks.forEach((bookmark, tab) => isOutdated(tab) && void findAgain(tab, bookmark)));
  });
}
