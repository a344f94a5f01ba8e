import { pathOf, type JavaPositions, type Step } from '../dialect/positions.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { Method } from '../model/dump.ts';
import { perPhase, type NodeRow, type Phase } from '../model/phase.ts';

/** The nodes of a method in the tree, or of its instruction at `bci`, with those of all that is inlined there. */
export function nodesOfMethod(root: Method, phase: Phase, method: Method, bci?: number): NodeRow[] {
  return nodesWithStep(root, phase, (step) => step.method === method && (bci === undefined || step.bci === bci));
}

/** The nodes of a line of the file that `sourceFileOf` names, wherever it is inlined, with those of its inlined calls. */
export function nodesOfLine(root: Method, phase: Phase, file: string, line: number): NodeRow[] {
  return nodesWithStep(
    root,
    phase,
    (step) => step.line === line && positionsOf(phase).sourceFileOf(step.method) === file,
  );
}

const positionsOf = (phase: Phase): JavaPositions => dialectOf(phase).positions;

const pathsByRoot = perPhase(() => new WeakMap<Method, Step[][]>());

function nodesWithStep(root: Method, phase: Phase, matches: (step: Step) => boolean): NodeRow[] {
  const paths = pathsByRoot(phase).get(root) ?? phase.rows.map((row) => pathOf(positionsOf(phase), root, phase, row));
  pathsByRoot(phase).set(root, paths);
  return phase.rows.filter((row) => paths[row].some(matches));
}
