import { propertyNamesOf } from '../dialect/annotated-phase.ts';
import { annotate } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { unknownPropertyMessage } from './nearest-property.ts';

/**
 * A warning for each of the names that is not among those `seen`, and that no node of the compilations has either. It
 * reads phases only until all the names are found, from the last, which has the most properties.
 */
export async function unknownPropertyWarnings(
  names: readonly string[],
  seen: Iterable<string>,
  compilations: readonly Compilation[],
): Promise<string[]> {
  const known = new Set(seen);
  const unknown = (): string[] => [...new Set(names)].filter((name) => !known.has(name));
  for (const compilation of compilations) {
    for (let position = compilation.phases.length; position > 0 && unknown().length > 0; position--) {
      for (const name of propertyNamesOf(annotate(await compilation.readPhase(position)))) known.add(name);
    }
  }
  return unknown().map((name) => unknownPropertyMessage(name, [...known], 'any phase'));
}
