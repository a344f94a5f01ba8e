import { type Loop, nodesOfLoop } from '../dialect/loops.ts';
import { type NodePosition, positionsIn } from '../dialect/phase-positions.ts';
import type { Frame } from '../dialect/positions.ts';
import type { NodeRow } from '../model/phase.ts';
import type { LoadedPhase } from './loaded-phase.ts';

type PositionOf = (row: NodeRow) => NodePosition;

/**
 * Gives each loop the position of its head, or where that is missing or doubtful, the first one in its body. In machine
 * code a head's ancestors are two phases away, so the body is asked at once.
 */
export async function loopPositionsIn(loaded: LoadedPhase): Promise<(loop: Loop) => NodePosition> {
  const { phase, dialect, compilation, ref } = loaded;
  const isMachineCode = dialect.inferPositions !== undefined && phase.blocks.length > 0;
  const positionOf = isMachineCode
    ? positionsWithoutAncestors(loaded)
    : (await positionsIn(dialect, compilation, ref.phase)).positionOf;
  const isKnown = ({ frames, basis }: NodePosition): boolean => frames.length > 0 && basis !== 'doubtful';
  const isWork = (row: NodeRow): boolean =>
    dialect.controlFlow.isControl(phase, row) || dialect.classes.classesOf(phase, row).some((name) => name !== 'spill');
  return (loop) => {
    const own = positionOf(loop.head);
    if (isKnown(own)) return own;
    const body = nodesOfLoop(loop).filter(isWork).map(positionOf).filter(isKnown);
    return body.length > 0 ? { frames: firstSharedPosition(body), basis: 'inferred' } : own;
  };
}

const NODES_TO_SAMPLE = 400;
/** No bytecode makes so large a part of a graph. A position that has it was given to nodes whatever they do. */
const SHARE_OF_A_STAMP = 0.25;

function positionsWithoutAncestors({ phase, dialect: { positions } }: LoadedPhase): PositionOf {
  const keyOf = (frames: readonly Frame[]): string => frames.map(({ method, bci }) => `${method}@${bci}`).join();
  const step = Math.ceil(phase.size / NODES_TO_SAMPLE);
  const sample = phase.rows.filter((row) => row % step === 0).map((row) => keyOf(positions.framesOf(phase, row)));
  const counts = new Map<string, number>();
  for (const key of sample) counts.set(key, (counts.get(key) ?? 0) + 1);
  const stamps = new Set(
    [...counts].filter(([, count]) => count > SHARE_OF_A_STAMP * sample.length).map(([key]) => key),
  );
  return (row) => {
    const frames = positions.framesOf(phase, row);
    const isStamp = frames.length > 0 && stamps.size > 0 && stamps.has(keyOf(frames));
    return { frames, basis: isStamp ? 'doubtful' : 'own' };
  };
}

/** The first bytecode of the innermost inlined method that holds all of these positions. */
function firstSharedPosition(positions: readonly NodePosition[]): Frame[] {
  const shared: Frame[] = [];
  for (let depth = 1; ; depth++) {
    const level = positions.flatMap(({ frames }) => frames.at(-depth) ?? []);
    if (level.length < positions.length || level.some(({ method }) => method !== level[0].method)) return shared;
    shared.unshift(level.reduce((first, frame) => (frame.bci < first.bci ? frame : first)));
    if (level.some(({ bci }) => bci !== level[0].bci)) return shared;
  }
}
