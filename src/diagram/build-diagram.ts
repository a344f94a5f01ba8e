import type { AnnotatedPhase } from '../dialect/annotated-phase.ts';
import type { Schedule } from '../dialect/control-flow.ts';
import type { NodeId, NodeRow } from '../model/phase.ts';
import type { ViewMode } from '../model/view-mode.ts';
import { groupInBlocks } from './blocks.ts';
import { findFilter, type FilterChoice } from './catalogue.ts';
import type { Diagram } from './diagram.ts';
import { Draft } from './draft.ts';
import { extract, reveal, type Extraction } from './extraction.ts';
import { assemble } from './figures.ts';
import { builtInFilter } from './filters/built-ins.ts';
import type { ScriptLimits } from './scripts/budget.ts';

export type { Extraction } from './extraction.ts';

export interface DiagramOptions {
  readonly view: ViewMode;
  readonly template: string;
  /** In the order in which they run. With none, the diagram has every node and edge. */
  readonly filters: readonly FilterChoice[];
  readonly extraction?: Extraction;
  /** Nodes that must appear, at least as a slot, whatever the filters and the extraction say. */
  readonly reveal?: readonly NodeId[];
  /** For an overlay of two phases, which has no sound schedule and would fail the checks. */
  readonly blocks?: Schedule;
  readonly problems?: readonly { readonly node: NodeId; readonly message: string }[];
  /** Whether the diagram is made in order to be folded. */
  readonly isFolded?: boolean;
  readonly scriptLimits?: ScriptLimits;
}

/** Decides what is shown of a phase. A script that fails is reported in the diagram's `errors`. */
export async function buildDiagram(graph: AnnotatedPhase, options: DiagramOptions): Promise<Diagram> {
  const { phase, dialect, derived } = graph;
  const { view, extraction } = options;
  const schedule = (): Schedule => options.blocks ?? dialect.controlFlow.blocksOfAllNodes(phase);
  const draft = new Draft({
    phase,
    dialect,
    derived,
    isListing: view === 'cfg',
    isFolded: options.isFolded,
    showsBlocks: view !== 'sea',
    blocks: () => schedule().blocks,
    problems: () => options.problems ?? dialect.check(phase),
  });
  if (view === 'cfg') removeUnscheduled(draft, options.blocks ?? dialect.controlFlow.blocksOf(phase));
  const errors = await applyFilters(draft, options);
  unfoldWarned(draft);
  const faint = extraction ? extract(draft, extraction) : new Set<NodeRow>();
  reveal(draft, options.reveal ?? []);

  const { figures, connections } = assemble(draft, options.template, faint);
  return {
    phase,
    dialect,
    figures,
    connections,
    blocks: view === 'sea' ? [] : groupInBlocks(draft, figures, Boolean(extraction?.only)),
    blocksEstimated: view !== 'sea' && schedule().estimated,
    rangePaints: draft.decided.rangePaints,
    errors,
  };
}

function removeUnscheduled(draft: Draft, { blocks }: Schedule): void {
  const scheduled = new Set(blocks.flatMap((block) => draft.rowsOf(block)));
  draft.remove(draft.select((row) => !scheduled.has(row)));
}

async function applyFilters(draft: Draft, { filters, scriptLimits }: DiagramOptions): Promise<Diagram['errors']> {
  const errors: Diagram['errors'][number][] = [];
  for (const filter of filters) {
    if (typeof filter === 'string') {
      builtInFilter(draft.setting.dialect, findFilter(filter).id)?.(draft);
    } else {
      const { runScript } = await import('./scripts/run-script.ts');
      const failure = await runScript(draft, filter.source, scriptLimits);
      if (failure) errors.push({ filter: filter.name, ...failure });
    }
  }
  return errors;
}

/** A slot has no room for a warning. */
function unfoldWarned(draft: Draft): void {
  for (const row of draft.select((row) => draft.decided.warnings[row] !== undefined)) draft.showAsBox(row);
}
