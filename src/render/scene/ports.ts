/** The ports along one side of a box, from left to right. */
export interface PortRow {
  /** The least room for each port. */
  readonly widths: readonly number[];
  /** The port by which a straight run of control flow passes, if any does. */
  readonly through?: number;
}

/** A box's width, and the middle of each port from its left. */
export interface PortPositions {
  readonly width: number;
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
}

/** Places are multiples of this, so that sums of them are exact and a straight line is truly vertical. */
const GRAIN = 1 / 64;

/**
 * Spreads the ports over a box that is at least so wide. Where a run passes through, it leaves right below where it
 * entered, and that is as near to `wanted`, a share of the width, as the other ports allow.
 */
export function placePorts(top: PortRow, bottom: PortRow, leastWidth: number, wanted?: number): PortPositions {
  if (top.through === undefined || bottom.through === undefined) {
    const width = Math.max(leastWidth, sum(top.widths), sum(bottom.widths));
    return { width, inputs: evenly(top.widths, width), outputs: evenly(bottom.widths, width) };
  }
  const left = Math.max(roomBefore(top.widths, top.through), roomBefore(bottom.widths, bottom.through));
  const right = Math.max(roomAfter(top.widths, top.through), roomAfter(bottom.widths, bottom.through));
  const width = Math.max(leastWidth, left + right);
  const natural = wanted === undefined ? evenly(top.widths, width)[top.through] : wanted * width;
  const axis = Math.max(left, Math.min(width - right, natural));
  return {
    width,
    inputs: around(top.widths, top.through, axis, width),
    outputs: around(bottom.widths, bottom.through, axis, width),
  };
}

function sum(widths: readonly number[]): number {
  return widths.reduce((total, width) => total + width, 0);
}

function roomBefore(widths: readonly number[], port: number): number {
  return sum(widths.slice(0, port)) + widths[port] / 2;
}

function roomAfter(widths: readonly number[], port: number): number {
  return sum(widths) - roomBefore(widths, port);
}

function evenly(widths: readonly number[], total: number): number[] {
  const spare = (total - sum(widths)) / widths.length;
  return middles(widths, () => spare);
}

/** One port stands at `axis`, and the others share the room on either side of it. */
function around(widths: readonly number[], through: number, axis: number, total: number): number[] {
  const before = (axis - roomBefore(widths, through)) / (through + 0.5);
  const after = (total - axis - roomAfter(widths, through)) / (widths.length - through - 0.5);
  return middles(widths, (port) => (port <= through ? before : after)).with(through, snapped(axis));
}

/** `gapBefore` is the spare room left of a port, of which the first has half. */
function middles(widths: readonly number[], gapBefore: (port: number) => number): number[] {
  let right = -gapBefore(0) / 2;
  return widths.map((width, port) => snapped((right += gapBefore(port) + width) - width / 2));
}

function snapped(place: number): number {
  return Math.round(place / GRAIN) * GRAIN;
}
