import { CATEGORIES, type Category } from '../../dialect/category.ts';
import type { Dialect } from '../../dialect/dialect.ts';
import type { DialectFilterId } from '../../dialect/filters.ts';
import type { FilterId } from '../catalogue.ts';
import type { Draft } from '../draft.ts';
import { colorByCategory, colorByFrequency } from './colors.ts';
import { hideEdges, hideSubgraph, keepControlFlow } from './hiding.ts';
import { colorBySamples, showRecordedEvents } from './recording.ts';
import { showWarnings } from './warnings.ts';

type Filter = (draft: Draft) => void;

function hidingEachCategory<Part extends string>(
  part: Part,
  hide: (draft: Draft, category: Category) => void,
): Record<`hide-${Category}-${Part}`, Filter> {
  return Object.fromEntries(
    CATEGORIES.map((category) => [`hide-${category}-${part}`, (draft: Draft) => hide(draft, category)]),
  ) as Record<`hide-${Category}-${Part}`, Filter>;
}

/** The built-in filters that work alike for every compiler. */
const COMMON_FILTERS: Readonly<Record<Exclude<FilterId, DialectFilterId>, Filter>> = {
  'color-by-category': colorByCategory,
  'color-by-execution-frequency': colorByFrequency,
  'color-by-samples': colorBySamples,
  'show-recorded-events': showRecordedEvents,
  'show-node-warnings': showWarnings,
  ...hidingEachCategory('subgraph', hideSubgraph),
  'show-control-flow-only': keepControlFlow,
  ...hidingEachCategory('edges', hideEdges),
};

/** The work of a built-in filter for a dialect; undefined if the filter means nothing there. */
export function builtInFilter(dialect: Dialect, id: FilterId): Filter | undefined {
  const filters: Partial<Record<FilterId, Filter>> = { ...COMMON_FILTERS, ...dialect.filters };
  return filters[id];
}
