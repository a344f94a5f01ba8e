import type { Compilation } from '../model/dump.ts';
import type { NodeRow } from '../model/phase.ts';
import type { Frame, JavaPositions } from './positions.ts';

/**
 * Where a position comes from. `own` is what the dump says of the node. `inferred` is an ancestor's, or for a loop
 * its body's. `doubtful` is the node's own where the compiler gave that one position to many unrelated nodes, and no
 * ancestor knows better.
 */
export type PositionBasis = 'own' | 'inferred' | 'doubtful';

export interface NodePosition {
  /** Innermost first. It is empty for a node that has none. */
  readonly frames: readonly Frame[];
  readonly basis: PositionBasis;
}

/** The part of a dialect that knows Java positions. */
export interface PositionRules {
  readonly positions: JavaPositions;
  /** Corrects the positions in a phase from earlier phases. Absent for a compiler that keeps them right. */
  inferPositions?(compilation: Compilation, position: number): Promise<(row: NodeRow) => NodePosition>;
  /**
   * The part of `inferPositions` that is fast enough for every compilation of a run: a machine node with no position
   * takes that of the node that it was made from.
   */
  inheritPositions?(compilation: Compilation, position: number): Promise<(row: NodeRow) => readonly Frame[]>;
}

/** The best known positions of one phase's nodes. It stands in for the dialect's `positions`, for that phase only. */
export interface PhasePositions extends JavaPositions {
  positionOf(row: NodeRow): NodePosition;
}

/** Finds the best known positions in the phase at `position`, for which it may read a few earlier phases. */
export async function positionsIn(
  dialect: PositionRules,
  compilation: Compilation,
  position: number,
): Promise<PhasePositions> {
  const phase = await compilation.readPhase(position);
  const positionOf =
    (await dialect.inferPositions?.(compilation, position)) ??
    ((row: NodeRow): NodePosition => ({ frames: dialect.positions.framesOf(phase, row), basis: 'own' }));
  return { ...dialect.positions, positionOf, framesOf: (_, row) => positionOf(row).frames };
}

/** What to say after a position that is not simply the node's own. */
export const BASIS_NOTES: Readonly<Record<PositionBasis, string>> = {
  own: '',
  inferred: 'inferred',
  doubtful: 'doubtful: the compiler gave this position to many unrelated nodes',
};
