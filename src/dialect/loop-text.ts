import { count } from '../model/text.ts';
import type { LoopFacts } from './loops.ts';
import { COUNT_KEYS, NODE_CLASSES, type NodeClass, type NodeCounts } from './node-classes.ts';

/** Such as `main loop 1048`, `counted loop 229` or `loop 104`. `idx` is that of the head. */
export function loopTitle({ kind, role }: Pick<LoopFacts, 'kind' | 'role'>, idx: string): string {
  const adjective = role ?? (kind === 'plain' ? null : kind);
  return adjective === null ? `loop ${idx}` : `${adjective} loop ${idx}`;
}

/** Such as `2 range checks`. */
export function classCountText(nodeClass: NodeClass, amount: number): string {
  return count(amount, nodeClass === 'vector' ? 'vector operation' : nodeClass.replace('-', ' '));
}

/** The classes of which there is at least one node, with their counts. */
export function presentClasses(counts: Readonly<NodeCounts>): { nodeClass: NodeClass; amount: number }[] {
  const all = NODE_CLASSES.map((nodeClass) => ({ nodeClass, amount: counts[COUNT_KEYS[nodeClass]] }));
  return all.filter(({ amount }) => amount > 0);
}

/** How many vector operations of one kind and type a loop has. */
export interface VectorCount {
  readonly operation: 'load' | 'store' | 'operation';
  /** Such as `8 x float`. */
  readonly type: string | null;
  readonly count: number;
}

/** Such as `2 vector stores of 8 x float`. */
export function vectorCountText({ operation, type, count: amount }: VectorCount): string {
  const noun = operation === 'operation' ? 'other vector operation' : `vector ${operation}`;
  return `${count(amount, noun)} of ${type ?? 'an unknown type'}`;
}

/** Stands in place of the causes for which a loop is not vectorized, if none was found. */
export const NO_OBSTACLE_TEXT = 'its nodes show no cause';
