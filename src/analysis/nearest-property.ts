import { distance } from 'fastest-levenshtein';
import { oneLine, shorten } from '../model/text.ts';

const LONGEST_NAME = 60;
/** A shorter name is a part of too many others by chance. */
const SHORTEST_PART = 3;

/** The known name that was probably meant: one with a slip or two in it, or else one that has the name as a part. */
function nearestName(name: string, known: readonly string[]): string | undefined {
  const wanted = name.toLowerCase();
  const sorted = (text: string): string => [...text].sort().join('');
  const ranked = known
    .map((candidate) => ({ candidate, lower: candidate.toLowerCase() }))
    .map((one) => ({ ...one, edits: distance(wanted, one.lower) }))
    .sort((one, other) => one.edits - other.edits);
  // Two letters that have changed places are two edits, and only one slip.
  const slip = ranked.find(
    ({ lower, edits }) => edits <= wanted.length / 3 || (edits === 2 && sorted(lower) === sorted(wanted)),
  );
  const hasPart = ({ lower }: { lower: string }): boolean =>
    Math.min(wanted.length, lower.length) >= SHORTEST_PART && (lower.includes(wanted) || wanted.startsWith(lower));
  return (slip ?? ranked.find(hasPart))?.candidate;
}

/** Says that no node has a property, and names a known one that is close to it, if there is any. */
export function unknownPropertyMessage(name: string, known: readonly string[], place: string): string {
  const short = shorten(name, LONGEST_NAME);
  const nearest = nearestName(short, known);
  const advice = nearest === undefined ? '' : ` The nearest name is "${nearest}".`;
  return oneLine(`No node of ${place} has the property "${short}".${advice}`);
}
