import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { isPhi } from '../control.ts';
import { postorder } from '../../../graph/postorder.ts';
import { operandsOf } from '../precedence-edges.ts';
import { isSpillCopy } from '../values.ts';

/** By row: the node that computed a value, before any spill copies and the phis that merge copies of it. */
export const originsOf = perPhase((phase): readonly NodeRow[] => {
  const origins = [...phase.rows];
  const find = (row: NodeRow): NodeRow => {
    let at = row;
    while (origins[at] !== at) at = origins[at] = origins[origins[at]];
    return at;
  };
  /** Joins a node to its sources if they are all one value, not counting its own around a loop. */
  const join = (row: NodeRow): boolean => {
    const values = new Set(sourcesOf(phase, row).map(find));
    values.delete(row);
    if (values.size === 1) [origins[row]] = values;
    return values.size === 1;
  };
  let open = postorder(phase.size, phase.rows, (row) => sourcesOf(phase, row));
  for (let before = Infinity; open.length < before; open = open.filter((row) => !join(row))) before = open.length;
  return phase.rows.map(find);
});

/** The shortest way from a node back through its copies to the origin of its value. Both ends are included. */
export function traceToOrigin(phase: Phase, row: NodeRow): NodeRow[] {
  const origin = originsOf(phase)[row];
  const reachedFrom = new Map<NodeRow, NodeRow | undefined>([[row, undefined]]);
  for (const [copy] of reachedFrom) {
    if (copy === origin) break;
    for (const source of sourcesOf(phase, copy)) if (!reachedFrom.has(source)) reachedFrom.set(source, copy);
  }
  const trace: NodeRow[] = [];
  for (let at: NodeRow | undefined = origin; at !== undefined; at = reachedFrom.get(at)) trace.push(at);
  return trace.reverse();
}

/** The inputs whose value a node hands on unchanged. */
function sourcesOf(phase: Phase, row: NodeRow): NodeRow[] {
  const handsOn = isSpillCopy(phase, row) || isPhi(phase, row) || phase.opcode(row) === 'MachMerge';
  return handsOn ? operandsOf(phase, row).filter((input, index): input is NodeRow => input !== null && index > 0) : [];
}
