import { findLoopForest } from '../../graph/loop-forest.ts';
import { postorder } from '../../graph/postorder.ts';
import { perPhase, type NodeRow, type Phase } from '../../model/phase.ts';
import {
  commonLoop,
  LoopTree,
  type Loop,
  type LoopBound,
  type LoopFacts,
  type LoopNest,
  type LoopRole,
} from '../loops.ts';
import { controlGraphOf, ownerOf } from './control.ts';
import { isConstant, isFixed, kindsOf } from './kinds.ts';
import { branchesTo, classes } from './node-classes.ts';
import { inputOn, inputsOn } from './ports.ts';
import { blocksOfAllNodes, earliestBlocksOf } from './schedule.ts';

const ROLES = new Map<string | undefined, LoopRole>([
  ['PRE_LOOP', 'pre'],
  ['MAIN_LOOP', 'main'],
  ['POST_LOOP', 'post'],
]);

export const loopsOf = perPhase((phase): LoopTree => {
  const { start, successors } = controlGraphOf(phase);
  const entries = start === undefined ? [] : [start];
  const onward = (row: NodeRow): NodeRow[] => successors[row].map(({ user }) => user);
  const forest = findLoopForest(phase.size, entries, onward);
  const ranks = new Int32Array(phase.size);
  postorder(phase.size, entries, onward).forEach((row, rank) => (ranks[row] = rank));
  let place: ((row: NodeRow) => Loop | null) | undefined;
  return new LoopTree(
    phase,
    { ...forest, heads: forest.heads.toSorted((one, other) => ranks[other] - ranks[one]) },
    {
      classes,
      branchesTo: (trap) => branchesTo(phase, trap),
      nextAfter: onward,
      factsOf: (head, nest) => factsOf(phase, head, nest),
      placeNode: (row, nest) => (isFixed(phase, row) ? undefined : (place ??= placeByBlocks(phase, nest))(row)),
    },
  );
});

/** A floating node is in the loop of its block. Where we chose that block, the node must also vary with the loop. */
function placeByBlocks(phase: Phase, nest: LoopNest): (row: NodeRow) => Loop | null {
  const { blocks, estimated, unscheduled } = blocksOfAllNodes(phase);
  const latest = new Array<Loop | null>(phase.size).fill(null);
  const loops = blocks.map(({ nodes }) => {
    const rows = nodes.flatMap((id) => phase.rowOf(id) ?? []);
    const control = rows.find((row) => isFixed(phase, row));
    const loop = control === undefined ? null : nest.loopOfControl(control);
    for (const row of rows) latest[row] = loop;
    return loop;
  });
  return (row) =>
    estimated || unscheduled.has(phase.ids[row])
      ? commonLoop(loops[earliestBlocksOf(phase)[row]] ?? null, latest[row])
      : latest[row];
}

/** The dump does not say which loops Graal takes as counted. Here it is one that leaves on a test of a counter. */
function factsOf(phase: Phase, head: NodeRow, nest: LoopNest): LoopFacts {
  const role = ROLES.get(phase.property(head, 'loopType')) ?? null;
  const isOuter = phase.property(head, 'stripMinedOuter') === 'true';
  const loop = nest.loopOfControl(head);
  const isInside = (row: NodeRow): boolean => commonLoop(loop, nest.loopOfControl(row)) === loop;
  for (const phi of phase.uses(head).map(({ user }) => user)) {
    const counter = ownerOf(phase, phi) === head ? counterOf(phase, phi) : undefined;
    const limit = counter && limitOf(phase, [phi, counter.next], isInside);
    if (!counter || limit === undefined) continue;
    const kind = isOuter
      ? 'strip-mined outer'
      : phase.property(phi, 'stamp')?.startsWith('i64')
        ? 'long-counted'
        : 'counted';
    return { kind, role, start: boundOf(phase, counter.start), limit: boundOf(phase, limit), stride: counter.stride };
  }
  return { kind: isOuter ? 'strip-mined outer' : 'plain', role, start: null, limit: null, stride: null };
}

/** A phi to which every turn of the loop adds the same constant. */
function counterOf(phase: Phase, phi: NodeRow): { start: NodeRow; next: NodeRow; stride: number } | undefined {
  const [start = null, next = null, ...others] = inputsOn(phase, phi, 'values');
  if (start === null || next === null || others.some((other) => other !== next)) return undefined;
  const operands = [inputOn(phase, next, 'x'), inputOn(phase, next, 'y')];
  const subtracts = /^(Sub|IntegerSubExact)$/.test(phase.opcode(next)) && operands[0] === phi;
  const adds = /^(Add|IntegerAddExact)$/.test(phase.opcode(next)) && operands.includes(phi);
  const step = operands.find((operand) => operand !== phi) ?? null;
  const amount = step === null || !(adds || subtracts) ? 0 : Number(boundOf(phase, step).constant);
  return amount ? { start, next, stride: subtracts ? -amount : amount } : undefined;
}

/** What an If that leaves the loop compares the counter with, if that does not change in the loop. */
function limitOf(phase: Phase, counters: readonly NodeRow[], isInside: (row: NodeRow) => boolean): NodeRow | undefined {
  const { successors } = controlGraphOf(phase);
  const leaves = (split: NodeRow): boolean =>
    phase.opcode(split) === 'If' &&
    isInside(split) &&
    successors[split].some(({ user }) => phase.opcode(user) === 'LoopExit' && !isInside(user));
  const tests = counters
    .flatMap((counter) => phase.uses(counter).map(({ user }) => user))
    .filter((test) => /^Integer(LessThan|Below|Equals)$/.test(phase.opcode(test)))
    .filter((test) => phase.uses(test).some(({ user }) => leaves(user)));
  // A test for equality is more often a `break` than the loop's own.
  const byOrderFirst = tests.toSorted(
    (a, b) => Number(phase.opcode(a).endsWith('Equals')) - Number(phase.opcode(b).endsWith('Equals')),
  );
  return byOrderFirst
    .flatMap((test) => phase.inputs(test).filter((operand) => operand !== null && !counters.includes(operand)))
    .find((limit): limit is NodeRow => limit !== null && isInvariant(phase, limit, isInside));
}

function isInvariant(phase: Phase, value: NodeRow, isInside: (row: NodeRow) => boolean): boolean {
  const seen = new Set([value]);
  for (const row of seen) {
    const anchor = isFixed(phase, row) ? row : ownerOf(phase, row);
    // An array's length is read at a fixed place, and yet never changes.
    const array = phase.opcode(row) === 'ArrayLength' ? inputOn(phase, row, 'array') : null;
    if (array !== null) seen.add(array);
    else if (anchor !== null && isInside(anchor)) return false;
    else if (anchor === null)
      for (const input of phase.inputs(row)) if (input !== null && kindsOf(phase)[input] !== 'state') seen.add(input);
  }
  return true;
}

function boundOf(phase: Phase, row: NodeRow): LoopBound {
  const value = isConstant(phase, row) ? (phase.property(row, 'rawvalue') ?? '') : '';
  return { row, constant: /^-?\d+$/.test(value) ? value : null };
}
