import type { Phase } from '../../../model/phase.ts';

/** These change without the program changing. */
const BOOKKEEPING = new Set([
  ...['idx', 'debug_idx', 'debug_orig', 'old_node_idx', 'is_shared', 'is_dontcare', 'has_swapped_edges'],
  ...['block', 'block_index', 'idom', 'dom_depth', 'frequency', 'lrg'],
]);

/** C2 prints these in some phases only. */
const PHASE_DEPENDENT = new Set(['phase_type', 'reg']);

/** Each JDK abbreviates in its own way, and says nothing here that `dump_spec` does not. */
const ABBREVIATION = 'short_name';

/** Only some JDKs print these. */
const JDK_DEPENDENT = new Set([
  ...['category', 'bottom_type', 'jvms', 'loop_kind', 'con', 'oopmap', 'source', 'destination'],
  ...['adr_type', 'ea_node', 'escape_state', 'scalar_replaceable'],
  ...['alias_index', 'alias_general_index', 'alias_field', 'alias_element', 'alias_is_rewritable'],
]);

/** Whether every change of this property between two phases is bookkeeping. */
export function isBookkeeping(name: string, before: Phase, after: Phase, acrossRuns: boolean): boolean {
  if (BOOKKEEPING.has(name) || (acrossRuns && name === ABBREVIATION)) return true;
  const optional = PHASE_DEPENDENT.has(name) || (acrossRuns && JDK_DEPENDENT.has(name));
  return optional && !(before.propertyNames.has(name) && after.propertyNames.has(name));
}

const RUN_DEPENDENT = new RegExp(
  [
    // An address. An immediate is printed in decimal too, and that part stays.
    /0x[0-9a-f]{8,16}/,
    // The idx of another node, as in a MergeMem's slices and in "post of N161".
    /N(?<=^N| N)\d+(?=:| |$)/,
    // The compiler interface's serial numbers, an allocation's or a loop's idx, and a profile's raw count.
    /(?:\bident|\biid|_idx)=\d+|\bC=\d+\.\d+/,
    // The name of a hidden class.
    /\$\$Lambda\$\d+(?:\/\d+\b)?|\$[BD]?MH\/\d+\b/,
    // What may be a native pointer, and what JDKs spell differently.
    /(?<![\d.])\b\d{10,15}\b|\bNULL\b|^#reducible$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/**
 * Whether a `long` constant looks like a native pointer, which the dump does not tell from a number. Every 64-bit system
 * hands them out between 2^32 and 2^48, and aligned. The low ones of macOS and Windows are the addresses of pages.
 */
function isPointer(value: number): boolean {
  if (value < 2 ** 32 || value >= 2 ** 48 || value % (value < 2 ** 40 ? 4096 : 8) !== 0) return false;
  // A programmer's number is round, or is a mask: one run of ones.
  return value % 1_000_000 !== 0 && !/^1+0+$/.test(value.toString(2));
}

function mask(found: string): string {
  if (found === 'NULL') return 'null';
  if (found === '#reducible') return '';
  if (/^\d+$/.test(found) && !isPointer(Number(found))) return found;
  return found.startsWith('$$Lambda') ? '$$Lambda' : '…';
}

/** Text with what varies from one run of the same program to the next left out. */
export function withoutRunDependence(text: string): string {
  return text.replace(RUN_DEPENDENT, mask);
}

/** The part of a value that tells of the program. */
export function essenceOf(name: string, value: string | undefined, acrossRuns: boolean): string | undefined {
  // Newer JDKs print a mark for a line that is not known, and older ones nothing.
  if (value === undefined || (acrossRuns && name === 'line' && value === '_')) return undefined;
  if (name === 'reg') return /^L\d+$/.test(value) ? 'L' : value;
  return acrossRuns ? withoutRunDependence(value) : value;
}
