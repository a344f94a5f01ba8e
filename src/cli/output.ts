import { once } from 'node:events';
import { javaEscape, oneLine, printable } from '../model/text.ts';

/** Writes to standard output, and waits while a slow reader is behind. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Lines for a terminal. No control character from a dump gets through. */
export function printLines(lines: readonly string[]): Promise<void> {
  return write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** JSON on one line. A Map becomes an object. */
export function jsonText(value: unknown): string {
  const json = JSON.stringify(value, (_, item: unknown) => (item instanceof Map ? Object.fromEntries(item) : item));
  // JSON.stringify leaves these raw, and a terminal obeys them.
  return `${json.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, javaEscape)}\n`;
}

export function printJson(value: unknown): Promise<void> {
  return write(jsonText(value));
}

export function printError(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Stands for 0 in a table, so that the other numbers stand out. */
export const ZERO_CELL = '·';

/** Aligns cells in columns. A column of numbers is aligned to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell))));
  const widths: number[] = [];
  const numeric: boolean[] = [];
  rows.forEach((row, r) =>
    row.forEach((cell, c) => {
      widths[c] = Math.max(widths[c] ?? 0, cells[r][c].length);
      numeric[c] ||= typeof cell === 'number' || cell === ZERO_CELL;
    }),
  );
  const aligned = (cell: string, c: number): string => (numeric[c] ? cell.padStart(widths[c]) : cell.padEnd(widths[c]));
  return cells.map((row) => row.map(aligned).join('  ').trimEnd());
}
