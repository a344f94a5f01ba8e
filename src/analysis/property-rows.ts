import type { PropertyChange } from '../compare/changes.ts';
import { markWords, type Span } from '../compare/words.ts';
import { oneLine, printable } from '../model/text.ts';

export interface PropertyRow {
  readonly name: string;
  /** Null where the node has lost the property. */
  readonly value: readonly Span[] | null;
  /** Given where it differs; null where the node lacked the property. */
  readonly before?: readonly Span[] | null;
}

/** Properties for a table. Those that differ come first. */
export function propertyRows(
  properties: Iterable<readonly [string, string]>,
  changes: readonly PropertyChange[] = [],
): PropertyRow[] {
  const changed = changes.map(({ name, before, after }): PropertyRow => {
    const words = markWords(printable(before ?? ''), printable(after ?? ''));
    return {
      name: oneLine(name),
      value: after === null ? null : words.after,
      before: before === null ? null : words.before,
    };
  });
  const same = [...properties]
    .filter(([name]) => !changes.some((change) => change.name === name))
    .map(([name, value]) => ({ name: oneLine(name), value: [{ text: printable(value), changed: false }] }));
  return [...changed, ...same];
}
