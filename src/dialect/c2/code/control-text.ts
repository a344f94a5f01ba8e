import { idxOf } from '../../../model/node-index.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { BlockNameOf } from '../../dialect.ts';
import { armsOf, conditionOf, controlBefore, deadEndOf } from '../branches.ts';
import { controlGraphOf, idealOpcodeOf } from '../control.ts';
import { chancesAt } from '../flow.ts';
import { nodeClasses } from '../node-classes.ts';
import { liveInput } from '../values.ts';
import { conditionTextOf, operandText } from './operand-text.ts';

/** C2's own blocks omit the arms of their branches and the gotos that fall through, so a block may be a few steps off. */
const MOST_OMITTED = 8;

function nearestBlock(
  phase: Phase,
  start: NodeRow,
  blockNameOf: BlockNameOf,
  step: (row: NodeRow) => NodeRow | undefined,
): string {
  for (
    let row: NodeRow | undefined = start, steps = 0;
    row !== undefined && steps < MOST_OMITTED;
    row = step(row), steps++
  ) {
    const name = blockNameOf(row);
    if (name !== undefined) return name;
  }
  return idxOf(phase, start);
}

/** The block in which control goes on after a node. */
export function targetOf(phase: Phase, row: NodeRow, blockNameOf: BlockNameOf): string {
  const after = (step: NodeRow): NodeRow | undefined => controlGraphOf(phase).successors[step].at(0)?.user;
  const next = after(row);
  return next === undefined ? 'nowhere' : nearestBlock(phase, next, blockNameOf, after);
}

/** The block from which a path comes to a region. */
export function sourceOf(phase: Phase, path: NodeRow, blockNameOf: BlockNameOf): string {
  return nearestBlock(phase, path, blockNameOf, (step) => controlBefore(phase, step).at(0));
}

/** Such as `if (107 <u 124) B5 (99.9%) else B9: range_check`. */
export function branchText(phase: Phase, branch: NodeRow, blockNameOf: BlockNameOf): string {
  const arms = armsOf(phase, branch);
  if (phase.opcode(branch) === 'NeverBranch') return 'the exit of an endless loop, which is never taken';
  const target = (arm: NodeRow, chance = ''): string => {
    const end = deadEndOf(phase, arm);
    const reason = end === undefined ? '' : `: ${nodeClasses.trapReasonOf(phase, end) ?? 'halt'}`;
    return `${targetOf(phase, arm, blockNameOf)}${chance}${reason}`;
  };
  if (phase.opcode(branch) === 'NullCheck' && arms.length === 2) {
    const chances = chancesAt(phase, branch);
    const fails = arms.find((arm) => deadEndOf(phase, arm) !== undefined) ?? arms[chances[0] < chances[1] ? 0 : 1];
    const access = operandText(phase, liveInput(phase, branch, 1));
    return `if (${access} faults on null) ${target(fails)} else ${target(arms[1 - arms.indexOf(fails)])}`;
  }
  const taken = arms.find((arm) => phase.opcode(arm) === 'IfTrue');
  const other = arms.find((arm) => phase.opcode(arm) === 'IfFalse');
  if (taken !== undefined && other !== undefined) {
    const hasChance = /\bP=\d/.test(phase.property(branch, 'dump_spec') ?? '');
    const chance = hasChance ? ` (${percentText(chancesAt(phase, branch)[arms.indexOf(taken)])})` : '';
    return `if (${testText(phase, branch)}) ${target(taken, chance)} else ${target(other)}`;
  }
  const opcode = idealOpcodeOf(phase, branch);
  const numbered = arms.map((arm) => ({ arm, number: armNumberOf(phase, arm) }));
  const cases = numbered
    .sort((one, next) => one.number - next.number)
    .map(({ arm, number }) => {
      if (opcode === 'Catch') return number === 0 ? target(arm) : `on exception ${target(arm)}`;
      return opcode === 'Jump' ? `${number} → ${target(arm)}` : target(arm);
    });
  const subject = opcode === 'Jump' ? `switch (${operandText(phase, liveInput(phase, branch, 1))})` : 'goto';
  return `${subject} ${cases.join(', ')}`;
}

function armNumberOf(phase: Phase, arm: NodeRow): number {
  return Number(/#(\d+)/.exec(phase.property(arm, 'dump_spec') ?? '')?.[1] ?? 0);
}

/** A machine jump does not print its relation, so it names only the comparison whose flags it tests. */
function testText(phase: Phase, branch: NodeRow): string {
  const condition = conditionOf(phase, branch);
  if (condition !== null) return conditionTextOf(phase, condition);
  const opcode = phase.opcode(branch);
  if (opcode === 'ParsePredicate')
    return `predicates ${phase.property(branch, 'dump_spec')?.replace('#', '') ?? ''}`.trim();
  const tested = operandText(phase, phase.inputs(branch)[1] ?? null);
  return opcode === idealOpcodeOf(phase, branch) ? tested : `flags of ${tested}`;
}

/** A way that C2 keeps is never quite certain nor quite impossible, so neither 100% nor 0% is printed. */
function percentText(chance: number): string {
  if (chance < 0.001) return '<0.1%';
  return `${Math.min(99.9, Math.round(chance * 1000) / 10)}%`;
}
