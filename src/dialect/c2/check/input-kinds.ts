import { isNodeText, isStub } from '../../../model/node-text.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { categoryOf } from '../category.ts';
import { controlGraphOf, idealOpcodeOf, isPhi } from '../control.ts';
import { labelOf } from '../label.ts';
import { factOf } from '../node-text/facts.ts';
import { operandsOf } from '../precedence-edges.ts';
import { isMachineNode, isTop } from '../values.ts';
import { usefulNodesOf } from './dead-code.ts';
import type { C2Problem } from './problem.ts';

type Kind = 'control' | 'memory' | 'a value';

/** The kind of each input from 0 on. The last stands for all further ones, and null for any kind. */
type Signature = readonly (Kind | null)[];

/** Matching leaves the inputs of these as they are. Input 1 is the I/O state. */
const CALL_LIKE: Signature = ['control', null, 'memory', null, null, 'a value'];
const TAKES_CALL_INPUTS = /^(Call|SafePoint$|Allocate|(Lock|Unlock|ArrayCopy|Return|Rethrow)$)/;

const IDEAL_SIGNATURES: readonly (readonly [opcode: RegExp, Signature])[] = [
  [/^(MemBar|Initialize$)/, ['control', null, 'memory', null]],
  [/^MergeMem$/, [null, 'memory']],
  // A card mark's last input is the store that it must follow.
  [/^StoreCM$/, ['control', 'memory', 'a value', 'a value', null]],
  [
    /^(Load(?!Fence|ShuffleVector)|Store(?!\w*Fence)|ClearArray$|CompareAnd|WeakCompareAnd|GetAnd)/,
    ['control', 'memory', 'a value'],
  ],
  [/^(If|RangeCheck|\w*LoopEnd|Jump)$/, [null, 'a value']],
  [
    /^(Add|Sub|Mul|U?Div|U?Mod|And|Or|Xor|Min|Max|Cmp|CMove|Conv|Cast|CheckCast|Neg|Abs|Sqrt|(L|R|UR)Shift|Rotate|Replicate|(En|De)code[NP]|Bool$)/,
    ['control', 'a value'],
  ],
];

/** Control, memory and values cannot stand for each other. A node that is of none or several of these kinds passes. */
export function* wrongKindsOfInput(phase: Phase): Iterable<C2Problem> {
  const useful = usefulNodesOf(phase);
  for (const row of phase.rows) {
    const signature = useful[row] ? signatureOf(phase, row) : undefined;
    if (!signature) continue;
    const operands = operandsOf(phase, row);
    for (let index = 0; index < operands.length; index++) {
      const input = operands[index];
      const expected = signature[Math.min(index, signature.length - 1)];
      const found = input === null || expected === null ? undefined : kindOf(phase, input);
      if (input === null || found === undefined || found === expected || hasOwnRule(phase, row, index, found)) continue;
      const message = `Input ${index}, ${labelOf(phase, input)}, is ${found} where ${expected} is needed`;
      yield { node: phase.ids[row], rule: 'wrong-kind-of-input', message, part: String(index) };
    }
  }
}

const signaturesByOpcode = new Map<string, Signature | undefined>();

function signatureOf(phase: Phase, row: NodeRow): Signature | undefined {
  if (isPhi(phase, row)) return [null, kindOf(phase, row) ?? null];
  if (controlGraphOf(phase).roles[row] === 'region') return [null, 'control'];
  const opcode = idealOpcodeOf(phase, row);
  if (TAKES_CALL_INPUTS.test(opcode)) return CALL_LIKE;
  if (isMachineNode(phase, row)) return undefined;
  if (!signaturesByOpcode.has(opcode))
    signaturesByOpcode.set(opcode, IDEAL_SIGNATURES.find(([pattern]) => pattern.test(opcode))?.[1]);
  return signaturesByOpcode.get(opcode);
}

function kindOf(phase: Phase, row: NodeRow): Kind | undefined {
  const category = isTop(phase, row) || hasGuessedCategory(phase, row) ? 'other' : categoryOf(phase, row);
  return category === 'data' ? 'a value' : category === 'control' || category === 'memory' ? category : undefined;
}

/** A stub is coloured by its neighbours, and a line that shows no type is drawn as a value. Neither proves a defect. */
function hasGuessedCategory(phase: Phase, row: NodeRow): boolean {
  return isNodeText(phase) && (isStub(phase, row) || factOf(phase, row, 'type') === undefined);
}

/** The rules for control flow and for phis say more about these. */
function hasOwnRule(phase: Phase, row: NodeRow, index: number, found: Kind): boolean {
  return isPhi(phase, row) ? found === 'control' : index === 0 && controlGraphOf(phase).roles[row] !== null;
}
