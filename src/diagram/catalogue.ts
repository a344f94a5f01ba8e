import { CATEGORIES } from '../dialect/category.ts';
import { IdealscopeError } from '../model/errors.ts';
import { oneLine } from '../model/text.ts';

type FilterGroup = 'Color' | 'Annotate' | 'Simplify' | 'Hide nodes' | 'Hide edges' | 'Hide blocks';

interface FilterEntry<Id extends string = FilterId> {
  readonly id: Id;
  /** IGV's name for it. */
  readonly title: string;
  readonly description: string;
  readonly group: FilterGroup;
  readonly byDefault: boolean;
  /** Whether it is part of the readable picture, and so is off in the raw one. */
  readonly readable: boolean;
}

/** A user's own filter, in JavaScript. */
export interface FilterScript {
  readonly name: string;
  readonly source: string;
}

/** A built-in filter's id, or a script. */
export type FilterChoice = string | FilterScript;

type Kebab<Title extends string> = Title extends `${infer First} ${infer Rest}`
  ? `${Lowercase<First>}-${Kebab<Rest>}`
  : Lowercase<Title>;

function filter<Title extends string>(
  group: FilterGroup,
  title: Title,
  description: string,
  use?: 'default' | 'readable',
): FilterEntry<Kebab<Title>> {
  const id = kebab(title) as Kebab<Title>;
  return { id, title, description, group, byDefault: use !== undefined, readable: use === 'readable' };
}

const ENTRIES = [
  filter('Color', 'Color by category', 'Colors nodes and their outgoing edges by category', 'default'),
  filter('Color', 'Color by execution frequency', 'Colors scheduled nodes from cool (rare) to warm (hot)'),
  filter('Color', 'Color by escape analysis state', 'No escape is green, argument escape yellow, global escape red'),
  filter('Color', 'Color by samples', 'With a recording, colors nodes and blocks by their samples', 'default'),
  filter('Color', 'Color live ranges by allocation', 'Fades the live ranges that are in a stack slot', 'default'),
  filter('Annotate', 'Show node warnings', 'Marks the nodes that the graph checks complain about', 'default'),
  filter('Annotate', 'Show custom node info', 'Adds callees, trap reasons, loop kinds and predicate kinds', 'readable'),
  filter(
    'Annotate',
    'Show recorded events',
    'With a recording, marks fired traps, sampled allocations and locks',
    'default',
  ),
  filter('Annotate', 'Show types', 'Adds phase_type, and bottom_type where it differs'),
  filter('Annotate', 'Show liveness information', 'Adds the live ranges that a node defines, uses, joins and kills'),
  filter('Annotate', 'Show connection graph info', "Adds a node's kind and escape state in escape analysis"),
  filter(
    'Simplify',
    'Simplify graph',
    'Drops self-loops, back edges to Root, top inputs of safepoints, unchanged memory slices, frame pointers, return addresses and I/O',
    'readable',
  ),
  filter(
    'Simplify',
    'Condense graph',
    'Folds constants and parameters into their users, and projections, tests and conversions into their sources',
    'readable',
  ),
  ...CATEGORIES.map((name) => filter('Hide nodes', `Hide ${name} subgraph`, `Removes the ${name} nodes`)),
  filter('Hide nodes', 'Show control flow only', 'Keeps control and mixed nodes, and the exits that follow them'),
  filter('Hide nodes', 'Show register allocation only', 'Keeps the nodes that define or use a live range'),
  filter('Hide nodes', 'Show connection graph nodes only', 'Keeps the nodes that escape analysis tracks'),
  ...CATEGORIES.map((name) => filter('Hide edges', `Hide ${name} edges`, `Hides ${name} edges and keeps the layout`)),
  filter('Hide blocks', 'Hide root block', 'Removes the block that holds Root'),
  filter('Hide blocks', 'Hide uncommon trap blocks', 'Removes the blocks that end in an uncommon trap'),
  filter('Hide blocks', 'Hide exception blocks', 'Removes the blocks that catch or rethrow an exception'),
];

export type FilterId = (typeof ENTRIES)[number]['id'];

/** The built-in filters, in the order in which they run unless the user reorders them. */
export const FILTERS: readonly FilterEntry[] = ENTRIES;

/** Finds a built-in filter by its id or its title, in any case. */
export function findFilter(name: string): FilterEntry {
  const wanted = kebab(name.trim()).replace('colour', 'color');
  const found = FILTERS.find(({ id }) => id === wanted);
  if (found) return found;
  const similar = FILTERS.filter(({ id }) => id.includes(wanted));
  const candidates = (similar.length > 0 ? similar : FILTERS).map(({ id }) => `\n  ${id}`).join('');
  throw new IdealscopeError(`There is no built-in filter "${oneLine(name)}". Choose one of:${candidates}`);
}

function kebab(title: string): string {
  return title.toLowerCase().replace(/[\s_]+/g, '-');
}
