import type { ViewMode } from '../model/view-mode.ts';

/** What an engine is given, and what it gives back: geometry alone, as plain data that can cross to a worker. */

export type Engine = 'layered' | 'elk';

export interface LayoutNode {
  /** Distinct within a graph. A node with the same id in an earlier layout is the same node. */
  readonly id: string;
  readonly width: number;
  readonly height: number;
}

export interface LayoutEdge {
  /** Positions in the graph's nodes. They are equal for a self-loop. */
  readonly from: number;
  readonly to: number;
  /** Where the edge leaves its source's bottom, from that box's left. Edges that share it share a trunk. */
  readonly fromX: number;
  /** Where the edge enters its user's top, from that box's left. */
  readonly toX: number;
  /** Known to close a loop, so drawn upwards. The engine breaks any cycle that remains. */
  readonly back: boolean;
  /** 0 for data; 1 for control flow; 2 for the likeliest way through the control flow. */
  readonly spine: 0 | 1 | 2;
  /** Part of a run of control flow: its user is placed so that it goes straight down. */
  readonly straight: boolean;
  /** Among enclosures, the edge is cut if it spans more layers than this, whatever the options say. */
  readonly longestSpan?: number;
}

export interface LayoutGraph {
  readonly nodes: readonly LayoutNode[];
  readonly edges: readonly LayoutEdge[];
  /** For the blocks view. Each node is in exactly one cluster; a cluster may be empty. */
  readonly clusters?: readonly LayoutCluster[];
  /** For a folded graph, in any view. It takes the place of `clusters`. */
  readonly nesting?: Nesting;
}

/** Frames that hold nodes and other frames. */
export interface Nesting {
  /** Each comes after the enclosure that holds it. */
  readonly enclosures: readonly LayoutEnclosure[];
  /** By node: the position of the innermost enclosure that holds it, or -1. */
  readonly enclosureOf: readonly number[];
}

export interface LayoutEnclosure {
  /** A node with this id in an earlier layout is the same thing while it was closed, and the reverse. */
  readonly id: string;
  /** A position in the enclosures, or -1. */
  readonly parent: number;
  readonly titleWidth: number;
  readonly titleHeight: number;
  /** Whether control enters at its first layer and leaves from its last, as in a basic block. */
  readonly isBlock: boolean;
}

/** A basic block that is drawn as a frame around its nodes. */
export interface LayoutCluster {
  readonly id: string;
  /** Positions in the graph's nodes. */
  readonly nodes: readonly number[];
  /** Positions in the graph's clusters. */
  readonly successors: readonly number[];
  /** Room for the frame's title, at its top left. */
  readonly titleWidth: number;
  readonly titleHeight: number;
}

export interface LayoutOptions {
  readonly view: ViewMode;
  /** Unset, the engine that suits the view and the graph's size is chosen. */
  readonly engine?: Engine;
  /** Whether very long edges are cut into stubs. */
  readonly cutLongEdges: boolean;
  /** The layout on screen. Its nodes keep their positions unless moving them saves crossings. */
  readonly previous?: Layout;
}

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface LayoutFrame extends Rectangle {
  /** Where the room for its title starts, from its left side. No edge passes there. */
  readonly titleX?: number;
}

export interface Layout {
  readonly ids: readonly string[];
  /** Each node's top left corner. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /**
   * Edge `e` is the line through the (x, y) pairs from `points[2 * routeStarts[e]]` up to
   * `points[2 * routeStarts[e + 1]]`, from source to user. An edge that is cut has no points.
   */
  readonly points: Float64Array;
  readonly routeStarts: Uint32Array;
  /** One for each cluster or enclosure. */
  readonly frames: readonly LayoutFrame[];
  readonly bounds: Rectangle;
  /** The engine that drew it, which is ours where elkjs gave up. */
  readonly engine: Engine;
  /** What a later layout needs in order to start from this one. */
  readonly memory?: LayoutMemory;
}

export interface LayoutMemory {
  readonly fingerprint: Fingerprint;
  /** The height of each node. */
  readonly heights: Float64Array;
  /** The x of each node's middle. */
  readonly middles: Float64Array;
  readonly edges: EdgeEnds;
  readonly trunks: TrunkPositions;
  /** Each node's position in `frames`; empty outside the blocks view. */
  readonly frameOfNode: Int32Array;
  /** Set for a graph with nesting. */
  readonly nesting?: NestingMemory;
}

export interface NestingMemory {
  /** The id of each frame. */
  readonly ids: readonly string[];
  /** What was drawn directly inside each enclosure, by a hash of all that decided it. */
  readonly levels: ReadonlyMap<number, Placement>;
}

/** Where the boxes and edges of one graph lie. */
export interface Placement extends Pick<Layout, 'x' | 'y' | 'points' | 'routeStarts'> {
  readonly trunks: TrunkPositions;
}

/** The edges' fields of these names, as columns. */
export interface EdgeEnds {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly fromX: Float64Array;
  readonly toX: Float64Array;
}

/** By trunk: a hash of the port that it leaves, and its x. */
export interface TrunkPositions {
  readonly keys: Int32Array;
  readonly x: Float64Array;
}

/** Hashes of a graph and its options, which do not depend on the order of its nodes and edges. */
export interface Fingerprint {
  /** Of what is connected to what. */
  readonly structure: number;
  /** Of the structure with every size and port. */
  readonly geometry: number;
}

/** This many pixels are left free above and below a box for the stubs of its cut edges. */
export const STUB_ROOM = 16;
