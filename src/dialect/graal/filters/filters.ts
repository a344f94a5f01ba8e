import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { DiagramEditor, DialectFilters } from '../../filters.ts';
import { isCall, isIr, kindsOf } from '../kinds.ts';
import { branchLabel, simpleTypeName } from '../labels.ts';
import { inputOn } from '../ports.ts';
import { guestLocationOf, shortMethodName } from '../positions.ts';
import { condense } from './condense.ts';
import { simplify } from './simplify.ts';

/** A line about a node whose name template leaves out what matters most. */
function infoOf(phase: Phase, row: NodeRow): string | undefined {
  const property = (name: string): string | undefined => phase.property(row, name);
  const opcode = phase.opcode(row);
  const target = property('targetMethod');
  if (opcode.endsWith('CallTarget'))
    return `${property('invokeKind')?.toLowerCase() ?? ''} ${target && target !== 'null' ? shortMethodName(target) : ''}`;
  const callTarget = isCall(phase, row) ? inputOn(phase, row, 'callTarget') : null;
  // A call's target is merged into its box, and only an indirect call needs saying.
  if (callTarget !== null)
    return /^(Virtual|Interface)$/.exec(phase.property(callTarget, 'invokeKind') ?? '')?.[0].toLowerCase();
  if (opcode === 'InstanceOf') return simpleTypeName(property('checkedStamp') ?? '');
  if (opcode === 'NewArray') return `${simpleTypeName(property('elementType') ?? '')}[]`;
  if (opcode !== 'LoopBegin') return undefined;
  const type = property('loopType');
  const unrolled = Number(property('unrollFactor')) > 1 ? `unrolled ×${property('unrollFactor')}` : '';
  return `${type && type !== 'SIMPLE_LOOP' ? type.toLowerCase().replace('_', ' ') : ''} ${unrolled}`.trim();
}

function isBranch(phase: Phase, row: NodeRow): boolean {
  const predecessor = phase.inputs(row).at(0) ?? null;
  return kindsOf(phase)[row] === 'begin' && predecessor !== null && kindsOf(phase)[predecessor] === 'controlSplit';
}

function showNodeInfo(draft: DiagramEditor): void {
  const { phase } = draft;
  if (!isIr(phase)) return;
  for (const row of draft.select()) {
    draft.addDetail(row, infoOf(phase, row));
    // A listing has no edges whose labels would tell the branches apart.
    if (draft.setting.isListing && isBranch(phase, row)) draft.addDetail(row, branchLabel(phase, row));
    const steers = isCall(phase, row) || kindsOf(phase)[row] === 'controlSplit';
    if (steers) draft.addDetail(row, guestLocationOf(phase, row)?.replace(/^.*\//, ''));
  }
}

function showTypes(draft: DiagramEditor): void {
  for (const row of draft.select()) {
    const stamp = draft.property(row, 'stamp');
    if (stamp !== 'void') draft.addDetail(row, stamp);
  }
}

function hideBlocksWith(pattern: RegExp): (draft: DiagramEditor) => void {
  return (draft) => draft.removeBlocksWith((row) => pattern.test(draft.opcodes[row]));
}

export const filters: DialectFilters = {
  'show-custom-node-info': showNodeInfo,
  'show-types': showTypes,
  'simplify-graph': simplify,
  'condense-graph': condense,
  'hide-uncommon-trap-blocks': hideBlocksWith(/^(Dynamic)?Deoptimize$/),
  'hide-exception-blocks': hideBlocksWith(/^(\w*ExceptionObject|Unwind)$/),
};
