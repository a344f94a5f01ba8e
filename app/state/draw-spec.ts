import type { FilterChoice } from '../../src/diagram/catalogue.ts';
import type { DrawRequest } from '../protocol/reader.ts';
import type { GraphRef } from '../../src/analysis/shown-graph.ts';
import { settings } from './settings.svelte.ts';
import { sources } from './sources.svelte.ts';
import { SCRIPT_PREFIX, switchesFor, type NodeMark, type TabState } from '../../src/workspace/tab-state.ts';

/** Undefined until the view's compilation has a phase. One that has not arrived yet gives way to the last that has. */
function graphRefOf({ compilation, phase, comparison }: TabState): GraphRef | undefined {
  const own = sources.compilation(compilation);
  if (!own?.phaseCount) return undefined;
  const other = comparison && sources.compilation(comparison.compilation ?? compilation);
  const place = { compilation, phase: Math.min(phase, own.phaseCount) };
  const stamp = sources.stampOf(own, phase);
  const hasNoPrevious = other === own && comparison?.phase === null && place.phase === 1;
  if (!comparison || !other?.phaseCount || hasNoPrevious) return { ...place, comparison: null, stamp };
  return {
    ...place,
    comparison: { compilation: comparison.compilation, phase: comparison.phase, bookkeeping: comparison.bookkeeping },
    stamp: `${stamp} ${sources.stampOf(other, comparison.phase ?? phase)}`,
  };
}

function filtersOf({ filters }: TabState): FilterChoice[] {
  const { scripts } = settings.values;
  return switchesFor(filters, scripts)
    .filter(({ on }) => on)
    .map(({ id }) => scripts.find(({ name }) => SCRIPT_PREFIX + name === id) ?? id);
}

/** What the reader needs in order to draw a view. */
export function drawSpecOf(of: TabState, marks: readonly NodeMark[], relayouts: number): DrawRequest | undefined {
  const graphRef = graphRefOf(of);
  const { view, raw, engine, template, only, hidden, revealed, comparison } = of;
  return (
    graphRef && {
      ...{ graphRef, view, raw, engine, template, only, hidden, revealed, relayouts },
      sideBySide: comparison?.sideBySide ?? false,
      onlyChanges: comparison?.onlyChanges ?? false,
      filters: filtersOf(of),
      marks: marks.filter(({ node }) => [of.compilation, comparison?.compilation].includes(node.compilation)),
    }
  );
}
