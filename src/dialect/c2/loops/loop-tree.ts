import { findLoopForest, type LoopForest } from '../../../graph/loop-forest.ts';
import { postorder } from '../../../graph/postorder.ts';
import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { commonLoop, type Loop, type LoopNest, LoopTree } from '../../loops.ts';
import { branchesTo, controlBefore } from '../branches.ts';
import { controlGraphOf, controlInput, isProjection } from '../control.ts';
import { nodeClasses } from '../node-classes.ts';
import { UNREACHED } from '../../../graph/code-motion.ts';
import { formBlocks } from '../schedule/form-blocks.ts';
import { ownBlocksOf } from '../schedule/own-blocks.ts';
import { latestBlocksOf, regionOf, scheduleEarly } from '../schedule/place-nodes.ts';
import { loopFactsOf } from './loop-facts.ts';
import { vectorObstaclesOf } from './vector-obstacles.ts';

/** Loops are found by search, since the parser's loops have plain regions as heads and a `Loop` may have died. */
export const loopsOf = perPhase((phase): LoopTree => {
  const { roles } = controlGraphOf(phase);
  let placeData: PlaceData | undefined;
  return new LoopTree(phase, controlLoopsOf(phase), {
    classes: nodeClasses,
    branchesTo: (trap) => branchesTo(phase, trap),
    nextAfter: (row) => nextAfter(phase, row),
    vectorObstaclesOf: (loop) => vectorObstaclesOf(phase, loop),
    factsOf(head, nest) {
      const loop = nest.loopOfControl(head);
      return loopFactsOf(phase, head, (row) => commonLoop(loop, nest.loopOfControl(row)) === loop);
    },
    placeNode(row, nest) {
      if (roles[row] !== null) return undefined;
      const region = regionOf(phase, row);
      if (region !== null) return nest.loopOfControl(region);
      const source = isProjection(phase, row) ? controlInput(phase, row) : null;
      if (source !== null && roles[source] !== null) return nest.loopOfControl(source);
      placeData ??= phase.blocks.length > 0 ? placeByOwnBlocks(phase, nest) : placeByDependence(phase, nest);
      return placeData(source ?? row);
    },
  });
});

/**
 * C2 ties an endless loop to Root by its safepoint, and later by a NeverBranch, which never leaves the loop. A SafePoint
 * that leads nowhere is a map that the parser has left behind.
 */
function nextAfter(phase: Phase, row: NodeRow): NodeRow[] {
  const { roles, successors } = controlGraphOf(phase);
  const isTie = (node: NodeRow): boolean => roles[node] === 'root' || phase.opcode(node) === 'NeverBranch';
  const isMap = (node: NodeRow): boolean => phase.opcode(node) === 'SafePoint' && successors[node].length === 0;
  return isTie(row) ? [] : successors[row].map(({ user }) => user).filter((user) => !isTie(user) && !isMap(user));
}

function controlLoopsOf(phase: Phase): LoopForest<NodeRow> {
  const { roles, rows, successors } = controlGraphOf(phase);
  const onward = (row: NodeRow): NodeRow[] =>
    successors[row].map(({ user }) => user).filter((user) => roles[user] !== 'root');
  // A part of a graph, as a debugger prints it, has no Start.
  const starts = rows.filter((row) => roles[row] === 'start');
  const entries = [...starts, ...rows.filter((row) => controlBefore(phase, row).length === 0)];
  const forest = findLoopForest(phase.size, entries, onward);
  if (forest.heads.length < 2) return forest;
  const ranks = new Int32Array(phase.size);
  postorder(phase.size, entries, onward).forEach((row, rank) => (ranks[row] = rank));
  return { ...forest, heads: forest.heads.toSorted((one, other) => ranks[other] - ranks[one]) };
}

type PlaceData = (row: NodeRow) => Loop | null;

/** After global code motion, a node is in the loop of its block. */
function placeByOwnBlocks(phase: Phase, nest: LoopNest): PlaceData {
  const { roles } = controlGraphOf(phase);
  const { rows, places } = ownBlocksOf(phase);
  const loops = rows.map((members) => {
    const control = members.find((row) => roles[row] !== null && roles[row] !== 'arm');
    return control === undefined ? null : nest.loopOfControl(control);
  });
  return (row) => {
    const place = places[row];
    return place ? loops[place.block] : null;
  };
}

/**
 * Before global code motion, a node may stand anywhere between its inputs and its uses. It is in a loop if both of
 * those places are: it varies with the loop, and the loop needs it.
 */
function placeByDependence(phase: Phase, nest: LoopNest): PlaceData {
  const { roles, rows } = controlGraphOf(phase);
  const { chains, blockBelow } = formBlocks(phase);
  const loops = chains.map((chain) => (chain.length > 0 ? nest.loopOfControl(chain[0]) : null));
  for (const arm of rows) {
    if (roles[arm] === 'arm' && blockBelow[arm] !== UNREACHED) loops[blockBelow[arm]] = nest.loopOfControl(arm);
  }
  const { earliest } = scheduleEarly(phase);
  const latest = latestBlocksOf(phase);
  return (row) => commonLoop(loops[earliest[row]] ?? null, loops[latest[row]] ?? null);
}
