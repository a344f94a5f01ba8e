import { WITH_PREVIOUS, type Comparison, type TabState } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import { until } from '../state/async.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { onPane, type Action } from './action.ts';

/** Changes the active tab's comparison, and starts one if there is none. */
export function compareWith({ workspace, ui }: App, change: Partial<Comparison>, rest: Partial<TabState> = {}): void {
  const comparison = workspace.view?.comparison;
  // Two graphs need the room more than the list of changes does.
  if (!comparison && workspace.current.panes.length === 1 && !change.sideBySide) ui.tool ??= 'Changes';
  workspace.update({ ...rest, comparison: { ...(comparison ?? WITH_PREVIOUS), ...change } });
}

/** A pane that is narrower than this many pixels cannot hold two pictures that can be read. */
const LEAST_WIDTH_FOR_TWO = 760;

/** Before the active pane is divided in a small window, the Changes panel gives up its room. */
export function makeRoomForTwo({ panes, ui }: App): void {
  if (ui.tool === 'Changes' && (panes.active?.viewport.size.width ?? Infinity) < LEAST_WIDTH_FOR_TWO)
    ui.tool = undefined;
}

function toggleSideBySide({ view }: Pane, app: App): void {
  const sideBySide = !view?.comparison?.sideBySide;
  if (sideBySide) makeRoomForTwo(app);
  compareWith(app, { sideBySide });
}

async function compareWithFile(pane: Pane, { environment, reader, dumps }: App): Promise<void> {
  const identities = await dumps.add(await environment.pickFiles());
  if (identities.length === 0) return;
  await until(() => dumps.listing.progress === null && dumps.listing.identities.includes(identities[0]));
  const compilation = pane.view && (await reader.counterpart(pane.view.compilation, identities));
  if (compilation)
    pane.update({ comparison: { ...(pane.view?.comparison ?? WITH_PREVIOUS), compilation, phase: null } });
}

/** It is compared with the matching phase, so that stepping on keeps the runs aligned. */
function goToDivergence(app: App): void {
  const { divergence, items } = app.phaseList;
  if (divergence)
    compareWith(
      app,
      { phase: divergence.to === null ? divergence.from : null },
      { phase: divergence.to ?? items.length },
    );
}

/** A comparison with another run is remembered, since it takes some work to set up again. */
function toggleComparison(pane: Pane, app: App): void {
  const { view, lastComparison } = pane;
  if (!view?.comparison)
    return compareWith(app, lastComparison?.of === view?.compilation ? { ...lastComparison?.comparison } : {});
  pane.lastComparison =
    view.comparison.compilation === null ? undefined : { of: view.compilation, comparison: view.comparison };
  pane.update({ comparison: null });
}

/** Compares the phase on view with another of its compilation. The later of the two is shown. */
export function compareWithPhase(app: App, position: number): void {
  const shown = app.workspace.view && app.dumps.shownPhase(app.workspace.view);
  if (shown === undefined || shown === position) return;
  compareWith(app, { compilation: null, phase: Math.min(shown, position) }, { phase: Math.max(shown, position) });
}

function flip(title: string, keys: readonly string[], name: 'onlyChanges' | 'bookkeeping'): Action {
  return onPane(title, keys, ({ view }, app) => compareWith(app, { [name]: !view?.comparison?.[name] }));
}

export const COMPARE_ACTIONS = {
  compare: onPane('Compare with the previous phase or the other run, or stop comparing', ['D'], toggleComparison),
  previous: onPane('Compare with the previous phase', [], (_, app) =>
    compareWith(app, { compilation: null, phase: null }),
  ),
  pin: onPane('Compare later phases with this one', ['Shift+D'], ({ view }, app) =>
    compareWith(app, { compilation: null, phase: view?.phase }),
  ),
  sideBySide: onPane('Show a comparison side by side, or overlaid', ['V'], toggleSideBySide),
  onlyChanges: flip('Show only the changes and their neighbours, or all', ['O'], 'onlyChanges'),
  bookkeeping: flip('Count bookkeeping as a change, or not', [], 'bookkeeping'),
  otherRun: onPane('Compare with another run…', [], compareWithFile),
  divergence: onPane(
    'Go to the first divergence',
    [],
    (_, app) => goToDivergence(app),
    (_, { phaseList }) => Boolean(phaseList.divergence),
  ),
} satisfies Record<string, Action>;
