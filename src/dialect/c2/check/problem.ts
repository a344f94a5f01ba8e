import type { NodeId } from '../../../model/phase.ts';

export type Rule =
  | 'missing-node'
  | 'unreachable-control'
  | 'no-successor'
  | 'several-successors'
  | 'region-without-control'
  | 'region-not-block-start'
  | 'phi-without-region'
  | 'phi-input-without-path'
  | 'phi-input-is-control'
  | 'phi-input-not-dominating'
  | 'oop-not-in-map'
  | 'base-not-in-map';

export interface Problem {
  readonly node: NodeId;
  readonly rule: Rule;
  /** A sentence about the node, which it does not name. */
  readonly message: string;
  /** The input or slot at fault, where a node can break one rule several times. */
  readonly part?: string;
}
