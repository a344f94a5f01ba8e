import type { NodeRow, Phase } from '../../model/phase.ts';
import type { JvmState, ScalarObject, StateFrame, StateSlot } from '../jvm-state.ts';
import { inputOn, inputsOn } from './ports.ts';
import { frameOfState, statesOf } from './positions.ts';

/** A method has at most so many locals, and so deep a stack. */
const MOST_SLOTS = 65_535;

const slotOf = (row: NodeRow | null | undefined): StateSlot => ({ row: row ?? null, index: null });

/** The state of a FrameState, or of the one at which a node would deoptimize, or else of the one after it. */
export function jvmStateOf(phase: Phase, row: NodeRow): JvmState | undefined {
  const own = ['stateDuring', 'stateBefore', 'stateAfter'].map((port) => inputOn(phase, row, port));
  const states = statesOf(phase, own.find((state) => state !== null) ?? row);
  if (states.length === 0) return undefined;
  const frames = states.toReversed().flatMap((state) => frameOf(phase, state) ?? []);
  if (frames.length < states.length)
    return {
      frames: [],
      objects: [],
      undecodable: 'a frame state does not give the sizes of its locals and its stack',
    };
  const mappings = new Set(states.flatMap((state) => inputsOn(phase, state, 'virtualObjectMappings')));
  const objects = [...mappings].flatMap((mapping) => (mapping === null ? [] : (objectOf(phase, mapping) ?? [])));
  return { frames, objects, undecodable: null };
}

/** A frame state's values are its locals, then its stack, then the objects that it has locked. */
function frameOf(phase: Phase, state: NodeRow): StateFrame | undefined {
  const sizes = ['localsSize', 'stackSize'].map((name) => Number(phase.property(state, name)));
  if (!sizes.every((size) => Number.isInteger(size) && size >= 0 && size <= MOST_SLOTS)) return undefined;
  const [locals, stack] = sizes;
  const values = inputsOn(phase, state, 'values');
  const slots = (first: number, length: number): StateSlot[] =>
    Array.from({ length }, (_, at) => slotOf(values[first + at]));
  const monitorIds = inputsOn(phase, state, 'monitorIds');
  return {
    ...frameOfState(phase, state),
    locals: slots(0, locals),
    stack: slots(locals, stack),
    monitors: values
      .slice(locals + stack)
      .map((object, at) => ({ box: slotOf(monitorIds[at]), object: slotOf(object) })),
  };
}

/** A field with no value has its default. A mapping to an object that was allocated after all gives nothing. */
function objectOf(phase: Phase, mapping: NodeRow): ScalarObject | undefined {
  const row = inputOn(phase, mapping, 'object');
  if (row === null || phase.opcode(mapping) !== 'VirtualObjectState') return undefined;
  const values = inputsOn(phase, mapping, 'values');
  const element = phase.property(row, 'componentType');
  const names = phase.property(row, 'fields')?.match(/[^.,[\]]+(?=,|\]$)/g) ?? [];
  const length = Math.max(
    values.length,
    names.length,
    Math.min(MOST_SLOTS, Number(phase.property(row, 'length')) || 0),
  );
  return {
    row,
    className: element === undefined ? (phase.property(row, 'type') ?? null) : `${element}[]`,
    fields: Array.from({ length }, (_, at) => ({
      ...slotOf(values[at]),
      name: element === undefined ? (names[at] ?? null) : `[${at}]`,
    })),
  };
}
