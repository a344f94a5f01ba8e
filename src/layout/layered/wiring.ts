import type { Buckets } from '../buckets.ts';

/** The sides of its channel that a pin reaches. A trunk that only branches there reaches both. */
export const ABOVE = 1;
export const BELOW = 2;
export const BOTH = ABOVE | BELOW;

/**
 * The edges as wires. All edges from one port share a vertical trunk through the layers below it, and one through
 * the layers above it. In the channels between layers, a horizontal bus joins pins: a port or trunk that feeds the
 * bus, and the inputs and trunks that it feeds. Channel `c` lies above layer `c`.
 *
 * A piece is what takes room in layers: first the nodes, then the trunks.
 */
export interface Wiring {
  readonly nodeCount: number;
  readonly layerCount: number;
  /** By piece: its first and last layer. */
  readonly top: Int32Array;
  readonly bottom: Int32Array;
  /** By piece: the next piece down a straight run of control flow, or -1. */
  readonly runBelow: Int32Array;
  /** By node: where its run enters it and where it leaves, from its left; NaN if none does. */
  readonly inlet: Float64Array;
  readonly outlet: Float64Array;
  /** By trunk: the bus that feeds it, and a name that it keeps from one layout to the next. */
  readonly trunkBus: Int32Array;
  readonly trunkKey: Int32Array;
  /** By bus. It has the pins from `pinStarts[b]` up to `pinStarts[b + 1]`, of which the first feeds it. */
  readonly channel: Int32Array;
  readonly pinStarts: Int32Array;
  readonly busesByChannel: Buckets;
  /** By pin. The offset is from the piece's left. */
  readonly pinPiece: Int32Array;
  readonly pinOffset: Float64Array;
  readonly pinSides: Uint8Array;
  readonly pinIsControl: Uint8Array;
  /** By edge: the bus from which it enters its user, or -1 if it is cut. */
  readonly lastBus: Int32Array;
}
