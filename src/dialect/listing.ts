import { idxOf, inputsText } from '../model/node-index.ts';
import type { Block, NodeRow, Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import type { Dialect } from './dialect.ts';
import { loopOfBlock } from './dominance.ts';
import { loopTitle } from './loop-text.ts';

/** A block as listings call it: `B5`. */
export function blockLabel(name: string): string {
  return oneLine(/^\d/.test(name) ? `B${name}` : name);
}

/** Gives each node's line in a listing of these blocks. */
export function codeLinesOf(
  dialect: Dialect,
  phase: Phase,
  blocks: readonly Pick<Block, 'name' | 'nodes'>[],
): (row: NodeRow) => string {
  const names = new Map(blocks.flatMap(({ name, nodes }) => nodes.map((id) => [id, name] as const)));
  const blockNameOf = (row: NodeRow): string | undefined => {
    const name = names.get(phase.ids[row]);
    return name === undefined ? undefined : blockLabel(name);
  };
  return (row) =>
    dialect.codeOf?.(phase, row, blockNameOf) ?? `${dialect.labelOf(phase, row)} ${inputsText(phase, row)}`;
}

/** Such as `head of main loop 1048, depth 1` or `in loop 104, depth 2`. It is empty for a block outside all loops. */
export function loopNoteOf(dialect: Dialect, phase: Phase, block: Block): string {
  const loop = loopOfBlock(dialect, phase, block);
  if (!loop) return '';
  const place = block.nodes.includes(phase.ids[loop.head]) ? 'head of' : 'in';
  return oneLine(`${place} ${loopTitle(loop, idxOf(phase, loop.head))}, depth ${loop.depth}`);
}
