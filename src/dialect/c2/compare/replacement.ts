import type { Pairing } from '../../../graph/pairing.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { categoryOf } from '../category.ts';
import { isSpillCopy, isTop } from '../values.ts';
import { isConstant, spansMatching } from './kind.ts';

type Inputs = readonly (NodeRow | null)[];

function isRegion(phase: Phase, row: NodeRow): boolean {
  return /^Region$|Loop$/.test(phase.opcode(row));
}

/** Whether some input left its index for another one. */
function inputsMoved(pairing: Pairing, old: Inputs, now: Inputs): boolean {
  const arrived = new Set(now.filter((input, index) => !pairing.same(old[index], input)));
  return old.some((input, index) => {
    if (input === null || pairing.same(input, now[index]) || isTop(pairing.before, input)) return false;
    const partner = pairing.forward(input);
    return partner !== undefined && arrived.has(partner);
  });
}

/** Deleting a path into a region moves the last one into its place, in the region and in its phis. */
function keepsPaths(pairing: Pairing, old: NodeRow | null, now: NodeRow | null): boolean {
  if (old === null || now === null) return false;
  const oldInputs = pairing.before.inputs(old);
  const newInputs = pairing.after.inputs(now);
  return oldInputs.length === newInputs.length && !inputsMoved(pairing, oldInputs, newInputs);
}

/** `(x + 1) + 1` becomes `x + 2` in place, and yet `x` does not replace `x + 1`. */
function wasRewritten(pairing: Pairing, old: Inputs, now: Inputs): boolean {
  return (
    old.length !== now.length ||
    old.some((input, index) => {
      if (index === 0 || pairing.same(input, now[index])) return false;
      return input === null || pairing.forward(input) !== undefined || isConstant(pairing.before, input);
    })
  );
}

function operandsUnswapped(pairing: Pairing, old: Inputs, now: Inputs): Inputs {
  return now.length === 3 && inputsMoved(pairing, old, now) ? [now[0], now[2], now[1]] : now;
}

/** A user's new inputs, as far as each stands for the old one at its index. */
function inputsInPlace(pairing: Pairing, old: NodeRow, now: NodeRow): Inputs {
  const { before, after } = pairing;
  const opcode = before.opcode(old);
  const oldInputs = before.inputs(old);
  const newInputs = after.inputs(now);
  // Root's inputs have no order. A node that nothing uses is dead, or the parser's map of locals and stack.
  if (opcode !== after.opcode(now) || opcode === 'Root' || after.uses(now).length === 0) return [];
  if (isRegion(before, old)) return keepsPaths(pairing, old, now) ? newInputs : [];
  if (opcode === 'Phi') {
    const inPlace = keepsPaths(pairing, old, now) && keepsPaths(pairing, oldInputs[0] ?? null, newInputs[0] ?? null);
    return inPlace ? newInputs : newInputs.slice(0, 1);
  }
  if (categoryOf(before, old) !== 'data') return inputsMoved(pairing, oldInputs, newInputs) ? [] : newInputs;
  const operands = operandsUnswapped(pairing, oldInputs, newInputs);
  return wasRewritten(pairing, oldInputs, operands) ? operands.slice(0, 1) : operands;
}

/** Top marks a dead input, and so replaces nothing. */
export function correspondingInputs(pairing: Pairing, old: NodeRow, now: NodeRow): Inputs {
  return inputsInPlace(pairing, old, now).map((input) =>
    input === null || isTop(pairing.after, input) ? null : input,
  );
}

export function canReplace(pairing: Pairing, old: NodeRow, now: NodeRow): boolean {
  const { before, after } = pairing;
  // An instruction absorbs addresses and loads, and then takes their inputs, or copies of them, as its own.
  if (spansMatching(before, after) && pairing.backward(now) !== undefined) return false;
  if (spansMatching(before, after) && isSpillCopy(after, now)) return false;
  // One loop does not turn into another that was there beside it, however alike their bodies are.
  if (before.opcode(old).endsWith('Loop') && after.opcode(now).endsWith('Loop') && pairing.backward(now) !== undefined)
    return false;
  // A constant goes when it is no longer used. Only a copy of it can take its place.
  if (isConstant(before, old)) {
    return isConstant(after, now) && before.property(old, 'dump_spec') === after.property(now, 'dump_spec');
  }
  const categories = [categoryOf(before, old), categoryOf(after, now)];
  return categories[0] === categories[1] || categories.every((one) => one === 'control' || one === 'mixed');
}
