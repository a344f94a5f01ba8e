import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { DiagramEditor, EdgeTest } from '../../filters.ts';
import { controlGraphOf } from '../control.ts';
import { isConstant, isGuard, isIr, kindsOf } from '../kinds.ts';
import { branchLabel, constantLabel, simpleTypeName } from '../labels.ts';
import { inputOn, isSuccessorEdge, portOf } from '../ports.ts';

/** These only narrow the type of their input, or carry it out of a loop. */
const CAST = /^(Pi|PiArray|TrustedBoxedValue|(Value|Memory|Guard)Proxy)$/;
const VIRTUAL_OBJECT = /^Virtual(Instance|Array|Boxing)$/;

const isControl: EdgeTest = ({ edge }) => isSuccessorEdge(edge);

/** Folds and skips the nodes that stand for nothing in the source. */
export function condense(draft: DiagramEditor): void {
  if (!isIr(draft.phase) || draft.setting.isListing) return;
  draft.bypass(draft.withOpcode(CAST), ({ edge }) => ['object', 'value'].includes(portOf(edge).name));
  draft.absorb(draft.withOpcode(/CallTarget$/));
  foldValues(draft);
  foldAllocations(draft);
  foldBeginNodes(draft);
}

/** Constants and parameters go into the input slots of their users. */
function foldValues(draft: DiagramEditor): void {
  const { phase } = draft;
  const constants = draft.select((row) => isConstant(phase, row));
  draft.split(constants, (row) => constantLabel(phase, row));
  const parameters = draft.withOpcode(/^Parameter$/).filter((row) => draft.usesOf(row).length > 0);
  draft.split(parameters, (row) => phase.property(row, 'label') ?? 'P');

  // In an overlay of two phases, a load may have an old and a new predecessor.
  const loads = truffleArgumentsOf(phase).filter((row) => draft.inputsOf(row).filter(isControl).length === 1);
  draft.bypass(loads, isControl, isControl);
  draft.split(loads, (row) => `args[${constantLabel(phase, inputOn(phase, row, 'index') ?? row)}]`);
}

/** A Truffle function gets its arguments in an array, and starts by loading them. */
function truffleArgumentsOf(phase: Phase): NodeRow[] {
  const { start, successors } = controlGraphOf(phase);
  const steps = new Set(start === undefined ? [] : [start]);
  for (const row of steps) {
    const next = successors[row].at(0)?.user;
    if (next !== undefined && (/^(LoadIndexed|ArrayLength)$/.test(phase.opcode(next)) || isGuard(phase, next)))
      steps.add(next);
  }
  return [...steps].filter((row) => {
    const index = phase.opcode(row) === 'LoadIndexed' ? inputOn(phase, row, 'index') : null;
    const origin = `${phase.ownProperties.get('compilationIdentifier')} ${phase.property(row, 'nodeSourcePosition')}`;
    return (
      index !== null &&
      isConstant(phase, index) &&
      /truffle/i.test(origin) &&
      isParameter(phase, inputOn(phase, row, 'array'))
    );
  });
}

function isParameter(phase: Phase, value: NodeRow | null): boolean {
  const seen = new Set<NodeRow>();
  let row = value;
  for (; row !== null && CAST.test(phase.opcode(row)) && !seen.has(row); row = inputOn(phase, row, 'object'))
    seen.add(row);
  return row !== null && phase.opcode(row) === 'Parameter';
}

/** An allocation after escape analysis is three nodes: the object's shape, the commit, and the object that it gives. */
function foldAllocations(draft: DiagramEditor): void {
  const { phase } = draft;
  const typeOf = (row: NodeRow | null): string => {
    const property = (name: string): string | undefined => (row === null ? undefined : phase.property(row, name));
    const type = property('type') ?? `${property('componentType') ?? ''}[${property('length') ?? ''}]`;
    return simpleTypeName(type);
  };
  draft.split(draft.withOpcode(VIRTUAL_OBJECT), typeOf);
  const objects = draft.withOpcode(/^AllocatedObject$/);
  draft.removeInputs(objects, ({ edge }) => portOf(edge).name === 'virtualObject');
  draft.combine(
    () => true,
    objects,
    (row) => `new ${typeOf(inputOn(phase, row, 'virtualObject'))}`,
  );
}

/** A begin node after a split becomes a labelled output of the split. Edges lead past any other, and past ends. */
function foldBeginNodes(draft: DiagramEditor): void {
  // Many blocks hold nothing but their begin node.
  if (draft.setting.showsBlocks) return draft.bypass(draft.withOpcode(/^End$/), isControl);
  const { phase } = draft;
  const isSplit = (row: NodeRow): boolean => kindsOf(phase)[row] === 'controlSplit';
  // The way on after a call that may throw needs no label.
  const isBranch = (row: NodeRow): boolean =>
    draft
      .inputsOf(row)
      .some(({ from, edge }) => isSuccessorEdge(edge) && isSplit(from) && portOf(edge).name !== 'next');
  const glue = draft.withOpcode(/^(Begin|KillingBegin|End)$/).filter((row) => !isBranch(row));
  draft.bypass(glue, isControl);
  const branches = draft.withOpcode(/^(Begin|KillingBegin|LoopExit)$/).filter(isBranch);
  draft.combine(
    isSplit,
    branches,
    (row) => branchLabel(phase, row) + (draft.opcodes[row] === 'LoopExit' ? ': exit' : ''),
  );
}
