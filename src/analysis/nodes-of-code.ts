import { pathOf, type JavaPositions, type Step } from '../dialect/positions.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { Method } from '../model/dump.ts';
import type { NodeRow, Phase } from '../model/phase.ts';

/** The nodes of a method in the tree, or of its instruction at `bci`, with those of all that is inlined there. */
export function nodesOfMethod(
  root: Method,
  phase: Phase,
  method: Method,
  bci?: number,
  positions: JavaPositions = dialectOf(phase).positions,
): NodeRow[] {
  return nodesWithStep(
    positions,
    root,
    phase,
    (step) => step.method === method && (bci === undefined || step.bci === bci),
  );
}

/** The nodes of a line of the file that `sourceFileOf` names, wherever it is inlined, with those of its inlined calls. */
export function nodesOfLine(
  root: Method,
  phase: Phase,
  file: string,
  line: number,
  positions: JavaPositions = dialectOf(phase).positions,
): NodeRow[] {
  return nodesWithStep(
    positions,
    root,
    phase,
    (step) => step.line === line && positions.sourceFileOf(step.method) === file,
  );
}

function nodesWithStep(
  positions: JavaPositions,
  root: Method,
  phase: Phase,
  matches: (step: Step) => boolean,
): NodeRow[] {
  return phase.rows.filter((row) => pathOf(positions, root, phase, row).some(matches));
}
