import type { NodeRow } from '../../../model/phase.ts';
import type { DiagramEditor } from '../../filters.ts';

/** The inputs and projections before the first argument, which every call and Start has. */
const FIXED_PROJECTIONS = ['C', 'IO', 'M', 'FP', 'RA'];

const PROJECTION_BY_TYPE = new Map([
  ['control', 'C'],
  ['abIO', 'IO'],
  ['memory', 'M'],
  ['return_address', 'RA'],
]);

const CONDITIONS = new Map(
  Object.entries({ eq: '=', ne: '≠', lt: '<', le: '≤', gt: '>', ge: '≥', of: 'ovf', nof: '!ovf' }),
);

/**
 * A constant by its value: `3`, `16L`, `0.75f`, `null`, `String` for an object and `String.klass` for its class.
 * `short_name` is no help: it gives up on numbers of more than two digits.
 */
export function constantLabel(draft: DiagramEditor, row: NodeRow): string {
  const type = draft.property(row, 'type') ?? '';
  // With -XX:+Verbose, a constant's `dump_spec` is empty.
  const spelled = draft.property(row, 'dump_spec') || (draft.property(row, 'bottom_type') ?? '');
  const value = spelled.replace(/^#?(narrow(oop|klass): )*([a-z]*ptr:)?/, '');
  if (type === 'top' || value === 'top') return 'top';
  if (/^null\b/i.test(value)) return 'null';
  return numberLabel(value, type) ?? pointerLabel(value, type) ?? (value || draft.opcodes[row]);
}

function numberLabel(value: string, type: string): string | undefined {
  const whole = /^(?:int:|long:)?(-?\d+|(?:min|max)[a-z]*(?:[+-]\d+)?)(?:$|[/:\s])/.exec(value)?.[1];
  if (whole && /^(int|long)/.test(type || value)) {
    return (type || value).startsWith('long') && /^-?\d/.test(whole) ? `${whole}L` : whole;
  }
  const real = /^(?:[a-z]+con:)?(-?(?:\d+\.\d+|nan|inf))/.exec(value)?.[1];
  if (!real) return undefined;
  const suffix = /\d$/.test(real) && (type || value).startsWith('ft') ? 'f' : '';
  return real.replace(/(?<=\.\d+?)0+$/, '') + suffix;
}

function pointerLabel(value: string, type: string): string | undefined {
  if (type.startsWith('metadata')) return 'metadata';
  const address = /^0x0*([\da-f]+)/.exec(value)?.[1];
  if (address) return address.length > 8 ? `0x…${address.slice(-6)}` : `0x${address}`;
  if (!/^(inst|ary|oop|narrow|klass)/.test(type)) return undefined;
  const [, brackets, name] =
    /^(?:stable:|precise |klass |narrowoop: |[a-z]*ptr:)*(\[*)(?:L(?=[^\s;]+;))?([^\s:;[*]+)/.exec(value) ?? [];
  if (!name) return undefined;
  const dimensions = brackets.length || (value.split(/ {2}Oop:/)[0].match(/\[int:/g)?.length ?? 0);
  return simpleName(name) + '[]'.repeat(dimensions) + (type.includes('klass') ? '.klass' : '');
}

/** `java/util/HashMap$Node` is `Node`; an anonymous class keeps its outer one. */
function simpleName(className: string): string {
  const unqualified = className.replace(/[/+]0x[\da-f]+$/, '').replace(/^.*\//, '');
  return /\$([A-Za-z_]\w*)$/.exec(unqualified)?.[1] ?? unqualified;
}

/** A projection of Start: `P0` for the first argument. */
export function parameterLabel(draft: DiagramEditor, row: NodeRow): string {
  const number = projectionNumber(draft, row);
  if (number === undefined) return draft.property(row, 'short_name') ?? draft.opcodes[row];
  return FIXED_PROJECTIONS[number] ?? `P${number - FIXED_PROJECTIONS.length}`;
}

export function projectionLabel(draft: DiagramEditor, row: NodeRow): string {
  const opcode = draft.opcodes[row];
  const number = projectionNumber(draft, row);
  if (opcode === 'IfTrue') return 'T';
  if (opcode === 'IfFalse') return 'F';
  if (opcode === 'CatchProj' && number !== undefined) return number === 0 ? 'ok' : 'exc';
  // A fat projection that nothing uses only says which registers an instruction destroys.
  if (draft.property(row, 'dump_spec')?.includes('/fat') && draft.phase.uses(row).length === 0) return 'kill';
  const byType = opcode === 'JumpProj' ? undefined : PROJECTION_BY_TYPE.get(draft.property(row, 'type') ?? '');
  return byType ?? (number === undefined ? opcode : `#${number}`);
}

function projectionNumber(draft: DiagramEditor, row: NodeRow): number | undefined {
  const digits = /^#?(\d+)/.exec(draft.property(row, 'con') ?? draft.property(row, 'dump_spec') ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function conditionLabel(draft: DiagramEditor, row: NodeRow): string {
  const condition = /^\[(\w+)\]/.exec(draft.property(row, 'dump_spec') ?? '')?.[1];
  return condition === undefined ? draft.opcodes[row] : (CONDITIONS.get(condition) ?? condition);
}

/** `ConvI2L` is `I→L`, and `DecodeN` is `N→P`. */
export function conversionLabel(draft: DiagramEditor, row: NodeRow): string {
  const opcode = draft.opcodes[row];
  if (opcode.startsWith('Decode')) return 'N→P';
  if (opcode.startsWith('Encode')) return 'P→N';
  return opcode.replace(/^(Conv|Cast)/, '').replace('2', '→');
}
