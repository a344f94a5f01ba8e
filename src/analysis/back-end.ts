import type { SpillCopy, OopMapSource, Safepoint } from '../dialect/back-end.ts';
import { describeFrame } from '../dialect/positions.ts';
import { backEndOf } from '../dialect/registry.ts';
import type { NodeId, NodeRow } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { frequencyText } from '../render/scene/annotations.ts';
import type { NodeRef } from '../workspace/tab-state.ts';
import { loadPhase, type LoadedPhase, type NodeLink, type PhaseSource } from './loaded-phase.ts';
import { propertyRows, type PropertyRow } from './property-rows.ts';
import type { ShownGraph } from './shown-graph.ts';

/** What the panels show of OOP maps, spills, blocks and live ranges. */

export interface SlotRow {
  readonly location: string;
  readonly kind: string;
  /** The node that defines the value, its copies, and last its origin. Empty if that is not known. */
  readonly trace: readonly NodeLink[];
}

export interface SafepointRow {
  readonly node: NodeLink;
  readonly offset: number | null;
  readonly position: string;
  readonly slots: readonly SlotRow[];
}

export interface MapsAround {
  /** The node's own map. */
  readonly safepoint?: SafepointRow;
  /** The maps that hold its value, each with only those slots. */
  readonly heldBy: readonly SafepointRow[];
}

function safepointRow(loaded: LoadedPhase, { id, offset, frames, slots }: Safepoint): SafepointRow {
  return {
    node: loaded.link(id),
    offset,
    position: frames.map((frame) => oneLine(describeFrame(frame))).join(' ← '),
    slots: slots.map((slot) => ({
      location: oneLine(slot.location),
      kind: oneLine(slot.base === null ? slot.kind : `derived from ${slot.base}`),
      trace: (loaded.dialect.backEnd?.traceOf(loaded.phase, slot) ?? []).map((step) => loaded.link(step)),
    })),
  };
}

export function mapsAround(loaded: LoadedPhase, row: NodeRow): MapsAround {
  const { backEnd } = loaded.dialect;
  if (!backEnd) return { heldBy: [] };
  const own = backEnd.safepointAt(loaded.phase, row);
  const heldBy = backEnd.safepointsHolding(loaded.phase, row).map((safepoint) => safepointRow(loaded, safepoint));
  return { safepoint: own && safepointRow(loaded, own), heldBy };
}

/** The phase's safepoints, or where to find them if it has no maps. */
export async function safepoints(shown: ShownGraph): Promise<SafepointRow[] | OopMapSource> {
  const { now } = shown;
  const backEnd = backEndOf(now.compilation, 'OOP maps');
  if (!backEnd.hasOopMaps(now.phase)) return backEnd.findOopMaps(now.compilation);
  return backEnd.safepointsOf(now.phase).map((safepoint) => safepointRow(now, safepoint));
}

export interface SpillRow extends Omit<SpillCopy, 'node'> {
  readonly node: NodeLink;
  /** The live range that it defines. */
  readonly liveRange?: string;
}

function liveRangeOf({ phase, dialect }: LoadedPhase, id: NodeId): string | undefined {
  const row = phase.rowOf(id);
  return row === undefined ? undefined : dialect.backEnd?.liveRangeOf(phase, row);
}

/** The node in the latest phase that lists its live range. Nodes keep the number after the ranges themselves are gone. */
export async function phaseWithLiveRange(source: PhaseSource, ref: NodeRef, range: string): Promise<NodeRef | null> {
  for (let phase = ref.phase; phase >= 1; phase--) {
    const loaded = await loadPhase(source, { ...ref, phase });
    if (liveRangeOf(loaded, ref.id) !== range) break;
    if (loaded.phase.liveRanges.some(({ id }) => id === range)) return { ...ref, phase };
  }
  return null;
}

export function spills(shown: ShownGraph): SpillRow[] {
  const { now } = shown;
  return backEndOf(now.compilation, 'spills')
    .spillCopiesOf(now.phase)
    .map((copy) => ({ ...copy, node: now.link(copy.node), liveRange: liveRangeOf(now, copy.node) }));
}

/** A block or a live range. */
export interface BlockOrRange {
  readonly kind: 'block' | 'range';
  readonly id: string;
}

export interface BlockOrRangeFacts {
  readonly title: string;
  readonly properties: readonly PropertyRow[];
  /** A block's instructions, or the nodes that define a range. */
  readonly nodes: readonly NodeLink[];
}

function blockFacts(loaded: LoadedPhase, name: string): BlockOrRangeFacts | null {
  const { controlFlow, backEnd } = loaded.dialect;
  const { blocks, estimated } = controlFlow.blocksOf(loaded.phase);
  const block = blocks.find((one) => one.name === name);
  if (!block) return null;
  const frequency = controlFlow.blockFrequency(loaded.phase, block);
  const liveness = backEnd?.blockLiveness(loaded.phase, block);
  const listed = (prefix: string, names: readonly string[] = []): string => names.map((one) => prefix + one).join(' ');
  const facts = Object.entries({
    frequency: frequency === undefined ? '' : frequencyText(frequency),
    predecessors: listed(
      'B',
      blocks.filter(({ successors }) => successors.includes(name)).map((one) => one.name),
    ),
    successors: listed('B', block.successors),
    pressure: liveness ? `${liveness.pressure.integer} integer, ${liveness.pressure.float} float` : '',
    'live in': listed('L', liveness?.liveIn),
    'live out': listed('L', liveness?.liveOut),
  });
  return {
    title: oneLine(`Block B${name}${estimated ? ' (estimated)' : ''}`),
    properties: propertyRows([...facts.filter(([, value]) => value !== ''), ...block.properties]),
    nodes: block.nodes.map((id) => loaded.link(id)),
  };
}

function rangeFacts(loaded: LoadedPhase, id: string): BlockOrRangeFacts | null {
  const { phase } = loaded;
  const range = phase.liveRanges.find((one) => one.id === id);
  if (!range) return null;
  const nodes = phase.rows
    .filter((row) => loaded.dialect.backEnd?.liveRangeOf(phase, row) === id)
    .map((row) => loaded.link(row));
  return { title: oneLine(`Live range L${id}`), properties: propertyRows(range.properties), nodes };
}

export function inspectBlockOrRange(shown: ShownGraph, { kind, id }: BlockOrRange): BlockOrRangeFacts | null {
  const { now } = shown;
  return kind === 'block' ? blockFacts(now, id) : rangeFacts(now, id);
}
