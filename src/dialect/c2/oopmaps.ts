import { PHASES_PROPERTY, type Compilation } from '../../model/dump.ts';
import { isNodeText } from '../../model/node-text.ts';
import { type NodeId, type NodeRow, type Phase, perPhase } from '../../model/phase.ts';
import type { OopMapSlot, Safepoint, OopMapSource } from '../back-end.ts';
import { idealOpcodeOf } from './control.ts';
import { debugInputsOf } from './oopmaps/debug-inputs.ts';
import { placesOfValues, reachingDefinition } from './oopmaps/definitions.ts';
import { originsOf, traceToOrigin } from './oopmaps/origins.ts';
import { parseOopMap } from './oopmaps/parse.ts';
import { framesOf } from './positions.ts';
import { placeOf } from './registers.ts';
import { pipeline } from './pipeline.ts';

/** The nodes that have an OOP map, in the order of the code. */
export const safepointsOf = perPhase((phase): readonly Safepoint[] =>
  phase.rows
    .flatMap((row) => safepointAt(phase, row) ?? [])
    .sort((one, other) => (one.offset ?? Number.MAX_VALUE) - (other.offset ?? Number.MAX_VALUE)),
);

/** Undefined for a node that has no OOP map. */
export function safepointAt(phase: Phase, row: NodeRow): Safepoint | undefined {
  const text = phase.property(row, 'oopmap');
  if (!text) return undefined;
  const { offset, entries } = parseOopMap(text);
  const values = placesOfValues(phase);
  const inputs = new Map(debugInputsOf(phase, row).map((input) => [values[input.row], input.row]));
  const slots = entries.map((entry) => {
    const place = placeOf(phase, entry.location);
    const definition = inputs.get(place) ?? reachingDefinition(phase, row, place);
    return { ...entry, node: definition === undefined ? null : phase.ids[definition] };
  });
  return { id: phase.ids[row], offset, frames: framesOf(phase, row), slots };
}

/** A slot's node, the copies that its value went through, and last the node where the reference came from. */
export function traceOf(phase: Phase, slot: OopMapSlot): NodeId[] {
  const row = slot.node === null ? undefined : phase.rowOf(slot.node);
  return row === undefined ? [] : traceToOrigin(phase, row).map((step) => phase.ids[step]);
}

/** The safepoints whose maps hold a node's value or a copy of it, each with only those slots. */
export function safepointsHolding(phase: Phase, row: NodeRow): Safepoint[] {
  if (!hasOopMaps(phase)) return [];
  const origins = originsOf(phase);
  const holds = ({ node }: OopMapSlot): boolean => {
    const definition = node === null ? undefined : phase.rowOf(node);
    return definition !== undefined && origins[definition] === origins[row];
  };
  return safepointsOf(phase)
    .map((safepoint) => ({ ...safepoint, slots: safepoint.slots.filter(holds) }))
    .filter(({ slots }) => slots.length > 0);
}

export function hasOopMaps(phase: Phase): boolean {
  return phase.propertyNames.has('oopmap');
}

export async function findOopMaps(compilation: Compilation): Promise<OopMapSource> {
  const final = compilation.phases.findLast(({ name }) => /^final code/i.test(name)) ?? compilation.phases.at(-1);
  if (!final) return { position: null, explanation: 'This compilation has no phases, and so no OOP maps.' };
  const phase = await compilation.readPhase(final.position);
  if (!hasOopMaps(phase)) return { position: null, explanation: await whyNoMaps(compilation, phase) };
  const explanation = `C2 builds OOP maps as it emits code, so they are in phase ${final.position}, ${final.name}.`;
  return { position: final.position, explanation };
}

async function whyNoFinalCode(compilation: Compilation, last: Phase): Promise<string> {
  if (compilation.phases.some(({ name }) => pipeline.isFailure(name)))
    return 'it bailed out of this compilation before that';
  if ((await compilation.readProperties()).has(PHASES_PROPERTY))
    return 'that phase was left out when this file was saved';
  if (compilation.unclosed || last.incomplete) return 'the file ends before that phase is complete';
  return 'the dump has no such phase for this compilation, so C2 may have bailed out';
}

async function whyNoMaps(compilation: Compilation, last: Phase): Promise<string> {
  if (isNodeText(last)) return 'Node text has no OOP maps. They are only in the XML of JDK 25 or later.';
  if (!/^final code/i.test(last.name) || last.incomplete) {
    return `C2 builds OOP maps for Final Code, and ${await whyNoFinalCode(compilation, last)}.`;
  }
  // Leaf calls are the calls that never stop for the collector.
  const isSafepoint = (row: NodeRow): boolean => /^(SafePoint|Call(?!Leaf))/.test(idealOpcodeOf(last, row));
  return last.rows.some(isSafepoint)
    ? 'This JVM does not dump OOP maps. Make the dump with JDK 25 or later.'
    : 'This method has no safepoints, and so no OOP maps.';
}
