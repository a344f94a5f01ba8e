import type { Dialect } from '../../dialect/dialect.ts';
import type { Method } from '../../model/dump.ts';
import type { NodeId, NodeRow, Phase } from '../../model/phase.ts';
import type { PhaseFigures } from '../summary/figures.ts';

/** One way in which a method's code differs between two runs. */
export interface Finding {
  /**
   * A count's key, `inLoops.` and a key, or one of `trapReasons`, `loop`, `inlining`, `outcome`, `phase`, `graph` and
   * `compilation`.
   */
  readonly kind: string;
  /** A number for a count. Null for something that this run lacks. */
  readonly before: FindingValue;
  readonly after: FindingValue;
  readonly message: string;
  /** Where to look in each of the two phases. */
  readonly nodes: { readonly before: readonly NodeId[]; readonly after: readonly NodeId[] };
}

export type FindingValue = number | string | Readonly<Record<string, number | string | null>> | null;

/** A method's code in one of the two runs. */
export interface RunFigures extends PhaseFigures {
  readonly dialect: Dialect;
  readonly phase: Phase;
  readonly method: Method | null;
}

export const NO_NODES: Finding['nodes'] = { before: [], after: [] };

/** The nodes that `rowsIn` gives for each of the two versions. */
export function nodesIn(
  before: RunFigures,
  after: RunFigures,
  rowsIn: (version: RunFigures) => readonly NodeRow[],
): Finding['nodes'] {
  const idsIn = (version: RunFigures): NodeId[] => rowsIn(version).map((row) => version.phase.ids[row]);
  return { before: idsIn(before), after: idsIn(after) };
}
