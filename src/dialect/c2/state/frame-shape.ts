import type { Method } from '../../../model/dump.ts';
import type { Bytecode } from '../../positions.ts';
import { parseBytecodes } from '../../bytecodes.ts';
import { plainOpcodeOf, type StackEffect, stackEffectOf } from './stack-effects.ts';

/** The first letter of the instructions for a type: int, long, float, double, or `a` for a reference. */
export type ValueKind = 'i' | 'l' | 'f' | 'd' | 'a';

export interface StackAt extends StackEffect {
  /** The depth of the operand stack before the instruction. */
  readonly depth: number;
}

/** What a method's bytecodes tell about its frames. A dump has neither `max_locals` nor the table of handlers. */
export interface FrameShape {
  /** For each local that the method uses, the kinds of value that it may hold. The frame may have unused ones too. */
  readonly locals: readonly ReadonlySet<ValueKind>[];
  /** By bytecode index. It lacks the instructions that come after one whose effect is unknown. */
  readonly stacks: ReadonlyMap<number, StackAt>;
}

const shapes = new WeakMap<Method, FrameShape>();

export function frameShapeOf(method: Method): FrameShape {
  let shape = shapes.get(method);
  if (!shape) {
    const code = parseBytecodes(method.bytecodes);
    shape = { locals: localsOf(method, code), stacks: stacksOf(code) };
    shapes.set(method, shape);
  }
  return shape;
}

const PARAMETER_KINDS = new Map<string, ValueKind>([
  ['jlong', 'l'],
  ['jfloat', 'f'],
  ['jdouble', 'd'],
  ['jobject', 'a'],
]);

/** The JVM's own limit. */
const MOST_LOCALS = 65_535;

function localsOf({ name }: Method, code: readonly Bytecode[]): Set<ValueKind>[] {
  const locals: Set<ValueKind>[] = [];
  const use = (slot: number, kind: ValueKind): void => {
    if (slot >= MOST_LOCALS) return;
    while (locals.length < slot + (kind === 'l' || kind === 'd' ? 2 : 1)) locals.push(new Set());
    locals[slot].add(kind);
  };
  if (!name.startsWith('static ')) use(0, 'a');
  for (const type of name.slice(name.lastIndexOf('(')).match(/\w+/g) ?? []) {
    use(locals.length, PARAMETER_KINDS.get(type) ?? 'i');
  }
  for (const bytecode of code) {
    const access = /^([ilfda])(?:load|store|inc)(?:_(\d))?$/.exec(plainOpcodeOf(bytecode));
    const slot = access && (access[2] ?? /\d+/.exec(bytecode.operands)?.[0]);
    if (access && slot) use(Number(slot), access[1] as ValueKind);
  }
  return locals;
}

const NEVER_GOES_ON = /^(goto|ret|athrow|[ilfda]?return|\w+switch)$/;

function stacksOf(code: readonly Bytecode[]): Map<number, StackAt> {
  const positions = new Map(code.map(({ bci }, position) => [bci, position]));
  const stacks = new Map<number, StackAt>();
  const effects = code.map(stackEffectOf);
  const flowFrom = (start: number, startDepth: number): void => {
    const pending = [{ position: start, depth: startDepth }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const bytecode = code.at(next.position);
      const effect = effects[next.position];
      if (!bytecode || !effect || stacks.has(bytecode.bci)) continue;
      stacks.set(bytecode.bci, { ...effect, depth: next.depth });
      const opcode = plainOpcodeOf(bytecode);
      const depth = next.depth - effect.pops + effect.pushes;
      for (const target of targetsOf(opcode, bytecode.operands)) {
        pending.push({ position: positions.get(target) ?? code.length, depth });
      }
      if (NEVER_GOES_ON.test(opcode)) continue;
      pending.push({ position: next.position + 1, depth: opcode === 'jsr' ? next.depth : depth });
    }
  };
  flowFrom(0, 0);
  // What no jump reaches is an exception handler, which starts with the exception alone on the stack.
  if (effects.every((effect) => effect)) code.forEach((_, position) => flowFrom(position, 1));
  return stacks;
}

function targetsOf(opcode: string, operands: string): number[] {
  if (!/^(if|goto|jsr)|switch$/.test(opcode)) return [];
  // A switch prints its default target first, and then `value:target` for each case.
  return [...operands.matchAll(/^(\d+)|\d:(\d+)/g)].map(([, first, other]) => Number(first ?? other));
}
