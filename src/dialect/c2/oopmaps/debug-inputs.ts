import type { NodeRow, Phase } from '../../../model/phase.ts';
import { operandsOf } from '../precedence-edges.ts';
import { argumentCountOf, FIXED_INPUTS } from '../state/state-inputs.ts';

interface DebugInput {
  readonly index: number;
  readonly row: NodeRow;
}

/**
 * The inputs that describe the interpreter's state at a machine safepoint, and so must outlive it. Where the call's
 * signature is cut off, its arguments cannot be told from them, and are among them.
 */
export function debugInputsOf(phase: Phase, safepoint: NodeRow): DebugInput[] {
  const first = FIXED_INPUTS + (argumentCountOf(phase, safepoint) ?? 0);
  const inputs = operandsOf(phase, safepoint);
  return inputs.flatMap((row, index) => (row !== null && index >= first ? [{ index, row }] : []));
}
