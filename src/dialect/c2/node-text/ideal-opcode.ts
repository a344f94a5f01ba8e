import type { NodeRow, Phase } from '../../../model/phase.ts';

/** Machine nodes whose names are the same on every platform, and the usual names of the rest. */
const IDEAL_OPCODES: readonly (readonly [RegExp, string])[] = [
  [/^(Call\w+?)Direct/, '$1'],
  [/^Ret$/, 'Return'],
  [/^RethrowException$/, 'Rethrow'],
  [/^ShouldNotReachHere$/, 'Halt'],
  [/^CreateException$/, 'CreateEx'],
  [/^TailCalljmpInd$/, 'TailCall'],
  [/^tailjmpInd$/i, 'TailJump'],
  [/^safePoint/, 'SafePoint'],
  [/^(jmpDir|branch(_short)?$)/, 'Goto'],
  [/^(jmp|branch)LoopEnd/, 'CountedLoopEnd'],
  [/^(jmpCon|branchCon|(far_)?cmp\w*_branch)/, 'If'],
  [/^jumpXtnd/, 'Jump'],
  [/^(unnecessary_)?membar/, 'MemBar'],
  [/^tlsLoadP$/, 'ThreadLocal'],
  [/^loadCon(NKlass|[ILFDPN])/, 'Con$1'],
  [/^loadV/, 'LoadVector'],
  [/^storeV/, 'StoreVector'],
  [/^load(NKlass|Klass|Range|U[BS]|[BSILFDPN])/, 'Load$1'],
  [/^(?:g1|z)?[sS]tore(?:[iI]mm)?(NKlass|[BCILFDPN])/, 'Store$1'],
  [/^(?:comp|test)(UL|[ILUPNFD])_/, 'Cmp$1'],
  [/^(?:add|inc|dec|lea)([ILFDP])/, 'Add$1'],
  [/^cast(II|LL|PP)/, 'Cast$1'],
  [/^checkCastPP/, 'CheckCastPP'],
  [/^([a-z]|Prolog$|Epilog$|Unvalidated-Entry-Point$|Nop$|MachTemp$|NullCheck$|\w+SpillCopy$)/, 'Node'],
];

/** What a machine node was before matching, as far as its name tells: `Node` if it does not. Undefined for an ideal node. */
export function inferIdealOpcode(phase: Phase, row: NodeRow): string | undefined {
  const opcode = phase.opcode(row);
  for (const [pattern, ideal] of IDEAL_OPCODES) {
    const match = pattern.exec(opcode);
    if (match) return ideal.replace('$1', match[1]);
  }
  return undefined;
}
