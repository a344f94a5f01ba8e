import { isNodeText, isStub } from '../../model/node-text.ts';
import { type NodeRow, type Phase, perNode } from '../../model/phase.ts';
import { CATEGORIES, type Category } from '../category.ts';
import { factOf } from './node-text/facts.ts';
import { hasArms } from './node-text/type.ts';

export const categoryOf = perNode((phase, row): Category => {
  const named = phase.property(row, 'category') ?? inferredCategoryOf(phase, row);
  return CATEGORIES.find((category) => category === named) ?? 'other';
});

const BRANCH =
  /^(If|RangeCheck|ParsePredicate|Catch|Jump|NeverBranch|NullCheck|PCTable|\w*LoopEnd)$|^(jmp|jump|branch|cmp\w*_branch|far_cmp)/;
const SEVERAL_RESULTS = /divmod|mulhilo/i;
const OTHER_TYPES = new Set(['bottom', 'top', 'abIO', 'func', '']);

/** The category that JDK 17 would print, for JDKs that print none and for node text. */
export function inferredCategoryOf(phase: Phase, row: NodeRow): Category | undefined {
  const type = factOf(phase, row, 'type');
  if (isStub(phase, row) && hasArms(phase, row)) return 'control';
  if (type !== undefined) return deriveCategory(type, phase.opcode(row));
  // Node text shows control and memory, so any other node is a value. Of a stub that only uses nodes it shows nothing.
  if (!isNodeText(phase)) return undefined;
  return isStub(phase, row) && phase.uses(row).length === 0 ? 'other' : 'data';
}

function deriveCategory(type: string, opcode: string): Category {
  if (type === 'control' || type === 'memory') return type;
  if (type !== 'tuple:') return OTHER_TYPES.has(type) ? 'other' : 'data';
  // A tuple has the category of its fields if they agree, and the dump does not print them.
  if (BRANCH.test(opcode)) return 'control';
  return SEVERAL_RESULTS.test(opcode) ? 'data' : 'mixed';
}
