import { type Block, type LiveRange, type NodeRow, type Phase, perPhase } from '../../model/phase.ts';
import type { NodeLiveness, Segment, Pressure, BlockLiveness } from '../back-end.ts';
import { isPhi } from './control.ts';
import { isOnStack, liveRangeOf, liveRangesOf } from './live-ranges.ts';
import { operandsOf } from './precedence-edges.ts';
import { ownBlocksOf, rowsOf } from './schedule/own-blocks.ts';

/** Undefined where the phase has no live ranges, or the node is in no block. */
export function nodeLiveness(phase: Phase, row: NodeRow): NodeLiveness | undefined {
  const place = phase.liveRanges.length > 0 ? ownBlocksOf(phase).places[row] : undefined;
  if (!place) return undefined;
  const { position } = place;
  const liveAfter = (blockLiveness(phase, phase.blocks[place.block])?.segments ?? [])
    .filter(({ from, to }) => (from === null || from <= position) && (to === null || to > position))
    .map(({ range }) => range);
  const inputs = inputRanges(phase, row);
  const [uses, joins] = isPhi(phase, row) ? [[], inputs] : [inputs, []];
  const live = new Set(liveAfter);
  return { defines: liveRangeOf(phase, row), uses, joins, kills: uses.filter((range) => !live.has(range)), liveAfter };
}

const walkedBlocks = perPhase(() => new WeakMap<Block, BlockLiveness>());

/** For a block of `blocksOf` or of `blocksOfAllNodes`. Undefined where the phase has no live ranges. */
export function blockLiveness(phase: Phase, block: Block): BlockLiveness | undefined {
  if (phase.liveRanges.length === 0) return undefined;
  const walked = walkedBlocks(phase);
  if (!walked.has(block)) {
    const segments = segmentsOf(phase, block);
    walked.set(block, {
      liveIn: segments.filter(({ from }) => from === null).map(({ range }) => range),
      liveOut: block.liveOut.toSorted(byNumber),
      segments,
      pressure: pressureOf(phase, block, segments),
    });
  }
  return walked.get(block);
}

/** Walks the block backwards from what is live at its end. */
function segmentsOf(phase: Phase, block: Block): Segment[] {
  const segments: Segment[] = [];
  const lastUses = new Map<string, number | null>(block.liveOut.map((range) => [range, null]));
  const rows = rowsOf(phase, block);
  for (let position = rows.length - 1; position >= 0; position--) {
    const row = rows[position];
    const defined = liveRangeOf(phase, row);
    if (defined !== undefined) {
      const to = lastUses.get(defined);
      segments.push({ range: defined, from: position, to: to === undefined ? position : to });
      lastUses.delete(defined);
    }
    if (isPhi(phase, row)) continue;
    for (const range of inputRanges(phase, row)) if (!lastUses.has(range)) lastUses.set(range, position);
  }
  for (const [range, to] of lastUses) segments.push({ range, from: null, to });
  return segments.reverse().sort((one, other) => byNumber(one.range, other.range));
}

function inputRanges(phase: Phase, row: NodeRow): string[] {
  const ranges = operandsOf(phase, row).flatMap((input) => (input === null ? [] : (liveRangeOf(phase, input) ?? [])));
  return [...new Set(ranges)].sort(byNumber);
}

function pressureOf(phase: Phase, block: Block, segments: readonly Segment[]): Pressure {
  // Entry 0 is the block's start, and entry n + 1 the point after its node n.
  const points = block.nodes.length + 1;
  const changes = { integer: new Int32Array(points + 1), float: new Int32Array(points + 1) };
  for (const { range: id, from, to } of segments) {
    const range = liveRangesOf(phase).get(id);
    const registerClass = range && registerClassOf(range);
    if (!registerClass) continue;
    const weight = Number(range.properties.get('reg_pressure') ?? 1);
    changes[registerClass][from === null ? 0 : from + 1] += weight;
    changes[registerClass][to === null ? points : to + 1] -= weight;
  }
  return { integer: peakOf(changes.integer), float: peakOf(changes.float) };
}

/** The flags and the stack pointer, which no other value competes for. */
const RESERVED = /^\[(\w*FLAGS|RSP|R31|SP)(,\1_H)?\]$/;

function registerClassOf(range: LiveRange): keyof Pressure | undefined {
  const { properties } = range;
  if (isOnStack(range) || RESERVED.test(properties.get('mask') ?? '')) return undefined;
  return properties.has('is_float') || properties.has('is_vector') ? 'float' : 'integer';
}

function peakOf(changes: Int32Array): number {
  let level = 0;
  return changes.reduce((peak, change) => Math.max(peak, (level += change)), 0);
}

function byNumber(one: string, other: string): number {
  return Number(one) - Number(other);
}
