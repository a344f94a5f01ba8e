import type { CompilationSummary } from '../../src/analysis/open-files.ts';
import type { NodesToShow, SiteRow } from '../../src/analysis/profile/overview.ts';
import { samePhase, type PhaseRef } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import type { Action } from './action.ts';

/** Goes to a phase and selects some of its nodes. */
export function goToNodes({ ui, workspace, panes }: App, { place, nodes }: NodesToShow): void {
  if (ui.dialog === 'profile') ui.dialog = undefined;
  workspace.go(place, { selection: [...nodes] });
  panes.active?.revealSelection();
}

function placeOnView({ workspace: { view } }: App): PhaseRef | null {
  return view ? { compilation: view.compilation, phase: view.phase } : null;
}

/** Selects the nodes that have the samples of a frame of the flame graph, or of a method. */
export async function goToFrame(app: App, frame: { id: number } | { method: string }): Promise<void> {
  const found = await app.reader.nodesOfFrame(frame, placeOnView(app));
  if (found) goToNodes(app, found);
  if (!found) app.notices.show('done', "These samples are in none of the dump's compilations.");
  else if (found.nodes.length === 0) app.notices.show('done', 'These samples have no node in this phase.');
}

/** Goes to a compilation's final code, and then to the node there that has most samples. */
export async function goToHottestIn(
  { reader, workspace, panes }: App,
  { key, phaseCount }: CompilationSummary,
): Promise<void> {
  const place = { compilation: key, phase: phaseCount };
  workspace.go(place);
  const pane = panes.active;
  const selection = await reader.hottestNodeIn(place);
  if (!pane?.view || !samePhase(pane.view, place) || pane.view.selection.length > 0) return;
  pane.update({ selection }, { silent: true });
  pane.revealSelection();
}

export async function goToSite(app: App, { index, compilation }: SiteRow): Promise<void> {
  const found = compilation === null ? null : await app.reader.nodesOfSiteRow(index, placeOnView(app));
  if (found) goToNodes(app, found);
  if (found?.nodes.length === 0) app.notices.show('done', 'This site has no node in this phase.');
}

/** Goes to the compilation that took over after a deoptimization. */
export function goToSuccessor(app: App, { next }: SiteRow): void {
  const phase = next === null ? undefined : app.dumps.compilation(next)?.phaseCount;
  if (next !== null && phase) goToNodes(app, { place: { compilation: next, phase }, nodes: [] });
}

export const PROFILE_ACTIONS = {
  hottest: {
    title: 'Go to the hottest node',
    enabled: ({ dumps }) => dumps.listing.compilations.some(({ samples }) => samples > 0),
    run: ({ profile }) => profile.showHottest(),
  },
  enlarge: {
    title: 'Show the profile in a large window',
    enabled: ({ profile }) => profile.recording !== null,
    run: ({ ui }) => (ui.dialog = 'profile'),
  },
} satisfies Record<string, Action>;
