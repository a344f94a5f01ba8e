import { isStub } from '../../../model/node-text.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { controlGraphOf, isDeadRegion, takesControlAt } from '../control.ts';
import { labelOf } from '../label.ts';
import { postorder } from '../../../graph/postorder.ts';
import { UNREACHED } from '../../../graph/code-motion.ts';
import { formBlocks } from '../schedule/form-blocks.ts';
import { isTop } from '../values.ts';
import { usefulNodesOf } from './dead-code.ts';
import type { C2Problem } from './problem.ts';
import { factOf } from '../node-text/facts.ts';

/** Names where each stretch of unreachable control begins, rather than all the nodes after it. */
export function* unreachableControl(phase: Phase): Iterable<C2Problem> {
  const { roles, rows, successors } = controlGraphOf(phase);
  const { blockOf } = formBlocks(phase);
  const useful = usefulNodesOf(phase);
  const unreached = rows.filter((row) => useful[row] && blockOf[row] === UNREACHED);
  const onward = (row: NodeRow): NodeRow[] =>
    successors[row].map(({ user }) => user).filter((user) => useful[user] && blockOf[user] === UNREACHED);
  const explained = new Set<NodeRow>();
  const explain = (first: NodeRow): void => {
    const stretch = new Set([first]);
    for (const row of stretch) {
      explained.add(row);
      for (const next of onward(row)) if (!explained.has(next)) stretch.add(next);
    }
  };
  const isCutOff = (row: NodeRow): boolean =>
    isDeadRegion(phase, row) || controlInputsOf(phase, row).some((input) => isTop(phase, input));
  unreached.filter(isCutOff).forEach(explain);

  const heads = unreached.filter((row) => roles[row] === 'region');
  for (const row of postorder(phase.size, [...heads, ...unreached], onward).reverse()) {
    if (explained.has(row)) continue;
    explain(row);
    yield { node: phase.ids[row], ...whyUnreachable(phase, row) };
  }
}

function whyUnreachable(phase: Phase, row: NodeRow): Omit<C2Problem, 'node'> {
  const { roles } = controlGraphOf(phase);
  const inputs = controlInputsOf(phase, row);
  const rule = 'unreachable-control';
  if (inputs.some((input) => roles[input] !== null)) {
    return { rule, message: 'Control node is unreachable: no path from Start enters its loop' };
  }
  if (roles[row] === 'region') return { rule: 'region-without-control', message: 'Region has no control input' };
  const reason =
    inputs.length > 0 ? `input 0, ${labelOf(phase, inputs[0])}, is not control` : 'it has no control input';
  return { rule, message: `Control node is unreachable: ${reason}` };
}

function controlInputsOf(phase: Phase, row: NodeRow): NodeRow[] {
  const role = controlGraphOf(phase).roles[row];
  return phase
    .inputs(row)
    .filter((input, index): input is NodeRow => input !== null && role !== null && takesControlAt(role, index));
}

export function* controlWithoutSuccessor(phase: Phase): Iterable<C2Problem> {
  const { roles, successors } = controlGraphOf(phase);
  const { blockOf } = formBlocks(phase);
  for (const row of liveControl(phase)) {
    if (successors[row].length > 0 || roles[row] === 'root' || blockOf[row] === UNREACHED) continue;
    // A loop's safepoint hangs from Root while the loop is still being parsed.
    if (phase.uses(row).some(({ user }) => roles[user] === 'root')) continue;
    yield { node: phase.ids[row], rule: 'no-successor', message: 'Control node has no successor' };
  }
}

export function* severalSuccessors(phase: Phase): Iterable<C2Problem> {
  const { roles, successors } = controlGraphOf(phase);
  const useful = usefulNodesOf(phase);
  for (const row of liveControl(phase)) {
    const role = roles[row];
    if (successors[row].length < 2 || (role !== 'region' && role !== 'arm' && role !== 'end')) continue;
    const users = new Set(successors[row].map(({ user }) => user));
    const live = [...users].filter((user) => useful[user] && !isDeadRegion(phase, user) && !isStub(phase, user));
    if (live.length < 2) continue;
    const subject = role === 'region' ? 'Region' : 'Block projection';
    const message = `${subject} has several successors: ${live.map((user) => labelOf(phase, user)).join(', ')}`;
    yield { node: phase.ids[row], rule: 'several-successors', message };
  }
}

export function* regionsThatStartNoBlock(phase: Phase): Iterable<C2Problem> {
  const { roles } = controlGraphOf(phase);
  for (const row of liveControl(phase)) {
    if (roles[row] !== 'region' || factOf(phase, row, 'is_block_start') === 'true') continue;
    yield { node: phase.ids[row], rule: 'region-not-block-start', message: 'Region is not marked as a block start' };
  }
}

function liveControl(phase: Phase): NodeRow[] {
  const useful = usefulNodesOf(phase);
  return controlGraphOf(phase).rows.filter((row) => useful[row] && !isDeadRegion(phase, row));
}
