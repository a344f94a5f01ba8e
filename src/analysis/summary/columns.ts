// How the rows of a summary are laid out and sorted, on the command line and in the explorer.
import { namingFoldersOf, titleOf, type Compilation } from '../../model/dump.ts';
import { oneLine } from '../../model/text.ts';
import type { CountKey } from './figures.ts';
import type { SummaryRow } from './summarize.ts';

/** The counts that a table has room for, each with its heading. JSON and CSV have all. */
export const TABLE_COLUMNS: readonly { readonly key: CountKey; readonly heading: string }[] = [
  { key: 'nodes', heading: 'nodes' },
  { key: 'loops', heading: 'loops' },
  { key: 'vectorizedLoops', heading: 'vector' },
  { key: 'allocations', heading: 'alloc' },
  { key: 'locks', heading: 'locks' },
  { key: 'calls', heading: 'calls' },
  { key: 'virtualCalls', heading: 'virtual' },
  { key: 'rangeChecks', heading: 'range' },
  { key: 'nullChecks', heading: 'null' },
  { key: 'traps', heading: 'traps' },
  { key: 'spills', heading: 'spills' },
  { key: 'inlinedMethods', heading: 'inlined' },
];

export const ROW_KEYS = ['position', 'name', 'compileId', 'outcome', 'samples', 'compileTime'] as const;

export type SortKey = (typeof ROW_KEYS)[number] | CountKey | `inLoops.${CountKey}`;

/** What went worst comes first. */
const OUTCOME_RANKS = { 'bailed out': 4, cut: 3, 'started again': 2, done: 0 };

const ASCENDING: readonly SortKey[] = ['position', 'name', 'compileId'];

function valueOf(row: SummaryRow, key: SortKey): number | string | null {
  if (key === 'outcome') return row.outcome === null ? 1 : OUTCOME_RANKS[row.outcome];
  if (key === 'name') return row.name && qualifiedNameOf(titleOf(row));
  if (key === 'position' || key === 'compileId' || key === 'samples' || key === 'compileTime') return row[key];
  const [first, second] = key.split('.') as [CountKey, CountKey?];
  return (second ? row.inLoops?.[second] : row.counts?.[first]) ?? null;
}

/** A signature without what comes before the class: `Demo.fold(jint)` for `static jint Demo.fold(jint)`. */
export function qualifiedNameOf(signature: string): string {
  const parameters = signature.indexOf('(');
  return parameters < 0 ? signature : signature.slice(signature.lastIndexOf(' ', parameters) + 1);
}

/** How tables and reports call a compilation. */
export function methodTitleOf(compilation: Pick<Compilation, 'name' | 'osr'>): string {
  const title = [...namingFoldersOf(compilation), qualifiedNameOf(titleOf(compilation))].join(' / ');
  return oneLine(title) + (compilation.osr ? ' (OSR)' : '');
}

/** Whether a key puts the smallest value first. */
export function isAscending(key: SortKey): boolean {
  return ASCENDING.includes(key);
}

/** Counts go from the largest down, and names and positions up. What is unknown comes last either way. */
export function sortRows<Row extends SummaryRow>(rows: readonly Row[], key: SortKey, reversed = false): Row[] {
  const sign = isAscending(key) === reversed ? -1 : 1;
  const keyed = rows.map((row) => ({ row, value: valueOf(row, key) }));
  keyed.sort(({ value: one }, { value: other }) => {
    if (one === other) return 0;
    if (one === null || other === null) return one === null ? 1 : -1;
    return one < other ? -sign : sign;
  });
  return keyed.map(({ row }) => row);
}
