import type { DiagramEditor } from '../../filters.ts';

/** Opcodes, and what to say of such a node, given its `dump_spec`. */
const DESCRIPTIONS: readonly (readonly [opcode: RegExp, describe: (details: string) => string | undefined])[] = [
  [/^Call(?!.*SpillCopy)/, (details) => trapReason(details) ?? callee(details)],
  [/^(Long)?CountedLoop$/, (details) => /\b(pre|main|post) of\b/.exec(details)?.[1]],
  [/^ParsePredicate$/, (details) => /^#(\w+)/.exec(details)?.[1].replaceAll('_', ' ')],
  [/^(If|RangeCheck)$/, (details) => /^#([\w ]+ Assertion Predicate)/.exec(details)?.[1]],
];

export function showNodeInfo(draft: DiagramEditor): void {
  for (const [opcode, describe] of DESCRIPTIONS) {
    for (const row of draft.withOpcode(opcode)) {
      draft.addDetail(row, draft.property(row, 'loop_kind') ?? describe(draft.property(row, 'dump_spec') ?? ''));
    }
  }
}

export function isUncommonTrap(details: string): boolean {
  return /^(# )?Static (wrapper for: )?uncommon_trap\b/.test(details);
}

function trapReason(details: string): string | undefined {
  if (!isUncommonTrap(details)) return undefined;
  return `trap: ${/reason='([^']*)'/.exec(details)?.[1] ?? 'unknown'}`;
}

/** `# Static  java.util.HashMap::resize ...` calls `HashMap::resize`, and `# jbyte_arraycopy ...` a stub. */
function callee(details: string): string | undefined {
  const name = /^(?:# )?(?:(?:Static|Dynamic) +)?(?:MethodHandle +)?(?:wrapper for: )?(?:C2 Runtime )?([^\s#]+)/.exec(
    details,
  )?.[1];
  const separator = name?.indexOf('::') ?? -1;
  return name && separator >= 0 ? name.slice(name.lastIndexOf('.', separator) + 1) : name;
}
