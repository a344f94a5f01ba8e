import type { NodeRow, Phase } from '../model/phase.ts';

/** What a walk along one slice of memory found. */
export interface MemoryWalk {
  /** The nodes at which it ended. */
  readonly ends: readonly NodeRow[];
  /** The phis, merges, barriers and projections that it passed. */
  readonly passed: readonly NodeRow[];
}

/** The part of memory that a load or a store works on. Accesses to different slices never overlap. */
export interface MemorySlice {
  /** The compiler's number for it; null where the dump does not tell, and a walk then follows all memory. */
  readonly index: number | null;
  /** Such as `HashMap.modCount` or `float[]`. */
  readonly name: string | null;
}

/** How loads and stores depend on each other. */
export interface MemoryFlow {
  /** Undefined for a node that is neither a load nor a store. */
  sliceOf(phase: Phase, row: NodeRow): MemorySlice | undefined;
  /** The nearest stores, calls and start states on each path before a load or a store, in its own slice. */
  sourcesOf(phase: Phase, row: NodeRow): MemoryWalk;
  /** The loads that have this store among their sources. */
  readersOf(phase: Phase, row: NodeRow): MemoryWalk;
}

export function sliceText({ index, name }: MemorySlice): string {
  return name ?? (index === null ? 'an unknown slice, so all memory is followed' : `slice ${index}`);
}
