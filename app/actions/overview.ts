import { patchMarkdown } from '../../src/analysis/patch/describe-patch.ts';
import type { Finding } from '../../src/analysis/patch/finding.ts';
import type { KeyedChange } from '../../src/analysis/patch/patch-job.ts';
import type { CountChoice } from '../../src/analysis/summary/figures.ts';
import type { OverviewRow } from '../../src/analysis/summary/overview.ts';
import type { Positions } from '../../src/compare/runs.ts';
import { NOTHING_CHOSEN, WITH_PREVIOUS, type NodeRef, type PhaseRef } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import { until } from '../state/async.svelte.ts';
import type { Action } from './action.ts';

/** Shows the phase that a row counts, and with a count only the nodes behind it and their neighbours. */
export async function openCount(app: App, row: OverviewRow, choice?: CountChoice): Promise<void> {
  if (row.phase === null) return;
  const place = { compilation: row.key, phase: row.phase };
  const isWhole = !choice || (choice.key === 'nodes' && !choice.inLoops);
  const nodes = isWhole ? [] : await app.reader.countedNodes(place, choice);
  const chosen = nodes.length > 0 && { only: nodes, revealed: nodes, selection: choice?.key === 'nodes' ? [] : nodes };
  app.workspace.go(place, { ...NOTHING_CHOSEN, comparison: null, ...chosen });
}

/** Shows the two graphs of a change side by side, at the nodes of a finding. A run that lacks the phase is left out. */
export function openChange(app: App, { keys }: KeyedChange, phases: Positions, nodes?: Finding['nodes']): void {
  const placeOf = (side: 'from' | 'to'): PhaseRef | null =>
    keys[side] === null || phases[side] === null ? null : { compilation: keys[side], phase: phases[side] };
  const before = placeOf('from');
  const after = placeOf('to');
  const refsIn = (place: PhaseRef | null, ids: readonly string[] = []): NodeRef[] =>
    place ? ids.map((id) => ({ ...place, id })) : [];
  const refs = [...refsIn(after, nodes?.after), ...refsIn(before, nodes?.before)];
  const comparison = before && after && { ...WITH_PREVIOUS, ...before, sideBySide: true };
  const place = after ?? before;
  if (!place) return;
  // The two pictures are lined up at the selected node.
  const chosen = refs.length > 0 && { only: refs, revealed: refs, selection: refs.slice(0, 1) };
  app.workspace.go(place, { ...NOTHING_CHOSEN, comparison, ...chosen });
}

async function addEarlierRun({ environment, dumps, overview }: App): Promise<void> {
  const identities = await dumps.add(await environment.pickFiles());
  if (identities.length === 0) return;
  overview.page = 'patch';
  await until(() => dumps.listing.progress === null && dumps.listing.identities.includes(identities[0]));
  const files = identities.map((identity) => dumps.listing.identities.indexOf(identity));
  overview.patch.choose('earlier', files);
}

async function copyReport({ environment, overview, notices }: App): Promise<void> {
  const text = overview.patch.report ? `${patchMarkdown(overview.patch.report).join('\n')}\n` : '';
  await environment.copy('text/plain', Promise.resolve(new Blob([text], { type: 'text/plain' })));
  notices.show('done', 'The report is copied as Markdown.');
}

function togglePage(title: string, key: string, page: 'summary' | 'patch'): Action {
  return {
    title,
    keys: [key],
    run({ overview, ui }) {
      overview.page = overview.page === page ? undefined : page;
      ui.focus(overview.page ? 'overview' : 'graph');
    },
  };
}

export const OVERVIEW_ACTIONS = {
  summary: togglePage('Show or hide the overview of all compilations', 'Shift+O', 'summary'),
  patch: togglePage('Show or hide what changed between two runs', 'Shift+P', 'patch'),
  inLoops: {
    title: 'In the overview, count only what is inside loops, or all',
    enabled: ({ overview }) => overview.page === 'summary',
    run: ({ overview }) => (overview.inLoops = !overview.inLoops),
  },
  addRun: { title: 'Report the changes since an earlier run…', run: addEarlierRun },
  swap: {
    title: 'Swap the earlier and the later run',
    enabled: ({ overview }) => overview.page === 'patch' && overview.patch.runs !== undefined,
    run: ({ overview }) => overview.patch.swap(),
  },
  copy: {
    title: 'Copy the patch report as Markdown',
    enabled: ({ overview: { patch } }) => patch.report !== undefined && patch.facts.status === 'done',
    run: copyReport,
  },
} satisfies Record<string, Action>;
