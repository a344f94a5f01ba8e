import { methodTitleOf, TABLE_COLUMNS } from '../../analysis/summary/columns.ts';
import { addUpReasons, ALL_COUNT_KEYS, type CountKey, type TrapReasons } from '../../analysis/summary/figures.ts';
import { describeEnding } from '../../analysis/summary/outcome.ts';
import type { SummaryRow } from '../../analysis/summary/summarize.ts';
import { count, oneLine } from '../../model/text.ts';
import { table } from '../output.ts';

const UNKNOWN = '?';

/** `12/3` is 12 in all, of which 3 are in loops. */
function countText(all: number | null | undefined, inLoops: number | null | undefined): string {
  if (all === null || all === undefined) return UNKNOWN;
  return all === 0 ? '·' : `${all}${inLoops ? `/${inLoops}` : ''}`;
}

function reasonsText(all: TrapReasons, inLoops: TrapReasons): string {
  const inside = new Map(Object.entries(inLoops));
  const parts = Object.entries(all).map(([reason, amount]) => `${reason} ${countText(amount, inside.get(reason))}`);
  return oneLine(parts.join(', '));
}

interface TableOptions {
  /** A count that gets a column even if it usually has none. */
  readonly extraKey?: CountKey;
  /** Whether each row is followed by its traps by reason. */
  readonly traps?: boolean;
}

export function describeSummary(rows: readonly SummaryRow[], { extraKey, traps }: TableOptions): string[] {
  if (rows.length === 0) return ['The dump has no compilations.'];
  const isMissing = extraKey && !TABLE_COLUMNS.some(({ key }) => key === extraKey);
  const columns = [...TABLE_COLUMNS, ...(isMissing ? [{ key: extraKey, heading: extraKey }] : [])];
  const ifRecorded = <Cell>(...cells: Cell[]): Cell[] => (rows[0].samples === null ? [] : cells);
  const numbers = [
    ['#', ...columns.map(({ heading }) => heading), ...ifRecorded('samples', 'ms')],
    ...rows.map((row) => [
      String(row.position),
      ...columns.map(({ key }) => countText(row.counts?.[key], row.inLoops?.[key])),
      ...ifRecorded(countText(row.samples, 0), row.compileTime?.toFixed(1) ?? UNKNOWN),
    ]),
  ];
  const widths = numbers[0].map((_, column) => numbers.reduce((most, row) => Math.max(most, row[column].length), 0));
  const words = [['outcome', 'method'], ...rows.map((row) => [row.outcome ?? UNKNOWN, methodTitleOf(row)])];
  const [heading, ...lines] = table(
    numbers.map((cells, at) => [...cells.map((cell, column) => cell.padStart(widths[column])), ...words[at]]),
  );
  const trapsOf = ({ trapReasons, trapReasonsInLoops }: SummaryRow): string[] =>
    traps && trapReasons && Object.keys(trapReasons).length > 0
      ? [`${' '.repeat(widths[0])}  traps: ${reasonsText(trapReasons, trapReasonsInLoops ?? {})}`]
      : [];
  return [heading, ...lines.flatMap((line, at) => [line, ...trapsOf(rows[at])]), '', ...footer(rows)];
}

function footer(rows: readonly SummaryRow[]): string[] {
  const reasons = reasonsText(
    addUpReasons(rows.map(({ trapReasons }) => trapReasons ?? {})),
    addUpReasons(rows.map(({ trapReasonsInLoops }) => trapReasonsInLoops ?? {})),
  );
  const unfinished = rows.filter(({ outcome }) => outcome !== null && outcome !== 'done');
  const nextAttempt = ({ restartedAs }: SummaryRow): string =>
    restartedAs === null ? '' : `. The next attempt is ${restartedAs}`;
  return [
    `${count(rows.length, 'compilation')}. A number after a slash counts only what is inside loops.`,
    ...(reasons ? [`Traps by reason: ${reasons}.`] : []),
    ...unfinished.map((row) => oneLine(`${row.position}: ${describeEnding(row)}${nextAttempt(row)}.`)),
  ];
}

/** One line for each compilation, with a column for each count and for each reason of a trap. */
export async function summaryCsv(rows: readonly SummaryRow[]): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const reasons = Object.keys(addUpReasons(rows.map(({ trapReasons }) => trapReasons ?? {})));
  const facts = ['position', 'name', 'compileId', 'osr', 'outcome', 'reason', 'phase'] as const;
  const recorded = ['samples', 'compileTime'] as const;
  const names = [...ALL_COUNT_KEYS, ...reasons.map((reason) => `traps.${reason}`)];
  const figures = (counts: SummaryRow['counts'], traps: TrapReasons | null): (number | null)[] => {
    const byReason = new Map(Object.entries(traps ?? {}));
    return [
      ...ALL_COUNT_KEYS.map((key) => counts?.[key] ?? null),
      ...reasons.map((reason) => traps && (byReason.get(reason) ?? 0)),
    ];
  };
  const records = rows.map((row) => [
    ...facts.map((key) => row[key]),
    ...figures(row.counts, row.trapReasons),
    ...figures(row.inLoops, row.trapReasonsInLoops),
    ...recorded.map((key) => row[key]),
  ]);
  // A spreadsheet would run a cell that starts like a formula, and one set to semicolons would split an unquoted name.
  return stringify([[...facts, ...names, ...names.map((name) => `inLoops.${name}`), ...recorded], ...records], {
    escape_formulas: true,
    quoted_match: /[;\s]/,
    cast: { string: (text) => oneLine(text).trim(), boolean: String },
  });
}
