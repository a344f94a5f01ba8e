import type { NodeRow, Phase } from '../../model/phase.ts';
import { idealOpcodeOf } from './control.ts';

/** A `runtime` call goes to the JVM and may reach a safepoint there. A `leaf` call cannot. */
export type CallKind = 'static' | 'virtual' | 'trap' | 'runtime' | 'leaf';

export interface Call {
  readonly kind: CallKind;
  /** A method such as `java.util.HashMap::hash`, a routine such as `new_instance`, or a trap's reason. */
  readonly target: string | null;
}

const TRAP = /^uncommon_trap(?:\(reason='(\w+)')?/;
// An ideal call starts with `# Static`, and a machine call with `Static wrapper for:` or `Static`.
const BEFORE_TARGET = /^(?:# )?(?:(?:Static|Dynamic)\s+)?(?:MethodHandle\s+)?(?:wrapper for: )?(?:C2 Runtime )?/;

/** What a call node calls; undefined for any other node. */
export function callOf(phase: Phase, row: NodeRow): Call | undefined {
  const opcode = idealOpcodeOf(phase, row);
  if (!opcode.startsWith('Call')) return undefined;
  const text = (phase.property(row, 'dump_spec') ?? '').trimStart().replace(BEFORE_TARGET, '');
  const trap = TRAP.exec(text);
  if (trap) return { kind: 'trap', target: trap[1] ?? null };
  const target = /^[^\s#]+/.exec(text)?.[0] ?? null;
  if (opcode.startsWith('CallLeaf')) return { kind: 'leaf', target };
  if (opcode.startsWith('CallDynamicJava')) return { kind: 'virtual', target };
  const callsJava = opcode.startsWith('CallStaticJava') && (target === null || target.includes('::'));
  return { kind: callsJava ? 'static' : 'runtime', target };
}
