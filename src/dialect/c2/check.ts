import { isFragment, isStub } from '../../model/node-text.ts';
import { type NodeId, type Phase, perPhase } from '../../model/phase.ts';
import { edgesOfMissingNodes } from '../problem.ts';
import {
  controlWithoutSuccessor,
  regionsThatStartNoBlock,
  severalSuccessors,
  unreachableControl,
} from './check/control-flow.ts';
import { dataCycles } from './check/data-cycles.ts';
import { usesNotDominated } from './check/dominance.ts';
import { wrongKindsOfInput } from './check/input-kinds.ts';
import { faultyOopMaps } from './check/oop-maps.ts';
import {
  phiInputsNotDominating,
  phiInputsThatAreControl,
  phiInputsWithoutPath,
  phisWithoutRegion,
  phisThatLackInputs,
} from './check/phis.ts';
import type { C2Problem } from './check/problem.ts';

type Check = (phase: Phase) => Iterable<C2Problem>;

/** These complain of what is there, so they hold for any part of a graph. */
const CHECKS_OF_A_PART: readonly Check[] = [
  regionsThatStartNoBlock,
  severalSuccessors,
  phiInputsThatAreControl,
  wrongKindsOfInput,
];

/** These complain of what is absent, which in an incomplete phase may only be lost. */
const CHECKS_OF_THE_WHOLE: readonly Check[] = [
  edgesOfMissingNodes,
  unreachableControl,
  controlWithoutSuccessor,
  phisWithoutRegion,
  phiInputsWithoutPath,
  phisThatLackInputs,
  phiInputsNotDominating,
  usesNotDominated,
  dataCycles,
  faultyOopMaps,
];

/** What is wrong with a graph. Dead and unfinished parts are not wrong. */
export const checkPhase = perPhase((phase): C2Problem[] => {
  const isWhole = !phase.incomplete && !isFragment(phase);
  const problems = [...(isWhole ? CHECKS_OF_THE_WHOLE : []), ...CHECKS_OF_A_PART].flatMap((check) => [...check(phase)]);
  return problems.filter(({ node }) => !isStubId(phase, node));
});

/** Nothing is known of a stub's own inputs. */
function isStubId(phase: Phase, id: NodeId): boolean {
  const row = phase.rowOf(id);
  return row !== undefined && isStub(phase, row);
}
