import type { Dialect } from '../dialect/dialect.ts';
import type { Pairing } from '../graph/pairing.ts';
import type { NodeId, Phase } from '../model/phase.ts';

export interface CompareOptions {
  /** The phases come from different compilations: ids mean nothing, and addresses are no difference. */
  readonly acrossRuns?: boolean;
  /** With `acrossRuns`: the runs are of two versions of the compiler, so only what both say alike is compared. */
  readonly acrossVersions?: boolean;
  /** Count a node as changed when only bookkeeping differs, such as its `idx`. */
  readonly bookkeeping?: boolean;
}

export interface Difference {
  readonly dialect: Dialect;
  readonly before: Phase;
  readonly after: Phase;
  readonly acrossRuns: boolean;
  readonly acrossVersions: boolean;
  /** Ids of `after`. */
  readonly added: readonly NodeId[];
  /** Ids of `before`. */
  readonly removed: readonly NodeId[];
  /** Ids of `after`: the nodes whose inputs differ. */
  readonly rewired: readonly NodeId[];
  /** Ids of `after`: the nodes whose properties differ. */
  readonly changed: readonly NodeId[];
  /** Removed nodes, each with the node of `after` that its users take instead. */
  readonly replaced: readonly { readonly from: NodeId; readonly to: NodeId }[];
  /** Every node that is in both phases, by its id in each. */
  readonly matched: readonly (readonly [NodeId, NodeId])[];
  /** `matched`, from `before` to `after`. */
  readonly forward: ReadonlyMap<NodeId, NodeId>;
  readonly backward: ReadonlyMap<NodeId, NodeId>;
  /** `matched`, by row. */
  readonly pairing: Pairing;
}

/** Whether one of two compared phases is cut or damaged. They may then differ in more than their difference lists. */
export function hasIncompleteSide({ before, after }: { readonly before: Phase; readonly after: Phase }): boolean {
  return before.incomplete || after.incomplete;
}

export interface Counts {
  readonly added: number;
  readonly removed: number;
  readonly rewired: number;
  readonly changed: number;
}

export function countsOf({ added, removed, rewired, changed }: Difference): Counts {
  return { added: added.length, removed: removed.length, rewired: rewired.length, changed: changed.length };
}

export function differs({ added, removed, rewired, changed }: Counts): boolean {
  return added + removed + rewired + changed > 0;
}
