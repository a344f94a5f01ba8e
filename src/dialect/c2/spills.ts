import { type NodeRow, type Phase, perPhase } from '../../model/phase.ts';
import type { SpillKind, SpillCopy } from '../back-end.ts';
import { isOnStack, liveRangeOf, liveRangesOf } from './live-ranges.ts';
import { isAllocating, isStackSlot, registerOf } from './registers.ts';
import { blockFrequency } from './schedule.ts';
import { ownBlocksOf } from './schedule/own-blocks.ts';
import { isSpillCopy } from './values.ts';

/** Undefined for a node that is no spill copy. */
export function spillKindOf(phase: Phase, row: NodeRow): SpillKind | undefined {
  if (!isSpillCopy(phase, row)) return undefined;
  const source = phase.inputs(row)[1] ?? null;
  const from = source === null ? undefined : homeOf(phase, source);
  const to = homeOf(phase, row);
  if (!from || !to) return 'undecided';
  if (from === 'stack') return to === 'stack' ? 'stack' : 'load';
  return to === 'stack' ? 'store' : 'move';
}

/** The phase's spill copies: the hottest first, and within a block in order. */
export const spillCopiesOf = perPhase((phase): readonly SpillCopy[] => {
  const { rows, places } = ownBlocksOf(phase);
  const frequencies = phase.blocks.map((block) => blockFrequency(phase, block));
  const copies = [...new Set([...rows.flat(), ...phase.rows])].flatMap((row) => {
    const kind = spillKindOf(phase, row);
    if (!kind) return [];
    const source = phase.inputs(row)[1] ?? null;
    const place = places[row];
    return {
      node: phase.ids[row],
      kind,
      from: source === null ? null : (registerOf(phase, source) ?? null),
      to: registerOf(phase, row) ?? null,
      block: place ? phase.blocks[place.block].name : null,
      frequency: (place && frequencies[place.block]) ?? null,
    };
  });
  return copies.sort((one, other) => (other.frequency ?? -1) - (one.frequency ?? -1));
});

function homeOf(phase: Phase, row: NodeRow): 'register' | 'stack' | undefined {
  if (!isAllocating(phase)) {
    const register = registerOf(phase, row);
    return register === undefined ? undefined : isStackSlot(register) ? 'stack' : 'register';
  }
  const range = liveRangesOf(phase).get(liveRangeOf(phase, row) ?? '');
  if (!range) return undefined;
  if (isOnStack(range)) return 'stack';
  return /^\[\]$|rS\d/.test(range.properties.get('mask') ?? '[]') ? undefined : 'register';
}
