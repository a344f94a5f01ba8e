import { bucketBy, type Buckets } from '../buckets.ts';
import { ABOVE, BELOW, type Wiring } from './wiring.ts';
import type { Columns } from './stack-columns.ts';

/**
 * The wiring as ordering and placing see it: links from the pin that feeds a bus to each of its pins in another
 * column. Link `l` has the ends `2 * l` and `2 * l + 1`, so `end ^ 1` is the opposite end. ColumnLinks, and the buses that
 * have any, are numbered from the top channel down.
 */
export interface ColumnLinks {
  /** By end. The offset is from the column's axis. */
  readonly column: Int32Array;
  readonly offset: Float64Array;
  readonly side: Uint8Array;
  /** By end: 1 if it lies right of the wire that joins its column's pieces in this channel, -1 if left, else 0. */
  readonly flank: Int8Array;
  readonly endsByColumn: Buckets;
  /** By link. */
  readonly bus: Int32Array;
  readonly channel: Int32Array;
  readonly isControl: Uint8Array;
  readonly leavesTrunk: Uint8Array;
  /** The first link of each bus, and the first bus of each channel. */
  readonly busStarts: Int32Array;
  readonly channelStarts: Int32Array;
}

export function columnLinksOf(wiring: Wiring, columns: Columns): ColumnLinks {
  const { pinStarts, pinPiece, pinOffset, pinSides, busesByChannel, layerCount } = wiring;
  const { columnOf, left } = columns;
  const most = pinPiece.length - wiring.channel.length;
  const column = new Int32Array(2 * most);
  const offset = new Float64Array(2 * most);
  const side = new Uint8Array(2 * most);
  const flank = new Int8Array(2 * most);
  const bus = new Int32Array(most);
  const channel = new Int32Array(most);
  const isControl = new Uint8Array(most);
  const leavesTrunk = new Uint8Array(most);
  const busStarts = new Int32Array(wiring.channel.length + 1);
  const channelStarts = new Int32Array(layerCount + 2);
  const joints = jointsOf(wiring, columns);

  const setEnd = (end: number, pin: number): void => {
    const piece = pinPiece[pin];
    column[end] = columnOf[piece];
    offset[end] = left[piece] + pinOffset[pin];
    side[end] = pinSides[pin] === BELOW ? BELOW : ABOVE;
    flank[end] = Math.sign(pinOffset[pin] - joints[2 * piece + (side[end] === ABOVE ? 1 : 0)]) || 0;
  };
  let count = 0;
  let busCount = 0;
  const addBus = (wired: number): void => {
    const feed = pinStarts[wired];
    for (let pin = feed + 1; pin < pinStarts[wired + 1]; pin++) {
      if (columnOf[pinPiece[pin]] === columnOf[pinPiece[feed]]) continue;
      setEnd(2 * count, feed);
      setEnd(2 * count + 1, pin);
      bus[count] = busCount;
      channel[count] = wiring.channel[wired];
      leavesTrunk[count] = pinPiece[feed] >= wiring.nodeCount ? 1 : 0;
      isControl[count++] = wiring.pinIsControl[pin];
    }
    if (count > busStarts[busCount]) busStarts[++busCount] = count;
  };
  for (let at = 0; at <= layerCount; at++) {
    for (let member = busesByChannel.starts[at]; member < busesByChannel.starts[at + 1]; member++) {
      addBus(busesByChannel.members[member]);
    }
    channelStarts[at + 1] = busCount;
  }
  const used = column.subarray(0, 2 * count);
  const endsByColumn = bucketBy(used, columns.count);
  return {
    column: used,
    offset,
    side,
    flank,
    endsByColumn,
    bus,
    channel,
    isControl,
    leavesTrunk,
    busStarts,
    channelStarts,
  };
}

/** For each piece, where the wires within its column meet its top and its bottom; NaN where none does. */
function jointsOf({ pinStarts, pinPiece, pinOffset, top, channel }: Wiring, { columnOf }: Columns): Float64Array {
  const joints = new Float64Array(2 * top.length).fill(NaN);
  for (let bus = 0; bus < channel.length; bus++) {
    const feed = pinStarts[bus];
    for (let pin = feed + 1; pin < pinStarts[bus + 1]; pin++) {
      if (columnOf[pinPiece[pin]] !== columnOf[pinPiece[feed]]) continue;
      joints[2 * pinPiece[pin]] = pinOffset[pin];
      joints[2 * pinPiece[feed] + 1] = pinOffset[feed];
    }
  }
  return joints;
}
