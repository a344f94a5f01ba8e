// The numbers that a summary gives for a phase, and the nodes behind each.
import type { Dialect } from '../../dialect/dialect.ts';
import type { Loop } from '../../dialect/loops.ts';
import { COUNT_KEYS, countNodes, NODE_CLASSES, type NodeCounts } from '../../dialect/node-classes.ts';
import { pathOfFrames } from '../../dialect/positions.ts';
import { dialectOf } from '../../dialect/registry.ts';
import type { Compilation, Method } from '../../model/dump.ts';
import { isNodeText } from '../../model/node-text.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';

/** What the code of a phase does, counted. */
export interface CodeCounts extends Readonly<Omit<NodeCounts, 'spills'>> {
  /** The loops that have a vector operation outside their inner loops. */
  readonly vectorizedLoops: number;
  /** Null for a compiler whose dumps end before register allocation, and for node text without registers. */
  readonly spills: number | null;
  /** The calls that were inlined, at any depth. Null where the dump has no inlining tree. */
  readonly inlinedMethods: number | null;
}

export type CountKey = keyof CodeCounts;

/** How text speaks of each count, in the order of a summary's columns. */
export const COUNT_NAMES: Readonly<Record<CountKey, string>> = {
  nodes: 'nodes',
  loops: 'loops',
  vectorizedLoops: 'vectorized loops',
  vectors: 'vector operations',
  loads: 'loads',
  stores: 'stores',
  allocations: 'allocations',
  locks: 'locks',
  calls: 'calls',
  virtualCalls: 'virtual calls',
  rangeChecks: 'range checks',
  nullChecks: 'null checks',
  traps: 'traps',
  safepoints: 'safepoints',
  spills: 'spills',
  inlinedMethods: 'inlined methods',
};

export const ALL_COUNT_KEYS = Object.keys(COUNT_NAMES) as readonly CountKey[];

/** How many traps have each reason, the most frequent first. */
export type TrapReasons = Readonly<Record<string, number>>;

/** The counts of a whole phase, and of its loops alone. */
export interface PhaseFigures {
  readonly counts: CodeCounts;
  /** `loops` counts those inside another, and `inlinedMethods` those that have code in a loop. */
  readonly inLoops: CodeCounts;
  readonly trapReasons: TrapReasons;
  readonly trapReasonsInLoops: TrapReasons;
}

/** The dialect for one phase, in which the many machine nodes that have no Java position inherit one. */
export async function withInheritedPositions(compilation: Compilation, position: number): Promise<Dialect> {
  const dialect = dialectOf(compilation);
  const framesOf = await dialect.inheritPositions?.(compilation, position);
  return framesOf ? { ...dialect, positions: { ...dialect.positions, framesOf: (_, row) => framesOf(row) } } : dialect;
}

/** The figures of one phase of a compilation. */
export async function figuresAt(compilation: Compilation, position: number): Promise<PhaseFigures> {
  const dialect = dialectOf(compilation);
  const phase = await compilation.readPhase(position);
  const method = await compilation.readMethod();
  const needsPositions = method !== null && method.inlined.length > 0 && dialect.loopsOf(phase).loops.length > 0;
  return figuresOf(needsPositions ? await withInheritedPositions(compilation, position) : dialect, phase, method);
}

/** `method` is the root of the compilation's inlining tree. */
export function figuresOf(dialect: Dialect, phase: Phase, method: Method | null): PhaseFigures {
  const tree = dialect.loopsOf(phase);
  const vectorized = tree.loops.filter((loop) => isVectorized(dialect, phase, loop));
  const complete = (counts: NodeCounts, vectorizedLoops: number, inlinedMethods: number | null): CodeCounts => ({
    ...counts,
    spills: tellsSpills(dialect, phase) ? counts.spills : null,
    vectorizedLoops,
    inlinedMethods,
  });
  const whole = { ...countNodes(dialect.classes, phase, phase.rows), loops: tree.loops.length };
  const traps = nodesBehind(dialect, phase, { key: 'traps', inLoops: false });
  return {
    counts: complete(whole, vectorized.length, method && inlinedInto(method).length),
    inLoops: complete(
      tree.countsInLoops,
      vectorized.filter(({ parent }) => parent).length,
      method && countInlinedInLoops(dialect, phase, method),
    ),
    trapReasons: countReasons(dialect, phase, traps),
    trapReasonsInLoops: countReasons(
      dialect,
      phase,
      traps.filter((row) => tree.countingLoopOf(row)),
    ),
  };
}

