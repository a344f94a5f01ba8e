import { categoryOf, type Category } from '../../dialect/c2/category.ts';
import { controlGraphOf, idealOpcodeOf } from '../../dialect/c2/control.ts';
import { liveRangeOf } from '../../dialect/c2/liveness.ts';
import type { NodeRow } from '../../model/phase.ts';
import type { Draft } from '../draft.ts';
import { isUncommonTrap } from './node-info.ts';

export function hideSubgraph(draft: Draft, category: Category): void {
  draft.remove(draft.select((row) => categoryOf(draft.phase, row) === category));
}

export function hideEdges(draft: Draft, category: Category): void {
  const sources = draft.select((row) => categoryOf(draft.phase, row) === category);
  draft.styleOutputs(sources, { style: 'invisible' });
}

export function keepControlFlow(draft: Draft): void {
  const { roles } = controlGraphOf(draft.phase);
  keepOnly(draft, (row) => roles[row] !== null || categoryOf(draft.phase, row) === 'control');
  draft.removeEmptySlots(draft.phase.rows, { inputs: true, outputs: false });
}

/** A phase without live ranges stays whole, so that the filter can stay on while stepping through phases. */
export function keepRegisterAllocation(draft: Draft): void {
  const { phase, links } = draft;
  const defines = phase.rows.map((row) => liveRangeOf(phase, row) !== undefined);
  if (!defines.includes(true)) return;
  keepOnly(draft, (row) => defines[row] || links.incoming[row].some(({ from }) => defines[from]));
}

/** A phase outside escape analysis stays whole. */
export function keepConnectionGraph(draft: Draft): void {
  const isTracked = (row: NodeRow): boolean => draft.property(row, 'ea_node') !== undefined;
  if (draft.phase.rows.some(isTracked)) keepOnly(draft, isTracked);
}

export function hideRootBlock(draft: Draft): void {
  hideBlocksWith(draft, (row) => draft.opcodes[row] === 'Root');
  // C2's own blocks omit Root, and leave its block, the first, empty.
  draft.removeBlocks(draft.setting.blocks().filter(({ nodes }, at) => at === 0 && nodes.length === 0));
}

export function hideUncommonTrapBlocks(draft: Draft): void {
  hideBlocksWith(draft, (row) => isUncommonTrap(draft.phase.property(row, 'dump_spec') ?? ''));
}

export function hideExceptionBlocks(draft: Draft): void {
  hideBlocksWith(draft, (row) => /^(CreateEx|Rethrow)(ception|Exception)?$/.test(idealOpcodeOf(draft.phase, row)));
}

/** A block is judged by all of its nodes, so that it makes no difference what earlier filters removed. */
function hideBlocksWith(draft: Draft, test: (row: NodeRow) => boolean): void {
  draft.removeBlocks(draft.setting.blocks().filter((block) => draft.rowsOf(block).some(test)));
}

/** A node that is kept gets a box if the node that it was folded into goes. */
function keepOnly(draft: Draft, test: (row: NodeRow) => boolean): void {
  const kept = draft.select(test);
  draft.remove(draft.select((row) => !test(row)));
  for (const row of kept) if (draft.decided.forms[row] === 'removed') draft.showAsBox(row);
}
