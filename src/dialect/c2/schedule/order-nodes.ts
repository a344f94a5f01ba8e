import type { NodeRow, Phase } from '../../../model/phase.ts';
import { controlGraphOf, controlInput, isDeadRegion, isProjection } from '../control.ts';
import { postorder } from '../../../graph/postorder.ts';
import { UNREACHED } from '../../../graph/code-motion.ts';
import { formBlocks } from './form-blocks.ts';
import { regionOf } from './place-nodes.ts';

/**
 * The nodes of each block: its head, its phis, then definitions before their uses, and its branch last.
 * The unreached nodes are under `UNREACHED`.
 */
export function orderNodes(phase: Phase, placed: Int32Array): Map<number, NodeRow[]> {
  const inputsInBlock = (row: NodeRow): NodeRow[] =>
    headsBlock(phase, regionOf(phase, row) ?? row)
      ? []
      : phase.inputs(row).filter((input): input is NodeRow => input !== null && placed[input] === placed[row]);
  const ordered = postorder(phase.size, byUrgency(phase), inputsInBlock);
  const blocks = new Map<number, NodeRow[]>();
  for (const row of withProjectionsAfterSources(phase, ordered, placed)) {
    const rows = blocks.get(placed[row]);
    if (rows) rows.push(row);
    else blocks.set(placed[row], [row]);
  }
  return blocks;
}

function headsBlock(phase: Phase, row: NodeRow): boolean {
  const role = controlGraphOf(phase).roles[row];
  return role === 'root' || role === 'start' || (role === 'region' && !isDeadRegion(phase, row));
}

/** Every node, in the order that they would have if they did not wait for their inputs. */
function byUrgency(phase: Phase): NodeRow[] {
  const { roles, rows } = controlGraphOf(phase);
  const { chains, blockOf } = formBlocks(phase);
  const control = [...chains.flat(), ...rows.filter((row) => blockOf[row] === UNREACHED)];
  return [
    ...control.filter((row) => headsBlock(phase, row)),
    ...phase.rows.filter((row) => roles[row] === null && headsBlock(phase, regionOf(phase, row) ?? row)),
    ...control.filter((row) => roles[row] === 'step' || roles[row] === 'region'),
    ...phase.rows.filter((row) => roles[row] === null),
    ...control,
  ];
}

function withProjectionsAfterSources(phase: Phase, ordered: readonly NodeRow[], placed: Int32Array): NodeRow[] {
  const projections = new Map<NodeRow, NodeRow[]>();
  const others = ordered.filter((row) => {
    const source = isProjection(phase, row) ? controlInput(phase, row) : null;
    if (source === null || placed[source] !== placed[row] || isProjection(phase, source)) return true;
    const siblings = projections.get(source);
    if (siblings) siblings.push(row);
    else projections.set(source, [row]);
    return false;
  });
  return others.flatMap((row) => [row, ...(projections.get(row) ?? [])]);
}
