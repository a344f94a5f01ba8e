import { untrack } from 'svelte';
import type { CompilationSummary } from '../../src/analysis/open-files.ts';
import { whenChanged } from './answers.svelte.ts';
import { EMPTY_WORKSPACE, remapWorkspace, withView } from '../../src/workspace/workspace.ts';
import { panes } from './panes.svelte.ts';
import { reader } from './reader.ts';
import { sources } from './sources.svelte.ts';
import { samePhase, type PhaseRef } from '../../src/workspace/tab-state.ts';
import { workspace } from './workspace.svelte.ts';

/** What the explorer does as its files grow, or are overwritten by a new run. */

/** A tab's place, in words that hold for another run too. */
interface Bookmark {
  readonly place: PhaseRef;
  readonly compilation: CompilationSummary;
  readonly title: string;
}

const bookmarks = new Map<number, Bookmark>();

/** Whether the place that the user had is still being looked for in a new run. */
function isAdrift(tab: number): boolean {
  const bookmark = bookmarks.get(tab);
  const view = workspace.desk.tabs.find(({ id }) => id === tab)?.view;
  if (!bookmark || !view || !samePhase(view, bookmark.place)) return false;
  return sources.compilation(view.compilation)?.revision !== bookmark.compilation.revision;
}

async function findAgain(tab: number, bookmark: Bookmark): Promise<void> {
  const { compilation: old, place, title } = bookmark;
  const same = sources.catalogue.compilations.filter(
    ({ name, osr, revision }) => name === old.name && osr === old.osr && revision > old.revision,
  );
  const compilation = same.find(({ key }) => key === old.key) ?? same.at(0);
  const phases = compilation && (await reader.phases(compilation.key).catch(() => undefined));
  if (!compilation || !phases || bookmarks.get(tab) !== bookmark || !isAdrift(tab)) return;
  const distance = ({ position }: { position: number }): number => Math.abs(position - place.phase);
  const titled = phases.filter(({ name }) => name === title).sort((a, b) => distance(a) - distance(b));
  // A title recurs, so the run must have got as far before the nearest is known.
  const isFound = titled.length > 0 && (phases.length >= place.phase || phases.at(-1)?.name === title);
  const now = { compilation: compilation.key, phase: isFound ? titled[0].position : place.phase };
  const moved = <Some extends PhaseRef>(one: Some): Some =>
    one.compilation === place.compilation
      ? { ...one, ...(one.phase === place.phase ? now : { compilation: now.compilation }) }
      : one;
  workspace.amend((desk) => {
    const alone = { ...EMPTY_WORKSPACE, tabs: desk.tabs.filter(({ id }) => id === tab) };
    return withView(desk, tab, remapWorkspace(alone, moved, moved).tabs.at(0)?.view ?? {});
  });
  bookmarks.set(tab, { title, place: now, compilation: isFound && phases.length >= place.phase ? compilation : old });
}

function keepPlaces(): void {
  whenChanged(
    () => sources.epoch,
    () => bookmarks.clear(),
  );
  $effect(() => {
    for (const { id } of workspace.desk.tabs) {
      const { graphRef, title = '' } = panes.of(id)?.drawn ?? {};
      untrack(() => {
        const compilation = graphRef && sources.compilation(graphRef.compilation);
        if (compilation && !isAdrift(id)) bookmarks.set(id, { place: graphRef, compilation, title });
      });
    }
  });
  $effect(() => {
    void sources.catalogue;
    untrack(() => bookmarks.forEach((bookmark, tab) => isAdrift(tab) && void findAgain(tab, bookmark)));
  });
}

/** Only what a JVM sends is followed unasked: one who has a file open wants to keep their place in it. */
export const following: { on: boolean | undefined } = $state({ on: undefined });

export function isFollowing(): boolean {
  const onlyConnections = sources.openedNames === undefined && sources.served?.files.every(({ live }) => live);
  return sources.isLive && (following.on ?? Boolean(onlyConnections));
}

function followNewest(): void {
  whenChanged(
    () => (isFollowing() && workspace.tab ? sources.catalogue.newest : null),
    (newest) => newest && workspace.go(newest, {}, { silent: true }),
  );
  // Going elsewhere by hand would be undone by the next phase.
  whenChanged(
    () => workspace.view && [workspace.view.compilation, workspace.view.phase],
    () => {
      if (workspace.manner && !workspace.manner.silent && isFollowing()) following.on = false;
    },
  );
}

/** Call once, where effects can be made. */
export function startFollowing(): void {
  keepPlaces();
  followNewest();
}
