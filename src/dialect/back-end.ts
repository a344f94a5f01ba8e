import type { Compilation } from '../model/dump.ts';
import type { Block, NodeId, NodeRow, Phase } from '../model/phase.ts';
import type { Frame } from './positions.ts';

/** What a dump tells of register allocation and of the references that the garbage collector must find. */
export interface BackEnd {
  /** Where a node's value is: a register, a stack slot, or during allocation a live range. */
  registerOf(phase: Phase, row: NodeRow): string | undefined;
  /** Whether the phase says anything about registers yet. */
  hasRegisters(phase: Phase): boolean;
  /** The id of the live range that a node defines. */
  liveRangeOf(phase: Phase, row: NodeRow): string | undefined;
  /** Undefined where the phase has no live ranges, or the node is in no block. */
  nodeLiveness(phase: Phase, row: NodeRow): NodeLiveness | undefined;
  /** Undefined where the phase has no live ranges. */
  blockLiveness(phase: Phase, block: Block): BlockLiveness | undefined;
  /** Undefined for a node that is no spill copy. */
  spillKindOf(phase: Phase, row: NodeRow): SpillKind | undefined;
  /** The phase's spill copies, the hottest first. */
  spillCopiesOf(phase: Phase): readonly SpillCopy[];
  /** The property of a node that names the live range which it defines. */
  readonly liveRangeProperty: string;
  hasOopMaps(phase: Phase): boolean;
  findOopMaps(compilation: Compilation): Promise<OopMapSource>;
  /** The nodes that have an OOP map, in the order of the code. */
  safepointsOf(phase: Phase): readonly Safepoint[];
  /** Undefined for a node that has no OOP map. */
  safepointAt(phase: Phase, row: NodeRow): Safepoint | undefined;
  /** The safepoints whose maps hold a node's value or a copy of it, each with only those slots. */
  safepointsHolding(phase: Phase, row: NodeRow): readonly Safepoint[];
  /** A slot's node, the copies that its value went through, and last the node where the reference came from. */
  traceOf(phase: Phase, slot: OopMapSlot): readonly NodeId[];
}

/** Live ranges are named by their ids, and listed in order. */
export interface NodeLiveness {
  readonly defines: string | undefined;
  readonly uses: readonly string[];
  /** A phi's inputs, which are not live together: each dies on its way into the block. */
  readonly joins: readonly string[];
  /** The used ranges that are not live afterwards. */
  readonly kills: readonly string[];
  readonly liveAfter: readonly string[];
}

/** A stretch of a block in which a range is live. Its ends are indices of the block's `nodes`. */
export interface Segment {
  readonly range: string;
  /** The definition; null if the range is live into the block. */
  readonly from: number | null;
  /** The last use, or the definition if there is none; null if the range is live out of the block. */
  readonly to: number | null;
}

/** The most registers of each class that are wanted at any one point. */
export interface Pressure {
  readonly integer: number;
  /** Floating point and vector. */
  readonly float: number;
}

export interface BlockLiveness {
  readonly liveIn: readonly string[];
  readonly liveOut: readonly string[];
  readonly segments: readonly Segment[];
  readonly pressure: Pressure;
}

/**
 * A `store` goes from a register to the stack, a `load` back, a `stack` copy between two slots, and a `move` between
 * two registers. A copy is `undecided` while the allocator may still choose either for one of its ends.
 */
export type SpillKind = 'store' | 'load' | 'stack' | 'move' | 'undecided';

export interface SpillCopy {
  readonly node: NodeId;
  readonly kind: SpillKind;
  /** As `registerOf` gives them. */
  readonly from: string | null;
  readonly to: string | null;
  readonly block: string | null;
  readonly frequency: number | null;
}

export type SlotKind = 'oop' | 'narrow' | 'derived';

/** What an OOP map says of one location. */
export interface MapEntry {
  /** As the map spells it: `rbp`, or `[8]` for a stack offset. */
  readonly location: string;
  readonly kind: SlotKind;
  /** The location of the object that a derived pointer points into. */
  readonly base: string | null;
}

export interface OopMapSlot extends MapEntry {
  /** The node that defines the value; null if that is not known. */
  readonly node: NodeId | null;
}

export interface Safepoint {
  readonly id: NodeId;
  /** The offset in the code. */
  readonly offset: number | null;
  /** The Java position, innermost frame first. */
  readonly frames: readonly Frame[];
  readonly slots: readonly OopMapSlot[];
}

/** Where a compilation's OOP maps are. */
export interface OopMapSource {
  /** The position of the phase that has them; null if none has. */
  readonly position: number | null;
  /** Why other phases, or all of them, have none. */
  readonly explanation: string;
}
