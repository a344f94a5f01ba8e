import type { NodeId } from '../model/phase.ts';

/** A defect that a dialect's checks found in a graph. */
export interface Problem<Rule extends string = string> {
  readonly node: NodeId;
  readonly rule: Rule;
  /** A sentence about the node, which it does not name. */
  readonly message: string;
  /** The input or slot at fault, where a node can break one rule several times. */
  readonly part?: string;
}
