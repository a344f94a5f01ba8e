import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { StructureRules } from '../../comparison.ts';
import { detailsOf } from '../label.ts';
import { isBeyondNodeText } from '../node-text/comparison.ts';
import { loopsOf } from '../loops/loop-tree.ts';
import { isSpillCopy } from '../values.ts';
import { isConstant, kindOf, onlyHeadsBlock } from './kind.ts';
import { essenceOf, isBookkeeping } from './significance.ts';

/** Such a node hides a value from optimizations for a while, and is then replaced by it. */
function isOpaque(phase: Phase, row: NodeRow): boolean {
  return phase.opcode(row).startsWith('Opaque');
}

export const structure: StructureRules = {
  kindOf: (phase, row) => (onlyHeadsBlock(phase, row) ? 'block head' : kindOf(phase, row)),
  constantOf: (phase, row) => (isConstant(phase, row) ? detailsOf(phase, row) : undefined),
  generationOf: (phase, row) => phase.property(row, 'debug_orig')?.split(',').length ?? 0,
  recordsGenerations: (phase) => phase.propertyNames.has('debug_orig'),
  loopsOf,
  copiedBy: (phase, row) =>
    isSpillCopy(phase, row) || onlyHeadsBlock(phase, row) || isOpaque(phase, row)
      ? (phase.inputs(row)[1] ?? undefined)
      : undefined,
  isRoot: (phase, row) => phase.opcode(row) === 'Root',
  isMerge: (phase, row) => /^(Phi|Region|\w*Loop)$/.test(phase.opcode(row)),
  positionProperties: ['bci', 'con'],
  typeProperties: ['bottom_type', 'con'],
  isBookkeeping: (name, before, after, acrossRuns) =>
    isBeyondNodeText(name, before, after) || isBookkeeping(name, before, after, acrossRuns),
  // A paste may have lost or gained blanks.
  essenceOf: (name, value, acrossRuns) => {
    const essence = essenceOf(name, value, acrossRuns);
    return acrossRuns && essence && /\t| {2}/.test(essence) ? essence.replace(/[ \t]+/g, ' ') : essence;
  },
};
