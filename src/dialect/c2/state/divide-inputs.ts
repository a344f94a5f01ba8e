import type { Method } from '../../../model/dump.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { Frame } from '../../positions.ts';
import { callOf } from '../calls.ts';
import { idealOpcodeOf } from '../control.ts';
import { operandCountOf } from '../precedence-edges.ts';
import { isMachineNode, isTop, liveInput } from '../values.ts';
import { frameShapeOf, type StackAt } from './frame-shape.ts';
import { isDerivedPointer, isLockBox, valueKindOf } from './state-inputs.ts';

/** The inputs of a safepoint that are to be divided. */
export interface StateInputs {
  readonly phase: Phase;
  readonly row: NodeRow;
  /** The first input after the arguments. */
  readonly start: number;
  /** How many inputs after the frames are fields of scalar-replaced objects. */
  readonly fieldCount: number;
  /** Outermost first. */
  readonly position: readonly Frame[];
}

/** From input `start` on, a frame has its locals, its stack, and two inputs for each monitor. */
interface FrameExtent {
  readonly method: Method;
  readonly start: number;
  readonly locals: number;
  readonly stack: number;
  readonly monitors: number;
}

export interface Division {
  readonly frames: readonly FrameExtent[];
  readonly fieldsStart: number;
}

/** The most locals that a method is taken to declare beyond the last one that it uses. */
const MOST_UNUSED_LOCALS = 8;

/**
 * The ways to divide the inputs into frames that account for all of them. The sizes that the bytecodes give are tried
 * first, and then those with unused locals in one frame. `ways` are the chains of methods that fit the position.
 */
export function divideInputs(inputs: StateInputs, ways: readonly (readonly Method[])[]): Division[] {
  for (let unused = 0; unused <= MOST_UNUSED_LOCALS; unused++) {
    const found = new Map<string, Division>();
    for (const methods of ways) {
      for (const padded of unused === 0 ? [null] : new Set(methods.map(({ name }) => name))) {
        const division = divide(inputs, methods, ({ name }) => (name === padded ? unused : 0));
        if (division) found.set(keyOf(division), division);
      }
    }
    if (found.size > 0) return [...found.values()];
  }
  return [];
}

function keyOf({ frames }: Division): string {
  return frames.map(({ method, start, locals, stack }) => `${method.name} ${start} ${locals} ${stack}`).join();
}

function divide(
  inputs: StateInputs,
  methods: readonly Method[],
  unusedLocals: (method: Method) => number,
): Division | undefined {
  const frames: FrameExtent[] = [];
  let next = inputs.start;
  for (const [depth, method] of methods.entries()) {
    const shape = frameShapeOf(method);
    const { bci } = inputs.position[depth];
    const stackAt = bci < 0 ? { depth: 0, pops: 0, pushes: 0 } : shape.stacks.get(bci);
    const locals = shape.locals.length + unusedLocals(method);
    if (!stackAt || !holdsLocals(inputs, method, next, locals)) return undefined;
    const isInnermost = depth === methods.length - 1;
    const sizes = isInnermost ? innermostStackSizes(inputs, stackAt) : [stackAt.depth - stackAt.pops];
    const frame = sizes
      .filter((stack) => stack >= 0 && !holdsLockBox(inputs, next + locals, stack))
      .map((stack) => ({ method, start: next, locals, stack, monitors: countMonitors(inputs, next + locals + stack) }))
      .find((extent) => !isInnermost || endsState(inputs, endOf(extent) + inputs.fieldCount));
    if (!frame) return undefined;
    frames.push(frame);
    next = endOf(frame);
  }
  return { frames, fieldsStart: next };
}

function endOf({ start, locals, stack, monitors }: FrameExtent): number {
  return start + locals + stack + 2 * monitors;
}

/** An instruction that the interpreter will run again still has its operands on the stack. A call has taken them. */
function innermostStackSizes({ phase, row }: StateInputs, { depth, pops, pushes }: StackAt): number[] {
  const kind = callOf(phase, row)?.kind;
  if (kind === 'trap' || idealOpcodeOf(phase, row) === 'SafePoint') return [depth, depth - pops, depth - pops + pushes];
  return [depth - pops, depth];
}

/** Whether each of these inputs is dead, or has a type that the method keeps in that local. */
function holdsLocals({ phase, row }: StateInputs, method: Method, start: number, count: number): boolean {
  const { locals } = frameShapeOf(method);
  for (let slot = 0; slot < count; slot++) {
    const value = liveInput(phase, row, start + slot);
    if (value === null) continue;
    const kind = valueKindOf(phase, value);
    if (slot >= locals.length || (kind ? !locals[slot].has(kind) : isLockBox(phase, value))) return false;
  }
  return true;
}

function holdsLockBox({ phase, row }: StateInputs, start: number, count: number): boolean {
  const inputs = phase.inputs(row).slice(start, start + count);
  return inputs.some((input) => isLockBox(phase, input));
}

function countMonitors({ phase, row }: StateInputs, start: number): number {
  let count = 0;
  while (isLockBox(phase, liveInput(phase, row, start + 2 * count))) count++;
  return count;
}

/**
 * Whether the state can end before this input. After it, the register allocator adds each derived pointer with its
 * base, and the scheduler adds precedence edges.
 */
function endsState({ phase, row }: StateInputs, end: number): boolean {
  const inputs = phase.inputs(row);
  if (end > inputs.length || isDerivedPointer(phase, inputs[end - 1])) return false;
  if (!isMachineNode(phase, row)) return end === inputs.length;
  let index = end;
  while (index + 1 < inputs.length && isDerivedPointer(phase, inputs[index])) index += 2;
  const doubtful = inputs.slice(index, Math.max(index, operandCountOf(phase, row)));
  return doubtful.every((input) => input === null || mayPrecede(phase, input));
}

/** A load that ends the inputs may be state or a precedence edge. Only the sizes of the frames can tell. */
function mayPrecede(phase: Phase, row: NodeRow): boolean {
  return !isTop(phase, row) && phase.property(row, 'needs_anti_dependence_check') === 'true';
}
