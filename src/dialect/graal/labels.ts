import { resolvedEdgesOf } from '../../graph/resolved-edges.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import { isConstant } from './kinds.ts';
import { isSuccessorEdge, portOf } from './ports.ts';

/** A node by its id and its class: `15 If`. */
export function labelOf(phase: Phase, row: NodeRow): string {
  return `${phase.ids[row]} ${phase.opcode(row)}`;
}

/** What the class's name template says beyond the class. */
export function detailsOf(phase: Phase, row: NodeRow): string {
  const label = phase.property(row, 'label') ?? '';
  const opcode = phase.opcode(row);
  if (label === opcode || !/\w/.test(label)) return phase.property(row, 'targetMethod') ?? '';
  return label.startsWith(opcode) && /^\W/.test(label.slice(opcode.length))
    ? label.slice(opcode.length).replace(/^[# ]/, '')
    : label;
}

/** A constant as Java source has it: `1`, `8L`, `null`, or an object's class. */
export function constantLabel(phase: Phase, row: NodeRow): string {
  const value = phase.property(row, 'rawvalue') ?? phase.property(row, 'value') ?? '';
  const stamp = phase.property(row, 'stamp') ?? '';
  if (!isConstant(phase, row) || /^-?\d+$/.test(value)) return value + (stamp.startsWith('i64') ? 'L' : '');
  if (/\[null\]$/i.test(value) || stamp.endsWith(' NULL')) return 'null';
  const named = /^(?:class |meta\{HotSpotType<)([^,]+)/.exec(value)?.[1];
  if (named) return `${simpleTypeName(named)}.class`;
  // The value of an object is mostly opaque or cut short, and its stamp ends with its class.
  const type = /^[an]\S* (\S+)$/.exec(stamp)?.[1];
  if (type === 'java.lang.String' && !/^(Object|IsolatedObjectConstant)\[/.test(value)) return `"${value}"`;
  return type ? simpleTypeName(type) : value;
}

/** `java.lang.Object[]` and `[Ljava/lang/Object;` as `Object[]`. An array of primitives keeps the JVM's name. */
export function simpleTypeName(type: string): string {
  const [, brackets = '', element = type] = /^(\[*)L(.*);$/.exec(type) ?? [];
  return element.replace(/^.*[./$ ]/s, '') + '[]'.repeat(brackets.length);
}

const BRANCH_NAMES = new Map([
  ['trueSuccessor', 'true'],
  ['falseSuccessor', 'false'],
  ['exceptionEdge', 'exception'],
  ['overflowSuccessor', 'overflow'],
]);

/** The way by which a split leads to this begin node: `true`, `exception` or `case 3, 4`. */
export function branchLabel(phase: Phase, begin: NodeRow): string {
  const entry = resolvedEdgesOf(phase).incoming[begin].find(({ edge }) => isSuccessorEdge(edge));
  if (!entry) return '';
  const { name, item } = portOf(entry.edge);
  const [keys, targets] = ['keys', 'keySuccessors'].map((list) =>
    phase.property(entry.from, list)?.slice(1, -1).split(', '),
  );
  if (name !== 'successors' || !keys || !targets)
    return BRANCH_NAMES.get(name) ?? entry.edge.attributes?.get('label') ?? '';
  // The last of a switch's targets has no key, and is the default.
  if (targets[keys.length] === String(item)) return 'default';
  return `case ${keys.filter((_, at) => targets[at] === String(item)).join(', ')}`;
}

/** Orders the branches of a split as its ports are ordered: true before false. */
export function outputNumberOf(phase: Phase, begin: NodeRow): number {
  return resolvedEdgesOf(phase).incoming[begin].find(({ edge }) => isSuccessorEdge(edge))?.position ?? 0;
}
