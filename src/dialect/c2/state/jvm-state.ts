import type { Method } from '../../../model/dump.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { JvmState, ScalarObject, StateFrame, StateSlot } from '../../jvm-state.ts';
import { withoutPackage } from '../../method-names.ts';
import type { Frame } from '../../positions.ts';
import { liveInput } from '../values.ts';
import { type Division, divideInputs } from './divide-inputs.ts';
import { classNameOf, type FieldRange, fieldRangesOf } from './scalar-objects.ts';
import { argumentCountOf, FIXED_INPUTS } from './state-inputs.ts';
import { hasJvmState, methodsOfFrames, printsStatePosition, statePositionOf } from './state-position.ts';

/** Decodes the JVM state of a safepoint, a trap or a call. `root` is the compiled method with its inlining tree. */
export function jvmStateOf(
  phase: Phase,
  row: NodeRow,
  root: Method | null,
  bestPosition?: readonly Frame[],
): JvmState | undefined {
  if (!hasJvmState(phase, row)) return undefined;
  const isPrinted = printsStatePosition(phase, row) || !bestPosition;
  const position = (isPrinted ? statePositionOf(phase, row) : bestPosition).toReversed();
  const argumentCount = argumentCountOf(phase, row);
  if (position.length === 0) return undecodable('The dump gives no Java position for this node.');
  if (!root) return undecodable('The dump has no bytecodes, which give the sizes of the frames.');
  if (argumentCount === undefined) return undecodable('The signature of the call is cut off in the dump.');
  const start = FIXED_INPUTS + argumentCount;
  const objects = fieldRangesOf(phase, row, start);
  if (!objects) return undecodable('The dump does not say where the fields of a scalar-replaced object are.');
  const ways = methodsOfFrames(root, position);
  if (ways.length === 0) return undecodable('The inlining tree of the dump lacks a method of this position.');

  const fieldCount = objects.reduce((most, { first, count }) => Math.max(most, first + count), 0);
  const divisions = divideInputs({ phase, row, start, fieldCount, position }, ways);
  if (divisions.length === 0) return undecodable('The inputs do not fit the frames that the bytecodes call for.');
  if (divisions.length > 1) return undecodable('The inputs can be divided into frames in more than one way.');
  const slotAt = (index: number): StateSlot => ({ row: liveInput(phase, row, index), index });
  return {
    frames: framesIn(divisions[0], position, slotAt),
    objects: objects.map((range) => objectIn(phase, range, (field) => slotAt(divisions[0].fieldsStart + field))),
    undecodable: null,
  };
}

function undecodable(reason: string): JvmState {
  return { frames: [], objects: [], undecodable: reason };
}

function framesIn(
  { frames }: Division,
  position: readonly Frame[],
  slotAt: (index: number) => StateSlot,
): StateFrame[] {
  const slots = (start: number, length: number): StateSlot[] => Array.from({ length }, (_, at) => slotAt(start + at));
  return frames.map(({ method, start, locals, stack, monitors }, depth) => ({
    ...position[depth],
    method: position[depth].method ?? withoutPackage(method.shortName),
    locals: slots(start, locals),
    stack: slots(start + locals, stack),
    monitors: Array.from({ length: monitors }, (_, at) => {
      const [box, object] = slots(start + locals + stack + 2 * at, 2);
      return { box, object };
    }),
  }));
}

function objectIn(phase: Phase, range: FieldRange, slotAt: (field: number) => StateSlot): ScalarObject {
  const names = range.isMerge ? ['merged pointer', 'selector'] : [];
  const fields = Array.from({ length: Math.max(0, range.count) }, (_, at) => ({
    ...slotAt(range.first + at),
    name: names.at(at) ?? null,
  }));
  return { row: range.row, className: classNameOf(phase, range.row), fields };
}
