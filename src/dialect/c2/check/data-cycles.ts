import { UNREACHED } from '../../../graph/code-motion.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { isPhi } from '../control.ts';
import { labelOf } from '../label.ts';
import { operandsOf } from '../precedence-edges.ts';
import { scheduleEarly } from '../schedule/place-nodes.ts';
import { usefulNodesOf } from './dead-code.ts';
import type { C2Problem } from './problem.ts';

const MOST_NAMED = 8;

/** A value can depend on itself only around a loop, through a phi. */
export function* dataCycles(phase: Phase): Iterable<C2Problem> {
  const { earliest, movable } = scheduleEarly(phase);
  const useful = usefulNodesOf(phase);
  // Each movable node is listed after its inputs, unless one of them is on a cycle with it.
  const ranks = new Int32Array(phase.size).fill(-1);
  movable.forEach(
    (row, rank) => useful[row] && earliest[row] !== UNREACHED && !isPhi(phase, row) && (ranks[row] = rank),
  );
  const reported = new Set<NodeRow>();
  for (const row of movable) {
    if (ranks[row] < 0 || reported.has(row)) continue;
    const inputs = operandsOf(phase, row);
    const index = inputs.findIndex((input) => input !== null && ranks[input] >= ranks[row]);
    const cycle =
      index < 0
        ? undefined
        : wayAlongInputs(phase, inputs[index] as NodeRow, row, (one) => ranks[one] >= 0 && !reported.has(one));
    if (!cycle) continue;
    for (const member of cycle) reported.add(member);
    const names = [row, ...cycle].map((member) => labelOf(phase, member));
    const way = (names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), '…', names[0]] : names).join(' ← ');
    const message = `Input ${index} closes a data cycle that has no phi: ${way}`;
    yield { node: phase.ids[row], rule: 'data-cycle', message, part: String(index) };
  }
}

/** The shortest way from one node through its operands to another, with both ends. */
function wayAlongInputs(
  phase: Phase,
  from: NodeRow,
  to: NodeRow,
  mayPass: (row: NodeRow) => boolean,
): NodeRow[] | undefined {
  const reachedFrom = new Map<NodeRow, NodeRow | undefined>([[from, undefined]]);
  for (const [row] of reachedFrom) {
    if (row === to) break;
    for (const input of operandsOf(phase, row)) {
      if (input !== null && mayPass(input) && !reachedFrom.has(input)) reachedFrom.set(input, row);
    }
  }
  if (!reachedFrom.has(to)) return undefined;
  const way: NodeRow[] = [];
  for (let row: NodeRow | undefined = to; row !== undefined; row = reachedFrom.get(row)) way.push(row);
  return way.reverse();
}
