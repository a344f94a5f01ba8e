import type { Schedule } from '../../dialect/control-flow.ts';
import { resolvedEdgesOf } from '../../graph/resolved-edges.ts';
import type { NodeId, NodeRow, Phase } from '../../model/phase.ts';
import type { Diagram } from '../diagram.ts';
import { leadingRowOf } from '../outline/block-order.ts';
import type { Group } from '../outline/group.ts';
import type { Outline } from '../outline/outline.ts';

/** The innermost group of each part of a diagram; null for what is in none. */
export interface Homes {
  /** By row of the diagram's phase. */
  readonly ofRow: readonly (Group | null)[];
  readonly ofFigure: readonly (Group | null)[];
  readonly ofBlock: readonly (Group | null)[];
}

/** Opening or closing a group folds the same diagram again. */
const latest = new WeakMap<Diagram, { readonly outline: Outline; readonly homes: Homes }>();

/**
 * Fits an outline to a diagram. In a view with blocks, all of a block goes with one group. In the sea, a node in an
 * output slot goes with the box that has the slot. `schedule` has the blocks that the diagram's blocks were made from.
 */
export function homesOf(diagram: Diagram, outline: Outline, schedule?: Schedule): Homes {
  const known = latest.get(diagram);
  const homes = known?.outline === outline ? known.homes : findHomes(diagram, outline, schedule);
  latest.set(diagram, { outline, homes });
  return homes;
}

function findHomes(diagram: Diagram, outline: Outline, schedule?: Schedule): Homes {
  const { phase, figures, blocks } = diagram;
  const ofRow = phase === outline.phase ? [...outline.groupOf] : homesInOverlay(phase, outline);
  const rowsIn = (from: Phase, ids: readonly NodeId[]): NodeRow[] => ids.flatMap((id) => from.rowOf(id) ?? []);

  const byName = new Map<string, Group | null>();
  for (const { name, nodes } of schedule?.blocks ?? []) {
    const rows = rowsIn(phase, nodes);
    if (rows.length === 0) continue;
    const leading = leadingRowOf(outline.dialect, outline.phase, rowsIn(outline.phase, nodes));
    const home = leading === undefined ? ofRow[rows[0]] : outline.groupOf[leading];
    byName.set(name, home);
    for (const row of rows) ofRow[row] = home;
  }
  // A block without nodes goes with the block after it.
  const ofBlock = blocks.map(
    ({ name, successors }) => byName.get(byName.has(name) ? name : blocks[successors[0]]?.name) ?? null,
  );

  const ofFigure = figures.map(({ id }) => ofRow[phase.rowOf(id) as NodeRow]);
  blocks.forEach((block, at) => block.figures.forEach((figure) => (ofFigure[figure] = ofBlock[at])));
  figures.forEach(({ id, outputs }, figure) => {
    const guests = outputs.flatMap(({ folded }) => folded?.id ?? []);
    for (const row of rowsIn(phase, [id, ...guests])) ofRow[row] = ofFigure[figure];
  });
  return { ofRow, ofFigure, ofBlock };
}

/** The outline is of the later phase. A node that only the earlier phase has goes with its nearest user, or else input. */
function homesInOverlay(overlay: Phase, { dialect, phase, groupOf }: Outline): (Group | null)[] {
  const homes = overlay.ids.map((id) => {
    const row = phase.rowOf(id);
    return row === undefined ? undefined : groupOf[row];
  });
  const removed = overlay.rows.filter((row) => homes[row] === undefined);
  const { incoming, outgoing } = resolvedEdgesOf(overlay);
  const spread = (sourcesOf: (row: NodeRow) => NodeRow[], targetsOf: (row: NodeRow) => NodeRow[]): void => {
    const pending = [...removed];
    for (const row of pending) {
      if (homes[row] !== undefined) continue;
      homes[row] = sourcesOf(row)
        .map((source) => homes[source])
        .find((home) => home !== undefined);
      if (homes[row] !== undefined) for (const target of targetsOf(row)) pending.push(target);
    }
  };
  // The root uses every exit and is an input of every constant, so it says nothing about where a node belongs.
  const isTelling = (row: NodeRow): boolean => !dialect.controlFlow.isRoot(overlay, row);
  const usersOf = (row: NodeRow): NodeRow[] => outgoing[row].map(({ to }) => to).filter(isTelling);
  const inputsOf = (row: NodeRow): NodeRow[] => incoming[row].map(({ from }) => from).filter(isTelling);
  spread(usersOf, inputsOf);
  spread(inputsOf, usersOf);
  spread(usersOf, inputsOf);
  return homes.map((home) => home ?? null);
}
