import type { NodeRow } from '../../../model/phase.ts';
import type { DiagramEditor } from '../../filters.ts';
import { idealOpcodeOf } from '../control.ts';
import { liveRangeOf } from '../live-ranges.ts';
import { isUncommonTrap } from './node-info.ts';

/** A phase without live ranges stays whole, so that the filter can stay on while stepping through phases. */
export function keepRegisterAllocation(draft: DiagramEditor): void {
  const { phase, edges } = draft;
  const defines = phase.rows.map((row) => liveRangeOf(phase, row) !== undefined);
  if (!defines.includes(true)) return;
  draft.keepOnly((row) => defines[row] || edges.incoming[row].some(({ from }) => defines[from]));
}

/** A phase outside escape analysis stays whole. */
export function keepConnectionGraph(draft: DiagramEditor): void {
  const isTracked = (row: NodeRow): boolean => draft.property(row, 'ea_node') !== undefined;
  if (draft.phase.rows.some(isTracked)) draft.keepOnly(isTracked);
}

export function hideRootBlock(draft: DiagramEditor): void {
  draft.removeBlocksWith((row) => draft.opcodes[row] === 'Root');
  // C2's own blocks omit Root, and leave its block, the first, empty.
  draft.removeBlocks(draft.setting.blocks().filter(({ nodes }, at) => at === 0 && nodes.length === 0));
}

export function hideUncommonTrapBlocks(draft: DiagramEditor): void {
  draft.removeBlocksWith((row) => isUncommonTrap(draft.phase.property(row, 'dump_spec') ?? ''));
}

export function hideExceptionBlocks(draft: DiagramEditor): void {
  draft.removeBlocksWith((row) => /^(CreateEx|Rethrow)(ception|Exception)?$/.test(idealOpcodeOf(draft.phase, row)));
}
