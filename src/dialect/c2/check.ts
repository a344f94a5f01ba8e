import type { Compilation } from '../../model/dump.ts';
import { type Phase, perPhase } from '../../model/phase.ts';
import {
  controlWithoutSuccessor,
  regionsThatStartNoBlock,
  severalSuccessors,
  unreachableControl,
} from './check/control-flow.ts';
import { faultyOopMaps } from './check/oop-maps.ts';
import {
  phiInputsNotDominating,
  phiInputsThatAreControl,
  phiInputsWithoutPath,
  phisWithoutRegion,
} from './check/phis.ts';
import type { Problem } from './check/problem.ts';

export type { Problem, Rule } from './check/problem.ts';

type Check = (phase: Phase) => Iterable<Problem>;

/** These complain of what is there, so they hold for any part of a graph. */
const CHECKS_OF_A_PART: readonly Check[] = [regionsThatStartNoBlock, severalSuccessors, phiInputsThatAreControl];

/** These complain of what is absent, which in an incomplete phase may only be lost. */
const CHECKS_OF_THE_WHOLE: readonly Check[] = [
  edgesOfMissingNodes,
  unreachableControl,
  controlWithoutSuccessor,
  phisWithoutRegion,
  phiInputsWithoutPath,
  phiInputsNotDominating,
  faultyOopMaps,
];

/** What is wrong with a graph. Dead and unfinished parts are not wrong. */
export const checkPhase = perPhase((phase): Problem[] =>
  [...(phase.incomplete ? [] : CHECKS_OF_THE_WHOLE), ...CHECKS_OF_A_PART].flatMap((check) => [...check(phase)]),
);

interface CheckedPhase {
  readonly position: number;
  readonly phase: Phase;
  /** Those that the phase just before did not have. */
  readonly problems: readonly Problem[];
}

/** Checks all phases, or those at `positions`, and names each problem at the first phase of a consecutive run. */
export async function* checkCompilation(
  compilation: Compilation,
  positions: readonly number[] = compilation.phases.map(({ position }) => position),
): AsyncGenerator<CheckedPhase> {
  let previous = { position: 0, keys: new Set<string>() };
  for (const position of positions) {
    const phase = await compilation.readPhase(position);
    const all = checkPhase(phase);
    const known = previous.position === position - 1 ? previous.keys : new Set<string>();
    const problems = all.filter((problem) => !keysOf(phase, problem).some((key) => known.has(key)));
    previous = { position, keys: new Set(all.flatMap((problem) => keysOf(phase, problem))) };
    yield { position, phase, problems };
  }
}

/** JDK 11 gives a node a new id when it renumbers, but keeps its `debug_idx`. */
function keysOf(phase: Phase, { node, rule, part }: Problem): string[] {
  const row = phase.rowOf(node);
  const debugIndex = row === undefined ? undefined : phase.property(row, 'debug_idx');
  const names = debugIndex === undefined ? [`id ${node}`] : [`id ${node}`, `debug ${debugIndex}`];
  return names.map((name) => `${rule} ${part} ${name}`);
}

function edgesOfMissingNodes(phase: Phase): Problem[] {
  const rule = 'missing-node';
  return phase.danglingEdges.map(({ from, to, index }) => {
    const part = `${from} ${to} ${index}`;
    return phase.rowOf(to) === undefined
      ? { node: from, rule, part, message: `Edge leads to id ${to}, a node that the graph lacks` }
      : { node: to, rule, part, message: `Input ${index} comes from id ${from}, a node that the graph lacks` };
  });
}
