import type { Digraph } from '../digraph.ts';
import { largest } from '../buckets.ts';
import type { Wiring } from './wiring.ts';

/** Pieces that stand on top of each other and move as one. A column has one piece in each of its layers. */
export interface Columns {
  readonly count: number;
  /** By piece: its column, its left side from the column's axis, and its width. */
  readonly columnOf: Int32Array;
  readonly left: Float64Array;
  readonly width: Float64Array;
  /** By column: its first and last layer. */
  readonly top: Int32Array;
  readonly bottom: Int32Array;
  /** The column with the most nodes, which is usually the likeliest path of the control flow. */
  readonly spine: number;
}

/**
 * `below` gives the piece that stands under each piece, or -1. A run lies on its column's axis. Other boxes are
 * centred on it, and their trunks hang from their ports.
 */
export function stackColumns(graph: Digraph, wiring: Wiring, below: Int32Array): Columns {
  const { nodeCount, inlet, outlet, pinStarts, pinPiece, pinOffset, trunkBus } = wiring;
  const columnOf = new Int32Array(below.length);
  const left = new Float64Array(below.length);
  const width = new Float64Array(below.length);
  const top = new Int32Array(below.length);
  const bottom = new Int32Array(below.length);
  const nodeCounts = new Int32Array(below.length);
  width.set(graph.width);

  const stack = (first: number, column: number): void => {
    top[column] = wiring.top[first];
    for (let piece = first, run = 0; piece >= 0; piece = below[piece]) {
      columnOf[piece] = column;
      bottom[column] = wiring.bottom[piece];
      if (piece < nodeCount) {
        const through = Number.isNaN(inlet[piece]) ? outlet[piece] : inlet[piece];
        left[piece] = run - (Number.isNaN(through) ? width[piece] / 2 : through);
        // A run steps aside where it does not leave a box right below its way in.
        run = left[piece] + outlet[piece] || 0;
        nodeCounts[column]++;
      } else if (piece !== first) {
        const feed = pinStarts[trunkBus[piece - nodeCount]];
        left[piece] = left[pinPiece[feed]] + pinOffset[feed];
      }
    }
  };
  const isBelow = markedIn(below);
  let count = 0;
  for (let piece = 0; piece < below.length; piece++) if (!isBelow[piece]) stack(piece, count++);
  const spine = nodeCounts.indexOf(largest(nodeCounts, 0));
  return { count, columnOf, left, width, top: top.subarray(0, count), bottom: bottom.subarray(0, count), spine };
}

/** Extends the runs' stacks by every link that is the only one, or the only long one, at both of its ends. */
export function chainsOf({ pinStarts, pinPiece, top, bottom, nodeCount, runBelow, channel }: Wiring): Int32Array {
  const below = runBelow.slice();
  const inRun = markedIn(runBelow);
  const isBelow = inRun.slice();
  const join = (bus: number): void => {
    const above = pinPiece[pinStarts[bus]];
    const isOnly = pinStarts[bus + 1] - pinStarts[bus] === 2;
    for (let pin = pinStarts[bus] + 1; pin < pinStarts[bus + 1] && below[above] < 0 && !inRun[above]; pin++) {
      const piece = pinPiece[pin];
      if (isBelow[piece] || runBelow[piece] >= 0 || top[piece] !== bottom[above] + 1) continue;
      if (!isOnly && piece < nodeCount) continue;
      below[above] = piece;
      isBelow[piece] = 1;
    }
  };
  for (let bus = 0; bus < channel.length; bus++) join(bus);
  return below;
}

/** By piece: 1 if it stands under another. */
function markedIn(below: Int32Array): Uint8Array {
  const isBelow = new Uint8Array(below.length);
  for (let piece = 0; piece < below.length; piece++) if (below[piece] >= 0) isBelow[below[piece]] = 1;
  return isBelow;
}
