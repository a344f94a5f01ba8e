import type { Problem } from '../../problem.ts';

export type CheckRule =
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
  | 'phi-lacks-input'
  | 'use-not-dominated'
  | 'data-cycle'
  | 'wrong-kind-of-input'
  | 'oop-not-in-map'
  | 'base-not-in-map';

export type C2Problem = Problem<CheckRule>;
