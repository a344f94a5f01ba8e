// After it has inlined a call late, C2 gives that call's position to every node that it makes from then on. Such a
// stamp shows in that its nodes descend from several other positions, or have a JVM state that says otherwise.
import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { Frame } from '../../positions.ts';
import { framesOf } from '../positions.ts';
import { printsStatePosition, statePositionOf } from '../state/state-position.ts';
import type { Ancestry } from './ancestors.ts';

export type IsStamp = (note: string) => boolean;

/** A node's position as the dump writes it, which can be compared without being parsed. */
export function noteOf(phase: Phase, row: NodeRow): string {
  return phase.property(row, 'jvms') ?? phase.property(row, 'bci') ?? '';
}

export function keyOf(frames: readonly Frame[]): string {
  return frames.map(({ method, bci }) => `${method}@${bci};`).join('');
}

export function findStamps(phase: Phase, ancestry: Ancestry): IsStamp {
  const witnesses = new Map<string, NodeRow[]>();
  for (const row of phase.rows) {
    if (!phase.property(row, 'debug_orig') || ancestry.isParsed(row)) continue;
    const note = noteOf(phase, row);
    if (!witnesses.get(note)?.push(row)) witnesses.set(note, [row]);
  }
  const verdicts = new Map<string, boolean>();
  return (note) => {
    let verdict = verdicts.get(note);
    if (verdict === undefined)
      verdicts.set(note, (verdict = haveSeveralOrigins(phase, ancestry, witnesses.get(note) ?? [])));
    return verdict;
  };
}

/** `rows` have one position. Tells whether they come from at least two others. */
function haveSeveralOrigins(phase: Phase, ancestry: Ancestry, rows: readonly NodeRow[]): boolean {
  if (rows.length < 2) return false;
  const own = keyOf(framesOf(phase, rows[0]));
  const others = new Set<string>();
  for (const row of rows) {
    const origin = keyOf(
      printsStatePosition(phase, row) ? statePositionOf(phase, row) : (ancestry.positionOf(row) ?? []),
    );
    // A node of a method that was inlined late has the position of the call as its outer frames, and is right.
    if (!own.endsWith(origin) && others.add(origin).size > 1) return true;
  }
  return false;
}
