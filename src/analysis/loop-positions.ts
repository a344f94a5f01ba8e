import { type Loop, nodesOfLoop } from '../dialect/loops.ts';
import { type NodePosition, positionsIn } from '../dialect/phase-positions.ts';
import { firstWholePhase } from '../dialect/pipeline.ts';
import type { Frame } from '../dialect/positions.ts';
import { groupBy } from '../graph/pairing.ts';
import type { NodeRow } from '../model/phase.ts';
import type { LoadedPhase } from './loaded-phase.ts';
import { stepBetween } from './loop-lineage.ts';

type PositionOf = (row: NodeRow) => NodePosition;

/**
 * Gives each loop the position of its head. Where the head has none of its own, it is the one that the loop had after
 * parsing, or failing that the first one in its body. In machine code a head's ancestors are two phases away, so the
 * body is asked at once.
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
  const isOwn = (position: NodePosition): boolean => position.basis === 'own' && isKnown(position);
  const needsParsed = !isMachineCode && !dialect.loopsOf(phase).loops.every(({ head }) => isOwn(positionOf(head)));
  const parsedFramesOf = needsParsed ? await parsedLoopsIn(loaded) : () => [];
  return (loop) => {
    const own = positionOf(loop.head);
    if (isOwn(own)) return own;
    const parsed = parsedFramesOf(loop);
    if (parsed.length > 0) return { frames: parsed, basis: 'inferred' };
    if (isKnown(own)) return own;
    const body = nodesOfLoop(loop).filter(isWork).map(positionOf).filter(isKnown);
    return body.length > 0 ? { frames: firstSharedPosition(body), basis: 'inferred' } : own;
  };
}

/** Gives the frames of the loop in the first whole graph that a loop comes from, and none if that is not known. */
async function parsedLoopsIn({
  phase,
  dialect,
  compilation,
  ref,
}: LoadedPhase): Promise<(loop: Loop) => readonly Frame[]> {
  const position = firstWholePhase(dialect.pipeline, compilation.phases);
  if (position >= ref.phase) return () => [];
  const parsed = await compilation.readPhase(position);
  const { sources } = stepBetween(dialect, parsed, phase);
  return (loop) => {
    const source = sources.get(loop);
    return source ? dialect.positions.framesOf(parsed, source.head) : [];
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

/** The compiler shares values between methods, so up to this share of a loop's nodes may come from elsewhere. */
const SHARE_OF_STRAYS = 0.1;

/** The first bytecode of the innermost inlined method that holds nearly all of these positions. */
function firstSharedPosition(all: readonly NodePosition[]): Frame[] {
  const shared: Frame[] = [];
  const isNearlyAll = (some: readonly NodePosition[]): boolean => some.length >= (1 - SHARE_OF_STRAYS) * all.length;
  for (let depth = 1, positions = all; ; depth++) {
    const inMethod = [...groupBy(positions, ({ frames }) => frames.at(-depth)?.method).values()].find(isNearlyAll);
    if (!inMethod) return shared;
    const atCall = [...groupBy(inMethod, ({ frames }) => frames.at(-depth)?.bci).values()].find(isNearlyAll);
    const level = (atCall ?? inMethod).flatMap(({ frames }) => frames.at(-depth) ?? []);
    shared.unshift(level.reduce((first, frame) => (frame.bci < first.bci ? frame : first)));
    if (!atCall) return shared;
    positions = atCall;
  }
}
