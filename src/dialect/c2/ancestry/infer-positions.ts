import type { Compilation, Method } from '../../../model/dump.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { NodePosition } from '../../phase-positions.ts';
import type { Frame } from '../../positions.ts';
import { controlInput, isProjection } from '../control.ts';
import { framesOf } from '../positions.ts';
import { hasJvmState, printsStatePosition, namedStatePositionOf } from '../state/state-position.ts';
import { liveInput } from '../values.ts';
import { type Ancestry, idealAncestry, idealPhaseBefore, rowsByIdx } from './ancestors.ts';
import { hasFact } from '../node-text/facts.ts';

type PositionOf = (row: NodeRow) => NodePosition;

const inferred = new WeakMap<Phase, Promise<PositionOf>>();

/** The positions of a phase's nodes, corrected and completed from their ancestors in earlier phases. */
export async function inferPositions(compilation: Compilation, position: number): Promise<PositionOf> {
  const phase = await compilation.readPhase(position);
  let positions = inferred.get(phase);
  if (!positions) inferred.set(phase, (positions = infer(compilation, position, phase)));
  return positions;
}

async function infer(compilation: Compilation, position: number, phase: Phase): Promise<PositionOf> {
  const root = await compilation.readMethod();
  const isMatched = hasFact(phase, 'idealOpcode');
  const idealPosition = isMatched ? idealPhaseBefore(compilation, position) : position;
  if (idealPosition === undefined) return machinePositions(phase, root, new Set(), () => undefined);
  const ideal = isMatched ? await compilation.readPhase(idealPosition) : phase;
  const { positionOf, stamps } = idealPositions(ideal, root, await idealAncestry(compilation, idealPosition, ideal));
  if (!isMatched) return positionOf;
  const idealRows = rowsByIdx(ideal);
  return machinePositions(phase, root, stamps, (row) => {
    const ancestor = idealRows.get(phase.property(row, 'old_node_idx') ?? '');
    return ancestor === undefined ? undefined : positionOf(ancestor);
  });
}

function statePosition(phase: Phase, row: NodeRow, root: Method | null): NodePosition | undefined {
  const frames = printsStatePosition(phase, row) ? namedStatePositionOf(phase, row, root) : [];
  return frames.length > 0 ? { frames, basis: 'own' } : undefined;
}

function keyOf(frames: readonly Frame[]): string {
  return frames.map(({ method, bci }) => `${method}@${bci};`).join('');
}

/**
 * After it has inlined a call late, C2 gives that call's position to every node that it makes from then on. Such a
 * stamp shows in that its nodes descend from several other positions, or have a JVM state that says otherwise.
 */
function idealPositions(
  phase: Phase,
  root: Method | null,
  ancestry: Ancestry,
): { positionOf: PositionOf; stamps: ReadonlySet<string> } {
  const nodes = phase.rows.map((row) => {
    const own = framesOf(phase, row);
    const key = keyOf(own);
    const isParsed = ancestry.isParsed(row);
    const ancestor = isParsed ? undefined : ancestry.positionsOf(row).find((frames) => frames.length > 0);
    return { own, key, isParsed, ancestor, state: statePosition(phase, row, root) };
  });
  const contradictions = new Map<string, Set<string>>();
  const stamps = new Set<string>();
  for (const { key, isParsed, ancestor, state } of nodes) {
    if (key === '' || isParsed) continue;
    // A node of a method that was inlined late has the position of the call as its outer frames, and is right.
    const better = keyOf(state?.frames ?? ancestor ?? []);
    if (key.endsWith(better)) continue;
    const others = contradictions.get(key) ?? new Set();
    contradictions.set(key, others.add(better));
    if (others.size > 1) stamps.add(key);
  }
  const positions = nodes.map(({ own, key, isParsed, ancestor, state }): NodePosition => {
    if (state) return state;
    const isStamped = !isParsed && stamps.has(key);
    if (ancestor && (key === '' || isStamped)) return { frames: ancestor, basis: 'inferred' };
    return { frames: own, basis: isStamped ? 'doubtful' : 'own' };
  });
  return { positionOf: (row) => positions[row], stamps };
}

/** A machine node takes the position of the ideal node that it was matched from, which `old_node_idx` names. */
function machinePositions(
  phase: Phase,
  root: Method | null,
  stamps: ReadonlySet<string>,
  ancestorOf: (row: NodeRow) => NodePosition | undefined,
): PositionOf {
  const direct = (row: NodeRow): NodePosition => {
    const state = statePosition(phase, row, root);
    if (state) return state;
    const own = framesOf(phase, row);
    const isStamped = stamps.has(keyOf(own));
    const ancestor = ancestorOf(row);
    if (!ancestor || ancestor.frames.length === 0) return { frames: own, basis: isStamped ? 'doubtful' : 'own' };
    if (ancestor.basis === 'doubtful') return own.length > 0 && !isStamped ? { frames: own, basis: 'own' } : ancestor;
    // The ideal form of a poll had the exact position, and its machine form has only the note.
    if (own.length > 0 && !isStamped && !hasJvmState(phase, row)) return { frames: own, basis: 'own' };
    return keyOf(own) === keyOf(ancestor.frames) ? { frames: own, basis: 'own' } : { ...ancestor, basis: 'inferred' };
  };
  const positions = new Array<NodePosition | undefined>(phase.size);
  return (row) => {
    if (positions[row]) return positions[row];
    const position = direct(row);
    const source = position.frames.length === 0 || position.basis === 'doubtful' ? sourceOf(phase, row) : null;
    const borrowed = source === null ? undefined : direct(source);
    const basis = borrowed?.basis === 'doubtful' ? 'doubtful' : 'inferred';
    return (positions[row] = borrowed?.frames.length ? { frames: borrowed.frames, basis } : position);
  };
}

/** The instruction of which a projection or an implicit null check is a part. */
function sourceOf(phase: Phase, row: NodeRow): NodeRow | null {
  if (phase.opcode(row) === 'NullCheck') return liveInput(phase, row, 1);
  return isProjection(phase, row) ? controlInput(phase, row) : null;
}
