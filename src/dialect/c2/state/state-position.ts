import type { Method } from '../../../model/dump.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { namesMethod } from '../../method-names.ts';
import type { Frame } from '../../positions.ts';
import { idealOpcodeOf } from '../control.ts';
import { framesOf, parseFrames } from '../positions.ts';
import { isMachineNode } from '../values.ts';

const HAS_STATE = /^(SafePoint|Call(Static|Dynamic)Java|Allocate(Array)?|Lock|ArrayCopy)$/;

/** Whether the node carries a JVM state. A leaf call and an unlock cannot stop, so they have none. */
export function hasJvmState(phase: Phase, row: NodeRow): boolean {
  return HAS_STATE.test(idealOpcodeOf(phase, row));
}

/** Whether the dump prints the position of the node's JVM state. It does not for a poll after matching. */
export function printsStatePosition(phase: Phase, row: NodeRow): boolean {
  return hasJvmState(phase, row) && !(isMachineNode(phase, row) && idealOpcodeOf(phase, row) === 'SafePoint');
}

/**
 * The position of a node's JVM state, innermost frame first. It is exact, whereas `jvms` is only a note that C2 may
 * have copied from another node. A call prints it in `dump_spec`, and an ideal poll in `bci` and `line`.
 */
export function statePositionOf(phase: Phase, row: NodeRow): Frame[] {
  const printed = parseFrames(phase.property(row, 'dump_spec') ?? '');
  const bcis = (phase.property(row, 'bci')?.match(/-?\d+/g) ?? []).map(Number);
  const startsBcis = (frames: readonly Frame[]): boolean => frames.every(({ bci }, depth) => bci === bcis[depth]);
  // Older JDKs cut a long value, which loses the outer frames.
  const isCut = printed.length < bcis.length && startsBcis(printed);
  if (printed.length > 0 && !isCut) return printed;
  const noted = framesOf(phase, row);
  if (bcis.length === 0 || (noted.length === bcis.length && startsBcis(noted))) return [...noted];
  const lines = phase.property(row, 'line')?.match(/-?\d+/g) ?? [];
  return bcis.map((bci, depth) => ({
    method: printed.at(depth)?.method ?? null,
    bci,
    line: lines.length === bcis.length && Number(lines[depth]) >= 0 ? Number(lines[depth]) : null,
  }));
}

/**
 * The ways down the inlining tree that fit some frames, which are given outermost first. A call site has several
 * callees where it has two receivers, or where the code around it was parsed twice.
 */
export function methodsOfFrames(root: Method, frames: readonly Frame[]): Method[][] {
  let ways: Method[][] = [[]];
  frames.forEach(({ method: name }, depth) => {
    ways = ways.flatMap((way) => {
      const callees = depth === 0 ? [root] : way[depth - 1].inlined.filter(({ bci }) => bci === frames[depth - 1].bci);
      return callees.filter((callee) => name === null || namesMethod(name, callee)).map((callee) => [...way, callee]);
    });
  });
  return ways;
}
