import type { NodeRow, Phase } from '../../model/phase.ts';
import { CATEGORIES, type Category } from '../category.ts';

export function categoryOf(phase: Phase, row: NodeRow): Category {
  const named = phase.property(row, 'category') ?? inferredCategoryOf(phase, row);
  return CATEGORIES.find((category) => category === named) ?? 'other';
}

const BRANCH =
  /^(If|RangeCheck|ParsePredicate|Catch|Jump|NeverBranch|NullCheck|PCTable|\w*LoopEnd)$|^(jmp|jump|branch|cmp\w*_branch|far_cmp)/;
const SEVERAL_RESULTS = /divmod|mulhilo/i;
const OTHER_TYPES = new Set(['bottom', 'top', 'abIO', 'func', '']);

/** The category that JDK 17 would print, for JDKs that print none. A node with no `type` has none. */
export function inferredCategoryOf(phase: Phase, row: NodeRow): Category | undefined {
  const type = phase.property(row, 'type');
  return type === undefined ? undefined : deriveCategory(type, phase.opcode(row));
}

function deriveCategory(type: string, opcode: string): Category {
  if (type === 'control' || type === 'memory') return type;
  if (type !== 'tuple:') return OTHER_TYPES.has(type) ? 'other' : 'data';
  // A tuple has the category of its fields if they agree, and the dump does not print them.
  if (BRANCH.test(opcode)) return 'control';
  return SEVERAL_RESULTS.test(opcode) ? 'data' : 'mixed';
}
