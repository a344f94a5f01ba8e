import type { Method } from '../../model/dump.ts';
import { type NodeRow, type Phase, perPhase } from '../../model/phase.ts';

/** One level of a node's Java position. */
export interface Frame {
  /** Such as `TreeMap::getFirstEntry`; null where the dump has no `jvms`. */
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

const FRAME = /(?<!\S)(\S+) @ bci:(-?\d+)(?: \(line (-?\d+)\))?/g;

/** A node's Java position, innermost frame first. It is empty for a node that has none. */
export function framesOf(phase: Phase, row: NodeRow): Frame[] {
  const frames = [...(phase.property(row, 'jvms') ?? '').matchAll(FRAME)];
  if (frames.length > 0)
    return frames.map(([, method, bci, line]) => ({ method, bci: Number(bci), line: lineOf(line) }));
  const lines = (phase.property(row, 'line') ?? '').trim().split(/\s+/);
  const bcis = phase.property(row, 'bci')?.match(/-?\d+/g) ?? [];
  return bcis.map((bci, depth) => ({ method: null, bci: Number(bci), line: lineOf(lines[depth]) }));
}

function lineOf(text: string | undefined): number | null {
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : null;
}

/** Such as `Demo::liveOops @ bci:8 (line 21)`. */
export function describeFrame({ method, bci, line }: Frame): string {
  return `${method === null ? '' : `${method} @ `}bci:${bci}${line === null ? '' : ` (line ${line})`}`;
}

/**
 * The way down the inlining tree to a node: the compiled method at the bci of a call, and so on to the node's own
 * instruction. It stops short where the tree lacks a callee, as it does for an intrinsic.
 */
export function pathOf(root: Method, phase: Phase, row: NodeRow): Step[] {
  const path: Step[] = [];
  let candidates: readonly Method[] = [root];
  for (const { method: name, bci, line } of framesOf(phase, row).reverse()) {
    // A call site with two receivers has two callees, and without a name nothing tells them apart.
    const methods = candidates.filter(
      ({ shortName }) => name === null || withoutPackage(shortName) === withoutPackage(name),
    );
    if (methods.length === 0 || (methods.length > 1 && name === null)) break;
    path.push({ method: methods[0], bci, line });
    candidates = methods[0].inlined.filter((callee) => callee.bci === bci);
  }
  return path;
}

/** A method's short name has its package, and `jvms` has none. */
function withoutPackage(name: string): string {
  return name.trim().replace(/^[^:]*\.(?!0x)/, '');
}

/** The nodes of a method in the tree, or of its instruction at `bci`, with those of all that is inlined there. */
export function nodesOfMethod(root: Method, phase: Phase, method: Method, bci?: number): NodeRow[] {
  return nodesWithStep(root, phase, (step) => step.method === method && (bci === undefined || step.bci === bci));
}

/** The nodes of a line of the file that `sourceFileOf` names, wherever it is inlined, with those of its inlined calls. */
export function nodesOfLine(root: Method, phase: Phase, file: string, line: number): NodeRow[] {
  return nodesWithStep(root, phase, (step) => step.line === line && sourceFileOf(step.method) === file);
}

const pathsByRoot = perPhase(() => new WeakMap<Method, Step[][]>());

function nodesWithStep(root: Method, phase: Phase, matches: (step: Step) => boolean): NodeRow[] {
  const paths = pathsByRoot(phase).get(root) ?? phase.rows.map((row) => pathOf(root, phase, row));
  pathsByRoot(phase).set(root, paths);
  return phase.rows.filter((row) => paths[row].some(matches));
}

/** The file of a method's outermost class, such as `java/util/TreeMap.java`; null if its name shows no class. */
export function sourceFileOf(method: Pick<Method, 'name'>): string | null {
  const qualified = method.name.split('(')[0].trim().split(' ').at(-1) ?? '';
  // A hidden class, such as a lambda's, has its address after a slash or a plus sign.
  const holder = qualified.slice(0, Math.max(0, qualified.lastIndexOf('.'))).replace(/[/+.]0x[\da-f]+$/i, '');
  const folders = unescaped(holder).split(/[./]/);
  const outer = folders.pop()?.replace(/(?<=[^$])\$.*/, '');
  return outer ? [...folders, `${outer}.java`].join('/') : null;
}

/** HotSpot writes the characters of a name that are not ASCII as `\uXXXX`. */
function unescaped(name: string): string {
  return name.replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
