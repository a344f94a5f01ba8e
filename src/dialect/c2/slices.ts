import { type NodeRow, type Phase, perPhase } from '../../model/phase.ts';
import { classInType } from './types.ts';
import { integerConstantOf, liveInput } from './values.ts';
import { factOf } from './node-text/facts.ts';

/** C2 numbers the slices of memory, its alias classes. These two have fixed numbers, and fields and arrays follow. */
export const ALL_MEMORY = 2;
export const RAW_MEMORY = 3;

/** The number of the slice that a node reads or writes; null where the dump does not tell. */
export function aliasIndexOf(phase: Phase, row: NodeRow): number | null {
  const index =
    phase.property(row, 'alias_index') ?? /, idx=(\d+|Raw|Bot);/.exec(phase.property(row, 'dump_spec') ?? '')?.[1];
  if (index === 'Bot' || index === 'Raw') return index === 'Bot' ? ALL_MEMORY : RAW_MEMORY;
  return index !== undefined && /^\d+$/.test(index) ? Number(index) : null;
}

/** The constant offset of an ideal load's or store's address from its base. */
export function offsetOf(phase: Phase, access: NodeRow): number | null {
  const address = liveInput(phase, access, 2);
  const offset = address !== null && phase.opcode(address) === 'AddP' ? liveInput(phase, address, 3) : null;
  const constant = offset === null ? undefined : integerConstantOf(phase, offset);
  return constant === undefined ? null : Number(constant);
}

/** Such as `HashMap.modCount`, `float[]` or `array length`. */
export function sliceNameOf(phase: Phase, index: number): string | null {
  if (index === ALL_MEMORY) return 'all memory';
  return index === RAW_MEMORY ? 'raw memory' : (sliceNames(phase).get(index) ?? null);
}

/** The name of the field that a slice is, without its class. */
export function fieldNameOf(phase: Phase, row: NodeRow): string | undefined {
  const printed = /, name=([^,]+), idx=/.exec(phase.property(row, 'dump_spec') ?? '')?.[1];
  return printed ?? phase.property(row, 'source') ?? phase.property(row, 'destination');
}

/** A machine load prints no address type, so each slice is named by any node of the phase that does. */
const sliceNames = perPhase((phase): ReadonlyMap<number, string> => {
  const names = new Map<number, string>();
  const vaguerNames = new Map<number, string>();
  for (const row of phase.rows) {
    const index = aliasIndexOf(phase, row);
    if (index === null || index <= RAW_MEMORY || names.has(index)) continue;
    const type = /@(.*?), (?:name=[^,]+, )?idx=\d/s.exec(phase.property(row, 'dump_spec') ?? '')?.[1];
    const name = type === undefined ? undefined : nameInType(type, fieldNameOf(phase, row));
    const vaguer = fieldNameOf(phase, row) ?? vagueNameOf(phase, row);
    if (name !== undefined) names.set(index, name);
    else if (vaguer !== undefined) vaguerNames.set(index, vaguer);
  }
  return new Map([...vaguerNames, ...names]);
});

function nameInType(type: string, field: string | undefined): string | undefined {
  if (type.startsWith('bottom[')) return 'array length';
  if (type.includes('[narrowklass]')) return 'class pointer';
  const holder = classInType(type)?.replace(/^[^[]*\.(?!0x)/, '');
  if (holder === undefined) return undefined;
  if (holder.includes('[')) return holder.replace(/\[\d+\]/g, '[]');
  const offset = /\+\w+(?= \*)/.exec(type)?.[0] ?? '';
  if (field === undefined) return holder + offset;
  // A static field lies in its class's Class object, whose type does not say which class that is.
  return holder === 'Class' ? field : `${holder}.${field}`;
}

function vagueNameOf(phase: Phase, row: NodeRow): string | undefined {
  const opcode = factOf(phase, row, 'idealOpcode');
  if (opcode === 'LoadRange') return 'array length';
  if (opcode === 'LoadNKlass') return 'class pointer';
  const element = phase.property(row, 'alias_element');
  return element === undefined ? undefined : `${classInType(element)?.replace(/^[^[]*\./, '') ?? element}[]`;
}
