import { notices } from '../state/notices.svelte.ts';
import { panes } from '../state/panes.svelte.ts';
import { phaseList } from '../state/phase-list.svelte.ts';
import { reader } from '../state/reader.ts';
import { settings } from '../state/settings.svelte.ts';
import { sources } from '../state/sources.svelte.ts';
import { focusOn } from '../state/ui.svelte.ts';
import type { NodeRef, PhaseRef } from '../../src/workspace/tab-state.ts';
import { workspace } from '../state/workspace.svelte.ts';
import { onPane, type Action } from './action.ts';

/** Selects nodes of the picture, and brings them into view. */
export function showNodes(selection: readonly NodeRef[]): void {
  workspace.update({ selection: [...selection] }, { gesture: 'select' });
  panes.active?.seek();
}

/** Goes to a phase, by default the node's own, and shows the node there. */
export function goToNode(ref: NodeRef, place: PhaseRef = ref): void {
  workspace.go(place, { selection: [ref] });
  panes.active?.seek();
}

export async function goToTitleNode(place: PhaseRef): Promise<void> {
  const ref = await reader.titleNode({ compilation: place.compilation, phase: place.phase });
  if (ref) goToNode(ref);
  else notices.show('done', 'The title names no node of this phase.');
}

export function goToPhase(phase: number | undefined): void {
  const { view } = workspace;
  if (view && phase !== undefined && phase !== view.phase) workspace.update({ phase });
}

function phaseCount(): number {
  return (workspace.view && sources.compilation(workspace.view.compilation)?.phaseCount) ?? 0;
}

function stepPhase(title: string, keys: readonly string[], step: 1 | -1, skips: () => boolean): Action {
  const target = (): number | undefined => {
    let phase = Math.min(workspace.view?.phase ?? 0, phaseCount()) + step;
    while (skips() && phaseList.items[phase - 1]?.unchanged) phase += step;
    return phase >= 1 && phase <= phaseCount() ? phase : undefined;
  };
  return { title, keys, enabled: () => target() !== undefined, run: () => goToPhase(target()) };
}

function stepCompilation(title: string, key: string, step: 1 | -1): Action {
  return {
    title,
    keys: [key],
    run() {
      const all = sources.catalogue.compilations;
      const next = all[all.findIndex((one) => one.key === workspace.view?.compilation) + step];
      if (next) workspace.go({ compilation: next.key, phase: 1 });
    },
  };
}

const hidesUnchanged = (): boolean => settings.values.hideUnchanged;

export const NAVIGATION = {
  nextPhase: stepPhase('Next phase', [']', 'Ctrl+→'], 1, hidesUnchanged),
  previousPhase: stepPhase('Previous phase', ['[', 'Ctrl+←'], -1, hidesUnchanged),
  nextChange: stepPhase('Next phase that changes something', ['}'], 1, () => true),
  previousChange: stepPhase('Previous phase that changes something', ['{'], -1, () => true),
  firstPhase: onPane('First phase', ['Home'], () => goToPhase(1)),
  lastPhase: onPane('Last phase', ['End'], () => goToPhase(phaseCount())),
  nextCompilation: stepCompilation('Next compilation', '>', 1),
  previousCompilation: stepCompilation('Previous compilation', '<', -1),
  hideUnchanged: {
    title: 'Hide or show the phases that change nothing',
    run: () => settings.set({ hideUnchanged: !hidesUnchanged() }),
  },
  titleNode: onPane("Go to the node in the phase's title", [], ({ view }) => view && goToTitleNode(view)),
  focusGraph: { title: 'Go to the graph', keys: ['G'], run: () => focusOn('graph') },
  focusPhases: { title: 'Go to the list of phases', keys: ['P'], run: () => focusOn('phases') },
  focusCompilations: { title: 'Filter the compilations', keys: ['M'], run: () => focusOn('compilations') },
} satisfies Record<string, Action>;
