import type { Digraph } from '../digraph.ts';
import { STUB_ROOM } from '../graph.ts';
import { bucketBy, membersOf } from '../buckets.ts';
import type { Tracks } from './assign-tracks.ts';
import type { Wiring } from './wiring.ts';
import type { StubSides } from './cut-edges.ts';

/** Between a box and the nearest track. Above a box there is an arrowhead to fit. */
const BELOW_BOX = 8;
const ABOVE_BOX = 12;
const PITCH = 6;
const LEAST_PITCH = 3;
/** The tracks of a crowded channel move closer together, from this height of them on. */
const CROWDED = 96;
/** How much higher than it needs to be a channel may stay, so that the layers around it keep their places. */
const MOST_SLACK = 64;

/** The room between layers. A drawing is pressed from `usual` towards `least` only to keep former positions. */
export interface Gap {
  readonly usual: number;
  readonly least: number;
}

export interface VerticalPositions {
  /** By layer: the y of its boxes' tops. */
  readonly layerY: Float64Array;
  /** By bus. */
  readonly busY: Float64Array;
}

/** Makes each layer as high as its highest box, and each channel as high as its tracks and stubs need. */
export function spaceLayers(
  graph: Digraph,
  wiring: Wiring,
  tracks: Tracks,
  { gap, stubs }: { gap: Gap; stubs: StubSides },
  formerTops?: Float64Array,
): VerticalPositions {
  const { layerCount, top: layerOf } = wiring;
  // By channel: the height of the layer above it.
  const heights = new Float64Array(layerCount + 1);
  graph.height.forEach((height, node) => (heights[layerOf[node] + 1] = Math.max(heights[layerOf[node] + 1], height)));
  const { before, after } = marginsOf(wiring, stubs);
  const between = tracks.counts.map((count) => Math.max(0, count - 1));
  const stepsWith = (least: number, pitch: (channel: number) => number): Float64Array =>
    heights.map((height, at) => height + Math.max(least, before[at] + between[at] * pitch(at) + after[at]));

  const usual = stepsWith(gap.usual, (at) => pitchIn(CROWDED, between[at]));
  const layerY = formerTops
    ? nearFormer(
        formerLayers(wiring, formerTops),
        stepsWith(gap.least, () => LEAST_PITCH),
        usual,
      )
    : runningSums(usual);

  const busY = new Float64Array(wiring.channel.length);
  wiring.channel.forEach((channel, bus) => {
    const start = (channel > 0 ? layerY[channel - 1] + heights[channel] : layerY[0] - usual[0]) + before[channel];
    const room = layerY[channel] - after[channel] - start;
    const pitch = pitchIn(room, between[channel]);
    busY[bus] = start + Math.floor((room - between[channel] * pitch) / 2) + tracks.trackOf[bus] * pitch;
  });
  return { layerY, busY };
}

function pitchIn(room: number, gaps: number): number {
  return gaps === 0 ? PITCH : Math.max(LEAST_PITCH, Math.min(PITCH, Math.floor(room / gaps)));
}

/** By channel: the room before its first track and after its last. */
function marginsOf(
  { layerCount, top: layerOf }: Wiring,
  { above, below }: StubSides,
): { before: Float64Array; after: Float64Array } {
  const before = new Float64Array(layerCount + 1).fill(BELOW_BOX);
  const after = new Float64Array(layerCount + 1).fill(ABOVE_BOX);
  for (let node = 0; node < above.length; node++) {
    if (above[node]) after[layerOf[node]] = STUB_ROOM + LEAST_PITCH;
    if (below[node]) before[layerOf[node] + 1] = STUB_ROOM + LEAST_PITCH;
  }
  return { before, after };
}

function runningSums(steps: Float64Array): Float64Array {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

/** By layer: the median of where its nodes were, or NaN if all are new. */
function formerLayers({ top, layerCount }: Wiring, tops: Float64Array): Float64Array {
  const known = bucketBy(
    Int32Array.from(tops, (y, node) => (Number.isNaN(y) ? -1 : top[node])),
    layerCount + 1,
  );
  return new Float64Array(layerCount + 1).map((_, layer) => {
    const former = Array.from(membersOf(known, layer), (node) => tops[node]).sort((a, b) => a - b);
    return former[former.length >> 1] ?? NaN;
  });
}

/** The y of each layer, as near its former one as the least steps between layers allow. */
function nearFormer(former: Float64Array, least: Float64Array, usual: Float64Array): Float64Array {
  const pressed = runningSums(least);
  const shifts = nearestRising(former.map((y, layer) => y - pressed[layer]));
  const layerY = shifts.map((shift, layer) => Math.round(shift) + pressed[layer]);
  const firstKnown = Math.max(
    0,
    layerY.findIndex((y) => !Number.isNaN(y)),
  );
  layerY[firstKnown] ||= 0;
  for (let layer = firstKnown; layer > 0; layer--) layerY[layer - 1] = layerY[layer] - usual[layer];
  // A new layer takes its usual room, if there is so much before the next one that has a place.
  for (let layer = shifts.length - 2; layer >= 0; layer--)
    if (Number.isNaN(shifts[layer])) shifts[layer] = shifts[layer + 1];
  for (let layer = firstKnown + 1; layer < layerY.length; layer++) {
    const limit = Number.isNaN(shifts[layer]) ? Infinity : Math.round(shifts[layer]) + pressed[layer];
    const slack = Number.isNaN(former[layer]) ? 0 : MOST_SLACK;
    layerY[layer] = Math.min(limit, layerY[layer - 1] + usual[layer] + slack);
  }
  return layerY;
}

/** The sequence that never falls and is nearest to the given one, by pooling adjacent violators. NaN stays. */
function nearestRising(values: Float64Array): Float64Array {
  const pools: { start: number; mean: number; size: number }[] = [];
  values.forEach((value, start) => {
    if (Number.isNaN(value)) return;
    let pool = { start, mean: value, size: 1 };
    for (let last = pools.at(-1); last && last.mean > pool.mean; last = pools.at(-1)) {
      const size = last.size + pool.size;
      pool = { start: last.start, mean: (last.mean * last.size + pool.mean * pool.size) / size, size };
      pools.pop();
    }
    pools.push(pool);
  });
  let pool = 0;
  return values.map((value, at) => {
    if (pools[pool + 1]?.start === at) pool++;
    return Number.isNaN(value) ? NaN : pools[pool].mean;
  });
}
