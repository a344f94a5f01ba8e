import type { Block, Edge, NodeId, NodeRow, Phase, Use } from '../model/phase.ts';

export interface Schedule {
  /** The entry block is first. */
  readonly blocks: readonly Block[];
  /** Whether the blocks are ours and not the compiler's. */
  readonly estimated: boolean;
}

export interface FullSchedule extends Schedule {
  /** The nodes that the compiler's blocks omit. */
  readonly unscheduled: ReadonlySet<NodeId>;
}

/** Which nodes and edges of a graph are control flow, and the basic blocks that they form. */
export interface ControlFlow {
  /** Whether the node is a step of the control flow. */
  isControl(phase: Phase, row: NodeRow): boolean;
  /** Whether the node only holds the graph together, as C2's Root does. A walk does not pass through it. */
  isRoot(phase: Phase, row: NodeRow): boolean;
  /** The control edges that leave a node. */
  successorsOf(phase: Phase, row: NodeRow): readonly Use[];
  /** Whether the edge runs against the flow: into the root, or around a loop into its head or one of its phis. */
  isBackEdge(phase: Phase, edge: Edge): boolean;
  /** 0 for an edge that is not control flow, 2 for one on the likeliest way from the start to the exit, else 1. */
  spineOf(phase: Phase, edge: Edge): 0 | 1 | 2;
  /** The dump's own blocks; where it has none, or with `estimate`, estimated blocks that hold each node once. */
  blocksOf(phase: Phase, options?: { readonly estimate?: boolean }): Schedule;
  /** Like `blocksOf`, but every node is in exactly one block, as a drawing needs. */
  blocksOfAllNodes(phase: Phase): FullSchedule;
  /** How often the compiler expects the block to run, relative to the others. */
  blockFrequency(phase: Phase, block: Block): number | undefined;
}
