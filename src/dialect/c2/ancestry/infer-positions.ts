import type { Compilation } from '../../../model/dump.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { NodePosition } from '../../phase-positions.ts';
import type { Frame } from '../../positions.ts';
import { controlInput, isProjection } from '../control.ts';
import { hasFact } from '../node-text/facts.ts';
import { framesOf } from '../positions.ts';
import { hasJvmState, printsStatePosition, statePositionOf } from '../state/state-position.ts';
import { liveInput } from '../values.ts';
import { type Ancestry, idealAncestry, idealPhaseBefore, rowsByIdx } from './ancestors.ts';
import { findStamps, type IsStamp, keyOf, noteOf } from './stamps.ts';

type PositionOf = (row: NodeRow) => NodePosition;

const inferred = new WeakMap<Phase, Promise<PositionOf>>();

/** The positions of a phase's nodes, corrected and completed from their ancestors in earlier phases. */
export async function inferPositions(compilation: Compilation, position: number): Promise<PositionOf> {
  const phase = await compilation.readPhase(position);
  let positions = inferred.get(phase);
  if (!positions) inferred.set(phase, (positions = infer(compilation, position, phase)));
  return positions;
}

/** Each node's own position, or else that of the ideal node that it was matched from. It reads one earlier phase. */
export async function inheritPositions(
  compilation: Compilation,
  position: number,
): Promise<(row: NodeRow) => readonly Frame[]> {
  const phase = await compilation.readPhase(position);
  const idealPosition = hasFact(phase, 'idealOpcode') ? idealPhaseBefore(compilation, position) : undefined;
  if (idealPosition === undefined) return (row) => framesOf(phase, row);
  const ideal = await compilation.readPhase(idealPosition);
  return (row) => {
    const own = framesOf(phase, row);
    const ancestor = own.length > 0 ? undefined : rowsByIdx(ideal).get(phase.property(row, 'old_node_idx') ?? '');
    return ancestor === undefined ? own : framesOf(ideal, ancestor);
  };
}

async function infer(compilation: Compilation, position: number, phase: Phase): Promise<PositionOf> {
  const isMatched = hasFact(phase, 'idealOpcode');
  const idealPosition = isMatched ? idealPhaseBefore(compilation, position) : position;
  if (idealPosition === undefined)
    return machinePositions(
      phase,
      () => false,
      () => undefined,
    );
  const ideal = isMatched ? await compilation.readPhase(idealPosition) : phase;
  const ancestry = await idealAncestry(compilation, idealPosition, ideal);
  const isStamp = findStamps(ideal, ancestry);
  const positionOf = idealPositions(ideal, ancestry, isStamp);
  if (!isMatched) return positionOf;
  const idealRows = rowsByIdx(ideal);
  return machinePositions(phase, isStamp, (row) => {
    const ancestor = idealRows.get(phase.property(row, 'old_node_idx') ?? '');
    return ancestor === undefined ? undefined : positionOf(ancestor);
  });
}

function statePosition(phase: Phase, row: NodeRow): NodePosition | undefined {
  const frames = printsStatePosition(phase, row) ? statePositionOf(phase, row) : [];
  return frames.length > 0 ? { frames, basis: 'own' } : undefined;
}

/** A node that the parser did not make takes an ancestor's position if it has none, or if its own is a stamp. */
function idealPositions(phase: Phase, ancestry: Ancestry, isStamp: IsStamp): PositionOf {
  return remembered(phase, (row) => {
    const state = statePosition(phase, row);
    if (state) return withNames(state, () => ancestry.positionOf(row));
    const own = framesOf(phase, row);
    if (ancestry.isParsed(row) || (own.length > 0 && !isStamp(noteOf(phase, row))))
      return { frames: own, basis: 'own' };
    const ancestor = ancestry.positionOf(row);
    if (ancestor) return { frames: ancestor, basis: 'inferred' };
    return { frames: own, basis: own.length > 0 ? 'doubtful' : 'own' };
  });
}

/** A poll prints only the bytecode indexes of its state. An ancestor with the same indexes has the methods too. */
function withNames(state: NodePosition, ancestorOf: () => readonly Frame[] | undefined): NodePosition {
  const ancestor = state.frames.some(({ method }) => method === null) ? ancestorOf() : undefined;
  const indexesOf = (frames: readonly Frame[]): string => frames.map(({ bci }) => bci).join();
  return ancestor && indexesOf(ancestor) === indexesOf(state.frames) ? { frames: ancestor, basis: 'inferred' } : state;
}

function remembered(phase: Phase, positionOf: PositionOf): PositionOf {
  const positions = new Array<NodePosition | undefined>(phase.size);
  return (row) => (positions[row] ??= positionOf(row));
}

/** A machine node takes the position of the ideal node that it was matched from, which `old_node_idx` names. */
function machinePositions(
  phase: Phase,
  isStamp: IsStamp,
  ancestorOf: (row: NodeRow) => NodePosition | undefined,
): PositionOf {
  const direct = (row: NodeRow): NodePosition => {
    const state = statePosition(phase, row);
    if (state) return state;
    const own = framesOf(phase, row);
    const isStamped = own.length > 0 && isStamp(noteOf(phase, row));
    const ancestor = ancestorOf(row);
    if (!ancestor || ancestor.frames.length === 0) return { frames: own, basis: isStamped ? 'doubtful' : 'own' };
    if (ancestor.basis === 'doubtful') return own.length > 0 && !isStamped ? { frames: own, basis: 'own' } : ancestor;
    // The ideal form of a poll had the exact position, and its machine form has only the note.
    if (own.length > 0 && !isStamped && !hasJvmState(phase, row)) return { frames: own, basis: 'own' };
    return keyOf(own) === keyOf(ancestor.frames) ? { frames: own, basis: 'own' } : { ...ancestor, basis: 'inferred' };
  };
  return remembered(phase, (row) => {
    const position = direct(row);
    const source = position.frames.length === 0 || position.basis === 'doubtful' ? sourceOf(phase, row) : null;
    const borrowed = source === null ? undefined : direct(source);
    const basis = borrowed?.basis === 'doubtful' ? 'doubtful' : 'inferred';
    return borrowed?.frames.length ? { frames: borrowed.frames, basis } : position;
  });
}

/** The instruction of which a projection or an implicit null check is a part. */
function sourceOf(phase: Phase, row: NodeRow): NodeRow | null {
  if (phase.opcode(row) === 'NullCheck') return liveInput(phase, row, 1);
  return isProjection(phase, row) ? controlInput(phase, row) : null;
}
