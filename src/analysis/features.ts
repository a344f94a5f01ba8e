import { FILTERS } from '../diagram/catalogue.ts';
import { builtInFilter } from '../diagram/filters/built-ins.ts';
import type { Dialect, QueryExample, TemplatePreset } from '../dialect/dialect.ts';

/** What the explorer offers for one compiler's graphs, so that it shows nothing that only another compiler has. */
export interface Features {
  /** Whether the dumps can have OOP maps, spills and live ranges. */
  readonly backEnd: boolean;
  /** The ids of the built-in filters that mean nothing here. */
  readonly absentFilters: readonly string[];
  /** These two are absent if the general ones apply. */
  readonly templates?: readonly TemplatePreset[];
  readonly queryExamples?: readonly QueryExample[];
}

export function featuresOf(dialect: Dialect): Features {
  const { backEnd, templates, queryExamples } = dialect;
  const absentFilters = FILTERS.map(({ id }) => id).filter((id) => !builtInFilter(dialect, id));
  return { backEnd: backEnd !== undefined, absentFilters, templates, queryExamples };
}
