import type { Component } from 'svelte';
import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
import Changes from './Changes.svelte';
import Check from './Check.svelte';
import Code from './Code.svelte';
import Filters from './Filters.svelte';
import Maps from './Maps.svelte';
import Phase from './Phase.svelte';
import Search from './Search.svelte';
import Spills from './Spills.svelte';

export type ToolPanel = {
  /** The title of its tab, and the value of `ui.tool` that opens it. */
  readonly name: string;
  /** The keys that open it. */
  readonly keys?: readonly string[];
} & (
  | {
      /** It is given the graph on view, and is not shown while there is none. */
      readonly component: Component<{ graphRef: GraphRef }>;
      readonly needsGraph?: true;
    }
  | { readonly component: Component; readonly needsGraph: false }
);

/** The tool panels, in the order of their tabs. A line here also adds the command that opens the panel. */
export const TOOL_PANELS: readonly ToolPanel[] = [
  { name: 'Phase', component: Phase },
  { name: 'Changes', component: Changes, keys: ['Shift+C'] },
  { name: 'Search', component: Search },
  { name: 'Filters', component: Filters, keys: ['Shift+F'], needsGraph: false },
  { name: 'Code', component: Code },
  { name: 'Maps', component: Maps },
  { name: 'Spills', component: Spills },
  { name: 'Check', component: Check },
];
