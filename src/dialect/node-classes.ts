import type { NodeRow, Phase } from '../model/phase.ts';

/** Each class of nodes, with the key under which its nodes are counted. */
export const COUNT_KEYS = {
  vector: 'vectors',
  load: 'loads',
  store: 'stores',
  allocation: 'allocations',
  lock: 'locks',
  call: 'calls',
  'virtual-call': 'virtualCalls',
  'range-check': 'rangeChecks',
  'null-check': 'nullChecks',
  trap: 'traps',
  safepoint: 'safepoints',
  spill: 'spills',
} as const;

/** Something that a node does when the code runs, whatever its opcode is in this phase. */
export type NodeClass = keyof typeof COUNT_KEYS;

export const NODE_CLASSES = Object.keys(COUNT_KEYS) as readonly NodeClass[];

/** How many nodes and loops a part of a graph has, and how many nodes of each class. */
export type NodeCounts = Record<'nodes' | 'loops' | (typeof COUNT_KEYS)[NodeClass], number>;

/** What nodes do. One node stands for each thing that is done, so that counts can be compared between phases. */
export interface NodeClasses {
  /** A node may have several classes: a vector store is a `vector` and a `store`. */
  classesOf(phase: Phase, row: NodeRow): readonly NodeClass[];
  /** Why a trap leaves the compiled code, such as `range_check`. Undefined for a node that is no trap. */
  trapReasonOf(phase: Phase, row: NodeRow): string | undefined;
  /** The Java method that a call goes to, such as `java.util.HashMap::hash`. Undefined for any other node. */
  calleeOf(phase: Phase, row: NodeRow): string | undefined;
  /** How a node ends the compiled code. `halt` is an end that never goes back to the caller, as after a trap. */
  exitKindOf(phase: Phase, row: NodeRow): 'return' | 'throw' | 'halt' | undefined;
  /** What a vector operation works on, such as `8 x float`. Undefined where the dump does not tell. */
  vectorTypeOf(phase: Phase, row: NodeRow): string | undefined;
}

export function zeroCounts(): NodeCounts {
  const keys = ['nodes', 'loops', ...Object.values(COUNT_KEYS)];
  return Object.fromEntries(keys.map((key) => [key, 0])) as NodeCounts;
}

export function addCounts(total: NodeCounts, part: Readonly<NodeCounts>): void {
  for (const key of Object.keys(total) as (keyof NodeCounts)[]) total[key] += part[key];
}

/** Counts nodes by class. `loops` is left at 0. */
export function countNodes(classes: NodeClasses, phase: Phase, rows: readonly NodeRow[]): NodeCounts {
  const counts = zeroCounts();
  counts.nodes = rows.length;
  for (const row of rows) for (const nodeClass of classes.classesOf(phase, row)) counts[COUNT_KEYS[nodeClass]]++;
  return counts;
}
