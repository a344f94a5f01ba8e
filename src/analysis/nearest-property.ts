import { closest } from 'fastest-levenshtein';
import { oneLine, shorten } from '../model/text.ts';

const LONGEST_NAME = 60;

/** Says that no node has a property, and names the nearest of the known ones. */
export function unknownPropertyMessage(name: string, known: readonly string[], place: string): string {
  const short = shorten(name, LONGEST_NAME);
  const nearest = known.length > 0 ? ` The nearest name is "${closest(short, known)}".` : '';
  return oneLine(`No node of ${place} has the property "${short}".${nearest}`);
}
