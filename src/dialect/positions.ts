import type { Method } from '../model/dump.ts';
import type { NodeRow, Phase } from '../model/phase.ts';

/** One level of a node's Java position. */
export interface Frame {
  /** Such as `TreeMap::getFirstEntry`; null where the dump does not name the method. */
  readonly method: string | null;
  /** -1 for the method's entry. */
  readonly bci: number;
  readonly line: number | null;
}

/** A frame, with its method's place in the inlining tree. */
export interface Step {
  readonly method: Method;
  readonly bci: number;
  readonly line: number | null;
}

/** One instruction of a method's bytecode listing. */
export interface Bytecode {
  readonly bci: number;
  /** Such as `invokevirtual`, or one of the interpreter's own, such as `fast_aldc`. */
  readonly opcode: string;
  /** The rest, as HotSpot prints it. A constant may take several lines. */
  readonly operands: string;
  /** What the interpreter counted here, a line each, such as `BranchData taken(820) displacement(240)`. */
  readonly profile: readonly string[];
}

/** Where in the Java program a node comes from. */
export interface JavaPositions {
  /** A node's Java position, innermost frame first. It is empty for a node that has none. */
  framesOf(phase: Phase, row: NodeRow): readonly Frame[];
  /** Whether a frame's `method` is this method of the inlining tree. */
  namesMethod(name: string, method: Method): boolean;
  /** The source file of a method, such as `java/util/TreeMap.java`; null if its name shows no class. */
  sourceFileOf(method: Pick<Method, 'name'>): string | null;
  /** Reads `Method.bytecodes`. */
  parseBytecodes(listing: string): readonly Bytecode[];
}

/** Such as `Demo::liveOops @ bci:8 (line 21)`. */
export function describeFrame({ method, bci, line }: Frame): string {
  return `${method === null ? '' : `${method} @ `}bci:${bci}${line === null ? '' : ` (line ${line})`}`;
}

/**
 * The way down the inlining tree to a node: the compiled method at the bci of a call, and so on to the node's own
 * instruction. It stops short where the tree lacks a callee, as it does for an intrinsic.
 */
export function pathOf(positions: JavaPositions, root: Method, phase: Phase, row: NodeRow): Step[] {
  return pathOfFrames(positions, root, positions.framesOf(phase, row));
}

/** The same for any frames, innermost first. */
export function pathOfFrames(positions: JavaPositions, root: Method, frames: readonly Frame[]): Step[] {
  const path: Step[] = [];
  let candidates: readonly Method[] = [root];
  for (const { method: name, bci, line } of frames.toReversed()) {
    // A call site with two receivers has two callees, and without a name nothing tells them apart.
    const methods = candidates.filter((method) => name === null || positions.namesMethod(name, method));
    if (methods.length === 0 || (methods.length > 1 && name === null)) break;
    path.push({ method: methods[0], bci, line });
    candidates = methods[0].inlined.filter((callee) => callee.bci === bci);
  }
  return path;
}
