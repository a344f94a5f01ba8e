import type { Dialect } from '../dialect/dialect.ts';
import type { Paint } from '../dialect/filters.ts';
import type { SampleShare } from '../dialect/sample-shares.ts';
import type { GroupKey } from '../model/folding.ts';
import type { Edge, NodeId, Phase } from '../model/phase.ts';

/** A place on a figure's top or bottom where connections end. */
export interface Slot {
  /** The number of the input, on an input slot. Filters may drop empty slots, so it need not be the slot's position. */
  readonly index?: number;
  /** The label of the edge that ends here, which is the name of its port. */
  readonly label?: string;
  /** The node that is folded into this slot, if any. */
  readonly folded?: { readonly id: NodeId; readonly label: string; readonly paint: Paint };
}

/** A node that has a box of its own. */
export interface Figure {
  readonly id: NodeId;
  /** The template's text, printable, a line each. There is at least one line. */
  readonly lines: readonly string[];
  /** Lines that filters add below the text: a callee, a trap reason, types, liveness. */
  readonly details: readonly string[];
  readonly paint: Paint;
  /** On the frontier of an extraction. */
  readonly faint: boolean;
  readonly warning?: string;
  /** From left to right. */
  readonly inputs: readonly Slot[];
  readonly outputs: readonly Slot[];
  /** Set if the box is a closed group and not a node. The figure's id is then the group's key. */
  readonly group?: DrawnGroup;
}

/** A group of a folded diagram: one box while it is closed, and an enclosure while it is open. */
export interface DrawnGroup {
  readonly key: GroupKey;
  /** The one `hidden` group holds the nodes that are neither drawn nor in another closed group. */
  readonly kind: 'loop' | 'method' | 'cold' | 'section' | 'hidden';
  readonly title: string;
  readonly details: readonly string[];
  /** The nodes that a closed group stands for. An open group has none. */
  readonly members: readonly NodeId[];
  /** Whether the likeliest way through the control flow passes through it. */
  readonly isLikely: boolean;
  /** Whether a node of a closed group has a warning. */
  readonly hasWarning?: boolean;
  readonly samples?: SampleShare & { readonly paint: Paint };
}

/** The open groups of a folded diagram, and what lies in each. A parent is a position in `groups`, or -1. */
export interface Enclosures {
  /** Each comes after the one that holds it. */
  readonly groups: readonly DrawnGroup[];
  readonly groupParents: readonly number[];
  readonly figureParents: readonly number[];
  readonly blockParents: readonly number[];
}

export interface Connection {
  /** Positions in the diagram's figures, and in those figures' outputs and inputs. */
  readonly from: number;
  readonly fromSlot: number;
  readonly to: number;
  readonly toSlot: number;
  /** The phase's own edge that this stands for. Its source may be folded into the figure `from`. */
  readonly edge: Edge;
  readonly paint: Paint;
  /** An invisible connection still shapes the layout. */
  readonly style: 'normal' | 'dashed' | 'bold' | 'invisible';
  /** Whether it closes a loop: into Root, or the back edge of a loop or of a loop's phi. */
  readonly back: boolean;
  /** 0 for data; 1 for control flow; 2 for the likeliest way through the control flow. */
  readonly spine: 0 | 1 | 2;
  /** If an end is a closed group: all the edges that this stands for. */
  readonly bundle?: readonly Edge[];
  /** If this is set, it is drawn as two stubs however short it is, and the one at its source has this text. */
  readonly stubLabel?: string;
}

export interface DiagramBlock {
  readonly name: string;
  /** Positions in the diagram's figures, in the order of execution. */
  readonly figures: readonly number[];
  /** Its place in the order of the whole control flow, which tells a back edge although other blocks are left out. */
  readonly rank: number;
  /** Positions in the diagram's blocks. */
  readonly successors: readonly number[];
  readonly frequency?: number;
  /** Its part of a recording's samples, if it has any and they are shown. */
  readonly samples?: SampleShare & { readonly paint: Paint };
  /** Set if this stands for the blocks of a closed group. Its one figure is then that group's box. */
  readonly group?: DrawnGroup;
}

/** What is shown of a phase, with no geometry. */
export interface Diagram {
  readonly phase: Phase;
  readonly dialect: Dialect;
  readonly figures: readonly Figure[];
  readonly connections: readonly Connection[];
  /** Empty in the sea view. In the others, each figure is in exactly one block. */
  readonly blocks: readonly DiagramBlock[];
  readonly blocksEstimated: boolean;
  /** Set if the diagram is folded. */
  readonly enclosures?: Enclosures;
  /** The live ranges that filters gave a colour, by id. */
  readonly rangePaints: ReadonlyMap<string, Paint>;
  /** Scripts that failed. The diagram is as the other filters made it. */
  readonly errors: readonly { readonly filter: string; readonly line?: number; readonly message: string }[];
}
