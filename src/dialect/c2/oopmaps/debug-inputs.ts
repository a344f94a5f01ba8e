import type { NodeRow, Phase } from '../../../model/phase.ts';
import { idealOpcodeOf } from '../control.ts';
import { postorder } from '../../../graph/postorder.ts';
import { ownBlocksOf, ownDominatorsOf } from '../schedule/own-blocks.ts';

/** Control, I/O, memory, the frame pointer and the return address. */
const FIXED_INPUTS = 5;
const OOP_TYPES = new Set(['inst:', 'ary:', 'oop:', 'narrowoop:']);

interface DebugInput {
  readonly index: number;
  readonly row: NodeRow;
}

export function isOop(phase: Phase, row: NodeRow): boolean {
  return OOP_TYPES.has(phase.property(row, 'type') ?? '');
}

/** The inputs that describe the interpreter's state at a machine safepoint, and so must outlive it. */
export function debugInputsOf(phase: Phase, safepoint: NodeRow): DebugInput[] {
  const inputs = phase.inputs(safepoint);
  const first = FIXED_INPUTS + argumentCount(phase.property(safepoint, 'dump_spec') ?? '');
  const last = inputs.findLastIndex((input) => input !== null && !mayOnlyPrecede(phase, input, safepoint));
  return inputs.flatMap((row, index) => (row !== null && index >= first && index <= last ? [{ index, row }] : []));
}

/** Counts the top-level entries of `# result ( ... )`. A type may hold brackets, and commas with no space after them. */
function argumentCount(signature: string): number {
  const start = signature.indexOf(' ( ', signature.indexOf('# '));
  const end = signature.indexOf(' )', start + 2);
  if (start < 0 || end < 0) return 0;
  const list = signature.slice(start + 2, end).trim();
  let depth = 0;
  let count = list === '' ? 0 : 1;
  for (const [mark] of list.matchAll(/[()[\]{}]|, /g)) {
    if (mark !== ', ') depth += '([{'.includes(mark) ? 1 : -1;
    else if (depth === 0) count++;
  }
  return count;
}

/**
 * Whether the input may be a precedence edge, which the dump does not mark. A load gets one to a call that
 * could overwrite the memory that it reads.
 */
function mayOnlyPrecede(phase: Phase, input: NodeRow, safepoint: NodeRow): boolean {
  return (
    phase.property(input, 'needs_anti_dependence_check') === 'true' &&
    mayOverwrite(phase, safepoint, input) &&
    !isNeededAt(phase, input, safepoint)
  );
}

function mayOverwrite(phase: Phase, safepoint: NodeRow, load: NodeRow): boolean {
  // C2 takes a poll and a call into its own runtime to write only memory outside the heap.
  const sparesHeap =
    idealOpcodeOf(phase, safepoint) === 'SafePoint' ||
    /^Static wrapper for/.test(phase.property(safepoint, 'dump_spec') ?? '');
  if (sparesHeap && phase.inputs(load).some((address) => address !== null && isOop(phase, address))) return false;
  const written = phase.inputs(safepoint)[2] ?? null;
  const read = phase.inputs(load)[1] ?? null;
  if (written === null || read === null) return true;
  const slices = (row: NodeRow): readonly (NodeRow | null)[] =>
    phase.opcode(row) === 'MergeMem' ? phase.inputs(row) : [];
  return postorder(phase.size, [written], slices).includes(read);
}

/** Whether the load has a use beyond the safepoint, or none but the safepoint, which is then its reason to be. */
function isNeededAt(phase: Phase, load: NodeRow, safepoint: NodeRow): boolean {
  const { places } = ownBlocksOf(phase);
  const here = places[safepoint]?.block;
  const others = phase.uses(load).filter(({ user }) => user !== safepoint);
  const isBeyond = (block: number | undefined): boolean =>
    here !== undefined && block !== undefined && block !== here && ownDominatorsOf(phase).dominates(here, block);
  return others.length === 0 || others.some(({ user }) => isBeyond(places[user]?.block));
}
