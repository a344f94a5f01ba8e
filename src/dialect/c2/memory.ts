import { type NodeRow, type Phase, perPhase, type Use } from '../../model/phase.ts';
import type { MemoryFlow, MemorySlice, MemoryWalk } from '../memory.ts';
import { callOf } from './calls.ts';
import { controlInput, idealOpcodeOf, isPhi, isProjection } from './control.ts';
import { isLoad, isStore } from './accesses.ts';
import { aliasIndexOf, ALL_MEMORY, offsetOf, RAW_MEMORY, sliceNameOf } from './slices.ts';
import { isMemory, liveInput } from './values.ts';

/** A load or a store has its memory at input 1. A call or a barrier has it at input 2, and a MergeMem its base. */
const ACCESS_MEMORY = 1;
const CALL_MEMORY = 2;
/** From here on, the inputs of an Initialize are the stores that it has taken over. */
const FIRST_CAPTURED_STORE = 6;

export const memoryFlow: MemoryFlow = { sliceOf, sourcesOf, readersOf };

function sliceOf(phase: Phase, row: NodeRow): MemorySlice | undefined {
  if (!isLoad(phase, row) && !isStore(phase, row)) return undefined;
  const index = aliasIndexOf(phase, row);
  return { index, name: index === null ? null : sliceNameOf(phase, index) };
}

function sourcesOf(phase: Phase, access: NodeRow): MemoryWalk {
  const slice = aliasIndexOf(phase, access) ?? ALL_MEMORY;
  const offset = offsetOf(phase, access);
  const ends: NodeRow[] = [];
  const passed: NodeRow[] = [];
  const reached = new Set([liveInput(phase, access, ACCESS_MEMORY)]);
  for (const row of reached) {
    if (row === null) continue;
    const earlier = earlierMemory(phase, row, slice);
    (earlier ? passed : ends).push(row);
    for (const input of earlier ?? []) reached.add(input);
    ends.push(...capturedStores(phase, row, slice, offset));
  }
  return { ends: [...new Set(ends)], passed };
}

const loadsOf = perPhase((phase) => phase.rows.filter((row) => isLoad(phase, row)));

function readersOf(phase: Phase, store: NodeRow): MemoryWalk {
  if (phase.uses(store).some(({ user }) => phase.opcode(user) === 'Initialize')) {
    // A captured store is in raw memory, and those who read it are in the slice of a field.
    const offset = offsetOf(phase, store);
    const candidates = loadsOf(phase).filter((load) => offsetOf(phase, load) === offset);
    return { ends: candidates.filter((load) => sourcesOf(phase, load).ends.includes(store)), passed: [] };
  }
  const slice = aliasIndexOf(phase, store) ?? ALL_MEMORY;
  const ends = new Set<NodeRow>();
  const reached = new Set([store]);
  for (const row of reached) {
    for (const { user, index } of phase.uses(row)) {
      if (index === ACCESS_MEMORY && isLoad(phase, user) && mayOverlap(slice, aliasIndexOf(phase, user)))
        ends.add(user);
      const isOwnResult = row === store && isProjection(phase, user);
      if (isOwnResult || earlierMemory(phase, user, slice)?.includes(row)) reached.add(user);
    }
  }
  reached.delete(store);
  // With no slice to follow, the walk has entered every MergeMem. Each load's own slice tells better.
  const sees = (load: NodeRow): boolean => slice !== ALL_MEMORY || sourcesOf(phase, load).ends.includes(store);
  return { ends: [...ends].filter(sees), passed: [...reached] };
}

/**
 * What ends the state of memory that a load reads: the stores, calls and barriers that take that state and may write
 * the load's slice, and the phis that merge it with another.
 */
export function overwritersOf(phase: Phase, load: NodeRow): Use[] {
  const slice = aliasIndexOf(phase, load) ?? ALL_MEMORY;
  const overwriters: Use[] = [];
  const states = new Set([liveInput(phase, load, ACCESS_MEMORY)]);
  for (const state of states) {
    for (const use of state === null ? [] : phase.uses(state)) {
      if (phase.opcode(use.user) === 'MergeMem') states.add(use.user);
      else if (mayOverwrite(phase, use.user, slice)) overwriters.push(use);
    }
  }
  return overwriters;
}

function mayOverwrite(phase: Phase, row: NodeRow, slice: number): boolean {
  if (isPhi(phase, row) || isStore(phase, row)) return mayOverlap(slice, aliasIndexOf(phase, row));
  // A trap or a poll leaves no memory behind.
  const results = phase.uses(row).filter(({ user }) => isProjection(phase, user) && isMemory(phase, user));
  return results.some(({ user }) => mayOverlap(slice, aliasIndexOf(phase, user)));
}

function mayOverlap(slice: number, other: number | null): boolean {
  return other === null || other === slice || other === ALL_MEMORY || slice === ALL_MEMORY;
}

/** Where a slice has its state from, if this node only passes it on. Undefined for a node that may write it. */
function earlierMemory(phase: Phase, row: NodeRow, slice: number): readonly (NodeRow | null)[] | undefined {
  const input = (index: number): NodeRow | null => liveInput(phase, row, index);
  const inputsFromOne = (): (NodeRow | null)[] =>
    phase.inputs(row).map((_, index) => (index > 0 ? input(index) : null));
  if (phase.opcode(row) === 'MergeMem') {
    return slice === ALL_MEMORY ? inputsFromOne() : [input(slice) ?? input(CALL_MEMORY)];
  }
  if (isPhi(phase, row)) return mayOverlap(slice, aliasIndexOf(phase, row)) ? inputsFromOne() : [];
  if (isProjection(phase, row)) {
    const source = controlInput(phase, row);
    if (source === null || idealOpcodeOf(phase, source).startsWith('Start')) return undefined;
    return isMemory(phase, row) ? [source] : undefined;
  }
  if (isStore(phase, row)) return mayOverlap(slice, aliasIndexOf(phase, row)) ? undefined : [input(ACCESS_MEMORY)];
  const opcode = idealOpcodeOf(phase, row);
  if (/^(MemBar|Initialize$|SafePoint$|OnSpinWait$)|Fence$/.test(opcode)) return [input(CALL_MEMORY)];
  return slice > RAW_MEMORY && writesOnlyRawMemory(phase, row) ? [input(CALL_MEMORY)] : undefined;
}

/** An allocation or a lock changes no field and no array element. */
function writesOnlyRawMemory(phase: Phase, row: NodeRow): boolean {
  if (/^(Allocate(Array)?|Lock|Unlock)$/.test(phase.opcode(row))) return true;
  const kind = callOf(phase, row)?.kind;
  if (kind !== 'runtime' && kind !== 'leaf') return false;
  const results = phase.uses(row).filter(({ user }) => isProjection(phase, user) && isMemory(phase, user));
  return results.length > 0 && results.every(({ user }) => aliasIndexOf(phase, user) === RAW_MEMORY);
}

/** The stores that give a field of a new object its first value. Only that object's slices are in the MergeMem. */
function capturedStores(phase: Phase, row: NodeRow, slice: number, offset: number | null): NodeRow[] {
  if (offset === null || phase.opcode(row) !== 'Initialize') return [];
  const merge = liveInput(phase, row, CALL_MEMORY);
  if (merge === null || phase.opcode(merge) !== 'MergeMem' || liveInput(phase, merge, slice) === null) return [];
  return phase
    .inputs(row)
    .slice(FIRST_CAPTURED_STORE)
    .filter((store): store is NodeRow => store !== null && isStore(phase, store) && offsetOf(phase, store) === offset);
}
