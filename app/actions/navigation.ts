import type { NodeRef, PhaseRef } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import { onPane, type Action } from './action.ts';

/** Selects nodes of the picture, and brings them into view. */
export function showNodes({ workspace, panes }: App, selection: readonly NodeRef[]): void {
  workspace.update({ selection: [...selection] }, { gesture: 'select' });
  panes.active?.revealSelection();
}

/** Goes to a phase, by default the node's own, and shows the node there. */
export function goToNode({ workspace, panes }: App, ref: NodeRef, place: PhaseRef = ref): void {
  workspace.go(place, { selection: [ref] });
  panes.active?.revealSelection();
}

export async function goToTitleNode(app: App, place: PhaseRef): Promise<void> {
  const ref = await app.reader.titleNode({ compilation: place.compilation, phase: place.phase });
  if (ref) goToNode(app, ref);
  else app.notices.show('done', 'The title names no node of this phase.');
}

/** Shows the bar of a node's live range, in the CFG view of a phase that lists the range. */
export async function goToLiveRange(app: App, node: NodeRef, range: string): Promise<void> {
  const ref = await app.reader.phaseWithLiveRange(node, range);
  if (!ref) return app.notices.show('done', `No phase of this dump lists the live range ${range}.`);
  app.workspace.go(ref, { selection: [ref], ...(app.workspace.view?.view !== 'cfg' && { view: 'cfg', moves: [] }) });
  app.panes.active?.revealSelection(range);
}

export function goToPhase({ workspace }: App, phase: number | undefined): void {
  const { view } = workspace;
  if (view && phase !== undefined && phase !== view.phase) workspace.update({ phase });
}

function phaseCount({ workspace, dumps }: App): number {
  return (workspace.view && dumps.compilation(workspace.view.compilation)?.phaseCount) ?? 0;
}

function stepPhase(title: string, keys: readonly string[], step: 1 | -1, skips: (app: App) => boolean): Action {
  const target = (app: App): number | undefined => {
    let phase = Math.min(app.workspace.view?.phase ?? 0, phaseCount(app)) + step;
    while (skips(app) && app.phaseList.items[phase - 1]?.unchanged) phase += step;
    return phase >= 1 && phase <= phaseCount(app) ? phase : undefined;
  };
  return { title, keys, enabled: (app) => target(app) !== undefined, run: (app) => goToPhase(app, target(app)) };
}

function stepCompilation(title: string, key: string, step: 1 | -1): Action {
  return {
    title,
    keys: [key],
    run({ compilationList, workspace }) {
      const next = compilationList.neighbourOf(workspace.view?.compilation, step);
      if (next) workspace.go({ compilation: next.key, phase: next.firstPhase });
    },
  };
}

const hidesUnchanged = ({ settings }: App): boolean => settings.values.hideUnchanged;

export const NAVIGATION_ACTIONS = {
  nextPhase: stepPhase('Next phase', [']', 'Ctrl+→'], 1, hidesUnchanged),
  previousPhase: stepPhase('Previous phase', ['[', 'Ctrl+←'], -1, hidesUnchanged),
  nextChange: stepPhase('Next phase that changes something', ['}'], 1, () => true),
  previousChange: stepPhase('Previous phase that changes something', ['{'], -1, () => true),
  firstPhase: onPane('First phase', ['Home'], (_, app) => goToPhase(app, 1)),
  lastPhase: onPane('Last phase', ['End'], (_, app) => goToPhase(app, phaseCount(app))),
  nextCompilation: stepCompilation('Next compilation', '>', 1),
  previousCompilation: stepCompilation('Previous compilation', '<', -1),
  hideUnchanged: {
    title: 'Hide or show the phases that change nothing',
    run: (app) => app.settings.set({ hideUnchanged: !hidesUnchanged(app) }),
  },
  titleNode: onPane("Go to the node in the phase's title", [], ({ view }, app) => view && goToTitleNode(app, view)),
  focusGraph: { title: 'Go to the graph', keys: ['G'], run: ({ ui }) => ui.focus('graph') },
  focusPhases: { title: 'Go to the list of phases', keys: ['P'], run: ({ ui }) => ui.focus('phases') },
  focusCompilations: { title: 'Filter the compilations', keys: ['M'], run: ({ ui }) => ui.focus('compilations') },
} satisfies Record<string, Action>;
