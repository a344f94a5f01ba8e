import type { PropertyChange } from '../compare/changes.ts';
import type { Dialect } from '../dialect/dialect.ts';

/** Changes as a reader should see them: the compiler's way to write that there is no value counts as no value. */
export function withoutBlankValues(dialect: Dialect, changes: readonly PropertyChange[]): PropertyChange[] {
  return changes.flatMap((change) => {
    const [before, after] = [change.before, change.after].map((value) =>
      value !== null && dialect.isBlank?.(change.name, value) ? null : value,
    );
    return before === after ? [] : { ...change, before, after };
  });
}
