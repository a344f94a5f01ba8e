import { until } from '../state/answers.svelte.ts';
import type { Pane } from '../state/pane.svelte.ts';
import { phaseList } from '../state/phase-list.svelte.ts';
import { reader } from '../state/reader.ts';
import { sources } from '../state/sources.svelte.ts';
import { ui } from '../state/ui.svelte.ts';
import { WITH_PREVIOUS, type Comparison, type TabState } from '../../src/workspace/tab-state.ts';
import { workspace } from '../state/workspace.svelte.ts';
import { onPane, type Action } from './action.ts';
import { pickFiles } from './files.ts';

/** Changes the active tab's comparison, and starts one if there is none. */
export function compareWith(change: Partial<Comparison>, rest: Partial<TabState> = {}): void {
  const comparison = workspace.view?.comparison;
  if (!comparison && ui.tool === 'Phase') ui.tool = 'Changes';
  workspace.update({ ...rest, comparison: { ...(comparison ?? WITH_PREVIOUS), ...change } });
}

async function compareWithFile(pane: Pane): Promise<void> {
  const identities = await sources.add(await pickFiles());
  if (identities.length === 0) return;
  await until(() => sources.catalogue.progress === null && sources.catalogue.identities.includes(identities[0]));
  const compilation = pane.view && (await reader.counterpart(pane.view.compilation, identities));
  if (compilation)
    pane.update({ comparison: { ...(pane.view?.comparison ?? WITH_PREVIOUS), compilation, phase: null } });
}

/** It is compared with the matching phase, so that stepping on keeps the runs aligned. */
function goToDivergence(): void {
  const { divergence, items } = phaseList;
  if (divergence)
    compareWith({ phase: divergence.to === null ? divergence.from : null }, { phase: divergence.to ?? items.length });
}

function flip(title: string, keys: readonly string[], name: 'sideBySide' | 'onlyChanges' | 'bookkeeping'): Action {
  return onPane(title, keys, ({ view }) => compareWith({ [name]: !view?.comparison?.[name] }));
}

export const COMPARING = {
  compare: onPane('Compare with the previous phase, or stop comparing', ['D'], (pane) =>
    pane.view?.comparison ? pane.update({ comparison: null }) : compareWith({}),
  ),
  pin: onPane('Compare later phases with this one', ['Shift+D'], ({ view }) =>
    compareWith({ compilation: null, phase: view?.phase }),
  ),
  sideBySide: flip('Show a comparison side by side, or overlaid', ['V'], 'sideBySide'),
  onlyChanges: flip('Show only the changes and their neighbours, or all', ['O'], 'onlyChanges'),
  bookkeeping: flip('Count bookkeeping as a change, or not', [], 'bookkeeping'),
  otherRun: onPane('Compare with another run…', [], compareWithFile),
  divergence: onPane('Go to the first divergence', [], goToDivergence, () => Boolean(phaseList.divergence)),
} satisfies Record<string, Action>;
