import type { Bytecode } from '../../positions.ts';

/** How many slots of the operand stack an instruction takes, and how many it leaves. A long or a double has two. */
export interface StackEffect {
  readonly pops: number;
  readonly pushes: number;
}

/** The instructions whose effect does not depend on their operands, by `pops pushes`. */
const FIXED_EFFECTS: Readonly<Record<string, string>> = {
  '0 0': 'nop goto iinc ret return breakpoint',
  '0 1': 'aconst iconst fconst bipush sipush ldc iload fload aload new jsr',
  '0 2': 'lconst dconst ldc2 lload dload',
  '1 0': `istore fstore astore pop ifeq ifne iflt ifge ifgt ifle ifnull ifnonnull tableswitch lookupswitch ireturn
    freturn areturn athrow monitorenter monitorexit`,
  '1 1': 'ineg fneg i2f f2i i2b i2c i2s newarray anewarray arraylength checkcast instanceof',
  '1 2': 'dup i2l i2d f2l f2d',
  '2 0': `lstore dstore pop2 if_icmpeq if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple if_acmpeq if_acmpne lreturn
    dreturn`,
  '2 1': `iaload faload aaload baload caload saload iadd fadd isub fsub imul fmul idiv fdiv irem frem ishl ishr iushr
    iand ior ixor l2i l2f d2i d2f fcmpl fcmpg`,
  '2 2': 'laload daload swap lneg dneg l2d d2l',
  '2 3': 'dup_x1',
  '2 4': 'dup2',
  '3 0': 'iastore fastore aastore bastore castore sastore',
  '3 2': 'lshl lshr lushr',
  '3 4': 'dup_x2',
  '3 5': 'dup2_x1',
  '4 0': 'lastore dastore',
  '4 1': 'lcmp dcmpl dcmpg',
  '4 2': 'ladd dadd lsub dsub lmul dmul ldiv ddiv lrem drem land lor lxor',
  '4 6': 'dup2_x2',
};

const EFFECTS = new Map(
  Object.entries(FIXED_EFFECTS).flatMap(([effect, opcodes]) => {
    const [pops, pushes] = effect.split(' ').map(Number);
    return opcodes.split(/\s+/).map((opcode): [string, StackEffect] => [opcode, { pops, pushes }]);
  }),
);

/** The interpreter rewrites instructions in place. One that stands for a pair leaves the second of the pair listed. */
const REWRITTEN: readonly (readonly [RegExp, string])[] = [
  [/^fast_[iaf]access_0$/, 'aload_0'],
  [/^fast_(iload2|icaload)$/, 'iload'],
  [/^fast_\w(getfield|putfield)$/, '$1'],
  [/^fast_aldc(_w)?$/, 'ldc'],
  [/^fast_(linear|binary)switch$/, 'lookupswitch'],
  [/^fast_invokevfinal$|^invokehandle$/, 'invokevirtual'],
  [/^return_register_finalizer$/, 'return'],
  [/^(no)?fast_|_w$/, ''],
];

/** The opcode as the class file has it, without a suffix for wide operands. */
export function plainOpcodeOf({ opcode }: Bytecode): string {
  const rule = opcode.includes('_') || opcode === 'invokehandle' ? REWRITTEN.find(([from]) => from.test(opcode)) : null;
  return rule ? opcode.replace(rule[0], rule[1]) : opcode;
}

/** Undefined for an instruction that is unknown, or whose operands the listing does not show. */
export function stackEffectOf(bytecode: Bytecode): StackEffect | undefined {
  const opcode = plainOpcodeOf(bytecode);
  if (opcode.startsWith('invoke')) return effectOfCall(opcode, bytecode.operands);
  if (/^(get|put)(field|static)$/.test(opcode)) return effectOfAccess(opcode, bytecode.operands);
  if (opcode !== 'multianewarray') return EFFECTS.get(opcode.replace(/_(\d|m1|null)$/, ''));
  const dimensions = /(\d+)$/.exec(bytecode.operands)?.[1];
  return dimensions === undefined ? undefined : { pops: Number(dimensions), pushes: 1 };
}

function effectOfCall(opcode: string, operands: string): StackEffect | undefined {
  const signature = /\(([^()]*)\)([^()>]+)>$/.exec(operands);
  if (!signature) return undefined;
  const receiver = opcode === 'invokestatic' || opcode === 'invokedynamic' ? 0 : 1;
  return { pops: receiver + slotsOf(signature[1]), pushes: slotsOf(signature[2]) };
}

function effectOfAccess(opcode: string, operands: string): StackEffect | undefined {
  // The type follows a colon, or up to JDK 17 a slash.
  const type = /\.[^.:/]+[:/]([^.]+)>$/.exec(operands)?.[1];
  if (type === undefined) return undefined;
  const object = opcode.endsWith('field') ? 1 : 0;
  return opcode.startsWith('get')
    ? { pops: object, pushes: slotsOf(type) }
    : { pops: object + slotsOf(type), pushes: 0 };
}

function slotsOf(descriptors: string): number {
  const types = descriptors.match(/\[*(?:L[^;]*;|[A-UW-Z])/g) ?? [];
  return types.reduce((slots, type) => slots + (type === 'J' || type === 'D' ? 2 : 1), 0);
}
