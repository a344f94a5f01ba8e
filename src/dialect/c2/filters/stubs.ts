import { isStub } from '../../../model/node-text.ts';
import type { NodeRow } from '../../../model/phase.ts';
import type { DiagramEditor } from '../../filters.ts';

/** These have neighbours all over a graph, which say nothing about the part that was pasted. */
const WIDELY_USED = /^(Con([A-Z]|NKlass)?$|loadCon|Parm$|Root$)/;

/** Hides the stubs of a fragment that touch only constants, parameters and Root. */
export function hideRemoteStubs(draft: DiagramEditor): void {
  const { phase } = draft;
  const isWidelyUsed = (row: NodeRow | null): boolean => row === null || WIDELY_USED.test(phase.opcode(row));
  const stubs = draft.select((row) => isStub(phase, row));
  // A paste of nothing else would lose all its edges.
  if (phase.rows.every((row) => isStub(phase, row) || isWidelyUsed(row))) return;
  const isRemote = (row: NodeRow): boolean =>
    phase.inputs(row).every(isWidelyUsed) && phase.uses(row).every(({ user }) => isWidelyUsed(user));
  draft.remove(stubs.filter(isRemote));
}