/** A copy between two registers is no spill, and most node text does not say where a copy's ends are. */
function tellsSpills({ backEnd }: Dialect, phase: Phase): boolean {
  if (!backEnd) return false;
  return !isNodeText(phase) || phase.rows.every((row) => backEnd.spillKindOf(phase, row) !== 'undecided');
}

export function isVectorized({ classes }: Dialect, phase: Phase, loop: Loop): boolean {
  return loop.ownNodes.some((row) => classes.classesOf(phase, row).includes('vector'));
}

/** Every method of an inlining tree but its root, callers before their callees. */
export function inlinedInto(root: Method): Method[] {
  const methods = [root];
  for (const method of methods) for (const callee of method.inlined) methods.push(callee);
  return methods.slice(1);
}

function countInlinedInLoops(dialect: Dialect, phase: Phase, root: Method): number {
  if (root.inlined.length === 0) return 0;
  const rows = dialect.loopsOf(phase).loops.flatMap(({ ownNodes }) => ownNodes);
  const positions = new Set(rows.map((row) => dialect.positions.framesOf(phase, row)));
  const steps = [...positions].flatMap((frames) => pathOfFrames(dialect.positions, root, frames).slice(1));
  return new Set(steps.map(({ method }) => method)).size;
}

function countReasons({ classes }: Dialect, phase: Phase, traps: readonly NodeRow[]): TrapReasons {
  return addUpReasons(traps.map((row) => ({ [classes.trapReasonOf(phase, row) ?? 'unknown']: 1 })));
}

export function addUpReasons(parts: readonly TrapReasons[]): TrapReasons {
  const total = new Map<string, number>();
  for (const part of parts) {
    for (const [reason, amount] of Object.entries(part)) total.set(reason, (total.get(reason) ?? 0) + amount);
  }
  return Object.fromEntries([...total].sort(([, one], [, other]) => other - one));
}

/** One number of a summary. */
export interface CountChoice {
  readonly key: CountKey;
  readonly inLoops: boolean;
  /** With `traps`, only those that have this reason. */
  readonly reason?: string;
}

/** The nodes that a number counts. Loops are given by their heads, and inlined methods by their code. */
export function nodesBehind(dialect: Dialect, phase: Phase, { key, inLoops, reason }: CountChoice): NodeRow[] {
  const { classes, positions } = dialect;
  const tree = dialect.loopsOf(phase);
  if (key === 'loops' || key === 'vectorizedLoops') {
    const loops = tree.loops.filter((loop) => key === 'loops' || isVectorized(dialect, phase, loop));
    return loops.filter(({ parent }) => parent || !inLoops).map(({ head }) => head);
  }
  const isInLoop = (row: NodeRow): boolean => (key === 'traps' ? tree.countingLoopOf(row) : tree.loopOf(row)) !== null;
  const rows = inLoops ? phase.rows.filter(isInLoop) : phase.rows;
  if (key === 'inlinedMethods') return rows.filter((row) => positions.framesOf(phase, row).length > 1);
  const nodeClass = NODE_CLASSES.find((name) => COUNT_KEYS[name] === key);
  const members = rows.filter((row) => !nodeClass || classes.classesOf(phase, row).includes(nodeClass));
  return reason === undefined ? members : members.filter((row) => classes.trapReasonOf(phase, row) === reason);
}
