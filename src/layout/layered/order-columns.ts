import type { Digraph } from '../digraph.ts';
import { bucketBy, rank, sortedBy } from '../buckets.ts';
import type { Seed } from '../seed.ts';
import type { Wiring } from './wiring.ts';
import { columnLinksOf, type ColumnLinks } from './links.ts';
import { siftColumns, type Anchors } from './sift-columns.ts';
import { chainsOf, stackColumns, type Columns } from './stack-columns.ts';

const SWEEPS = 6;
const RANKS_PER_PIXEL = 0.05;
const CHAIN_ROUNDS = 3;
const ROUNDS = 2;
const ANCHORED_ROUNDS = 4;
/** Crossings that a node or a trunk must save for each pixel that it moves from its former place. */
export const NODE_INERTIA = 1 / 120;
const TRUNK_INERTIA = 1 / 3000;

/** One order of all columns, from left to right, with few crossings. */
export function orderColumns(
  graph: Digraph,
  wiring: Wiring,
  columns: Columns,
  links: ColumnLinks,
  work: number,
): Int32Array {
  // A node and its trunk each hold the other in place, so whole chains are moved before their pieces are.
  const chains = stackColumns(graph, wiring, chainsOf(wiring));
  const chainLinks = columnLinksOf(wiring, chains);
  const coarse = siftColumns(chains, chainLinks, sweep(chains, chainLinks), { rounds: CHAIN_ROUNDS, work });

  const ranks = new Int32Array(chains.count);
  for (let rank = 0; rank < chains.count; rank++) ranks[coarse.order[rank]] = rank;
  const keys = new Int32Array(columns.count);
  for (let piece = 0; piece < wiring.top.length; piece++) keys[columns.columnOf[piece]] = ranks[chains.columnOf[piece]];
  const order = bucketBy(keys, chains.count).members;
  return siftColumns(columns, links, order, { rounds: ROUNDS, work: work - coarse.work }).order;
}

/** Orders the columns by their former places, and then moves those that save enough crossings by moving. */
export function reorderColumns(columns: Columns, links: ColumnLinks, anchors: Anchors, work: number): Int32Array {
  return siftColumns(columns, links, sortedBy(anchors.x), { rounds: ANCHORED_ROUNDS, work }, anchors).order;
}

/** Anchors each column where its pieces were. A new column starts amid its neighbours, and is free. */
export function anchorColumns(wiring: Wiring, columns: Columns, links: ColumnLinks, seed: Seed): Anchors {
  const { nodeCount, trunkKey } = wiring;
  const x = new Float64Array(columns.count).fill(NaN);
  const inertia = new Float64Array(columns.count);
  const pieces = bucketBy(columns.columnOf, columns.count);
  for (let column = 0; column < columns.count; column++) {
    const former: number[] = [];
    for (let at = pieces.starts[column]; at < pieces.starts[column + 1]; at++) {
      const piece = pieces.members[at];
      const middle = piece < nodeCount ? seed.middles[piece] : (seed.trunks.get(trunkKey[piece - nodeCount]) ?? NaN);
      if (Number.isNaN(middle) || (piece >= nodeCount && former.length > 0)) continue;
      former.push(middle - columns.left[piece] - columns.width[piece] / 2);
      inertia[column] += seed.keeps === 'order' ? Infinity : piece < nodeCount ? NODE_INERTIA : TRUNK_INERTIA;
    }
    if (former.length > 0) x[column] = former.sort((a, b) => a - b)[former.length >> 1];
  }
  spreadToNewColumns(x, links);
  return { x, inertia };
}

function spreadToNewColumns(x: Float64Array, { endsByColumn, column, offset }: ColumnLinks): void {
  const reached: number[] = [];
  x.forEach((value, known) => Number.isNaN(value) || reached.push(known));
  for (const known of reached) {
    for (let at = endsByColumn.starts[known]; at < endsByColumn.starts[known + 1]; at++) {
      const end = endsByColumn.members[at];
      if (!Number.isNaN(x[column[end ^ 1]])) continue;
      x[column[end ^ 1]] = x[known] + offset[end] - offset[end ^ 1];
      reached.push(column[end ^ 1]);
    }
  }
  const rightmost = reached.reduce((most, known) => Math.max(most, x[known]), 0);
  x.forEach((value, apart) => Number.isNaN(value) && (x[apart] = rightmost + 1));
}

/** A first order: sweeps down and up that move each column to the mean of its neighbours. */
function sweep(columns: Columns, links: ColumnLinks): Int32Array {
  const keys = walk(columns, links);
  const downwards = bucketBy(columns.top, links.channelStarts.length).members;
  const move = (column: number): void => centre(column, keys, links);
  for (let round = 0; round < SWEEPS; round++) {
    downwards.forEach(move);
    downwards.reverse();
    rank(keys);
  }
  return sortedBy(keys);
}

function centre(moving: number, keys: Float64Array, { endsByColumn, column, offset }: ColumnLinks): void {
  const { starts, members } = endsByColumn;
  let sum = 0;
  for (let at = starts[moving]; at < starts[moving + 1]; at++) {
    const end = members[at];
    sum += keys[column[end ^ 1]] + (offset[end ^ 1] - offset[end]) * RANKS_PER_PIXEL;
  }
  if (starts[moving + 1] > starts[moving]) keys[moving] = sum / (starts[moving + 1] - starts[moving]);
}

/** Numbers the columns depth first, which keeps the parts of a graph that are not connected apart. */
function walk(columns: Columns, { endsByColumn, column }: ColumnLinks): Float64Array {
  const keys = new Float64Array(columns.count).fill(-1);
  const pending: number[] = [];
  for (let root = 0, count = 0; root < columns.count; root++) {
    for (let next: number | undefined = root; next !== undefined; next = pending.pop()) {
      if (keys[next] >= 0) continue;
      keys[next] = count++;
      for (let at = endsByColumn.starts[next + 1] - 1; at >= endsByColumn.starts[next]; at--) {
        pending.push(column[endsByColumn.members[at] ^ 1]);
      }
    }
  }
  return keys;
}
