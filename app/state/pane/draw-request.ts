import type { CompilationSummary } from '../../../src/analysis/open-files.ts';
import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
import type { FilterChoice } from '../../../src/diagram/catalogue.ts';
import { SCRIPT_PREFIX, switchesFor, type NodeMark, type TabState } from '../../../src/workspace/tab-state.ts';
import type { DrawRequest } from '../../protocol/reader.ts';
import type { OpenDumps } from '../dumps.svelte.ts';
import type { UserScript } from '../settings.svelte.ts';

/** Whether a phase may lie in the part of its file that is not indexed yet. */
function isStillAhead(compilation: CompilationSummary | null | undefined, phase: number): boolean {
  return compilation?.isBeingIndexed === true && phase > compilation.phaseCount;
}

/**
 * Undefined until the view's compilation has a phase, and while the index is on its way to the view's phases. If a
 * compiler has not sent the phase yet, the last one is shown.
 */
function graphRefOf(dumps: OpenDumps, { compilation, phase, comparison }: TabState): GraphRef | undefined {
  const own = dumps.compilation(compilation);
  if (!own?.phaseCount) return undefined;
  const other = comparison && dumps.compilation(comparison.compilation ?? compilation);
  if (isStillAhead(own, phase) || isStillAhead(other, comparison?.phase ?? 1)) return undefined;
  const place = { compilation, phase: Math.min(phase, own.phaseCount) };
  const stamp = dumps.stampOf(own, phase);
  const hasNoPrevious = other === own && comparison?.phase === null && place.phase === 1;
  if (!comparison || !other?.phaseCount || hasNoPrevious) return { ...place, comparison: null, stamp };
  return {
    ...place,
    comparison: { compilation: comparison.compilation, phase: comparison.phase, bookkeeping: comparison.bookkeeping },
    stamp: `${stamp} ${dumps.stampOf(other, comparison.phase ?? phase)}`,
  };
}

function filtersOf({ filters }: TabState, scripts: readonly UserScript[]): FilterChoice[] {
  return switchesFor(filters, scripts)
    .filter(({ on }) => on)
    .map(({ id }) => scripts.find((script) => SCRIPT_PREFIX + script.id === id) ?? id);
}

interface DrawContext {
  readonly dumps: OpenDumps;
  readonly scripts: readonly UserScript[];
  readonly marks: readonly NodeMark[];
  readonly relayouts: number;
}

/** What the reader needs in order to draw a view. */
export function drawRequestOf(
  tab: TabState,
  { dumps, scripts, marks, relayouts }: DrawContext,
): DrawRequest | undefined {
  const graphRef = graphRefOf(dumps, tab);
  const { view, raw, engine, template, only, hidden, revealed, folds, groups, comparison } = tab;
  return (
    graphRef && {
      ...{ graphRef, view, raw, engine, template, only, hidden, revealed, folds, groups, relayouts },
      sideBySide: comparison?.sideBySide ?? false,
      onlyChanges: comparison?.onlyChanges ?? false,
      filters: filtersOf(tab, scripts),
      marks: marks.filter(({ node }) => [tab.compilation, comparison?.compilation].includes(node.compilation)),
    }
  );
}
