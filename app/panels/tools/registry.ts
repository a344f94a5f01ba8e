import CodeIcon from '@lucide/svelte/icons/code';
import Diff from '@lucide/svelte/icons/diff';
import Flame from '@lucide/svelte/icons/flame';
import Funnel from '@lucide/svelte/icons/funnel';
import Info from '@lucide/svelte/icons/info';
import Layers from '@lucide/svelte/icons/layers';
import ListTree from '@lucide/svelte/icons/list-tree';
import MapPin from '@lucide/svelte/icons/map-pin';
import Repeat from '@lucide/svelte/icons/repeat';
import SearchIcon from '@lucide/svelte/icons/search';
import ShieldCheck from '@lucide/svelte/icons/shield-check';
import StickyNote from '@lucide/svelte/icons/sticky-note';
import type { Component } from 'svelte';
import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
import type { App } from '../../state/app.svelte.ts';
import Profile from '../profile/Profile.svelte';
import Changes from './Changes.svelte';
import Check from './Check.svelte';
import Code from './Code.svelte';
import Dominators from './Dominators.svelte';
import Filters from './Filters.svelte';
import Loops from './Loops.svelte';
import Maps from './Maps.svelte';
import Notes from './Notes.svelte';
import Phase from './Phase.svelte';
import Search from './Search.svelte';
import Spills from './Spills.svelte';

export type ToolPanel = {
  /** The text of its button, and the value of `ui.tool` that opens it. */
  readonly name: string;
  readonly icon?: Component<{ size: number }>;
  /** What it shows, in a few words. */
  readonly purpose?: string;
  /** Whether it has a button from the start. Any other panel is listed under More until it is opened. */
  readonly prominent?: boolean | ((app: App) => boolean);
  /** Whether it is about register allocation, and so is absent for a compiler whose dumps end before that. */
  readonly needsBackEnd?: boolean;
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

/** The tool panels, in the order of their buttons. An entry here also adds the command that opens the panel. */
export const TOOL_PANELS: readonly ToolPanel[] = [
  {
    name: 'Loops',
    component: Loops,
    icon: Repeat,
    prominent: true,
    keys: ['Shift+L'],
    purpose: 'The loop tree, and what each loop holds',
  },
  { name: 'Code', component: Code, icon: CodeIcon, prominent: true, purpose: 'Inlined methods, bytecodes and source' },
  {
    name: 'Profile',
    component: Profile,
    icon: Flame,
    prominent: ({ profile }) => profile.recording !== null,
    needsGraph: false,
    purpose: 'Samples and events of a JFR recording',
  },
  {
    name: 'Changes',
    component: Changes,
    icon: Diff,
    prominent: true,
    keys: ['Shift+C'],
    purpose: 'What a comparison found',
  },
  { name: 'Search', component: Search, icon: SearchIcon, purpose: 'The matches, in this phase or in all' },
  {
    name: 'Filters',
    component: Filters,
    icon: Funnel,
    prominent: true,
    keys: ['Shift+F'],
    needsGraph: false,
    purpose: 'Colour, annotate or hide nodes',
  },
  { name: 'Check', component: Check, icon: ShieldCheck, prominent: true, purpose: 'What is wrong with the graphs' },
  { name: 'Dominators', component: Dominators, icon: ListTree, purpose: 'The dominator tree of the blocks' },
  {
    name: 'Notes',
    component: Notes,
    icon: StickyNote,
    prominent: ({ workspace }) => workspace.current.marks.length > 0,
    keys: ['Shift+N'],
    needsGraph: false,
    purpose: 'Your notes and colours',
  },
  { name: 'Phase', component: Phase, icon: Info, purpose: 'Its properties, and where it was printed' },
  { name: 'Maps', component: Maps, needsBackEnd: true, icon: MapPin, purpose: 'Safepoints and their OOP maps' },
  { name: 'Spills', component: Spills, needsBackEnd: true, icon: Layers, purpose: 'Spill copies, the hottest first' },
];

/** The panels that apply to the compiler of the graph on view. */
export function offeredPanels({ panes }: App): ToolPanel[] {
  return TOOL_PANELS.filter(({ needsBackEnd }) => !needsBackEnd || panes.active?.drawn?.features.backEnd !== false);
}
