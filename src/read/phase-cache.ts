import type { Phase } from '../model/phase.ts';
import type { IndexedPhase } from './format.ts';

/** This many phases stay in the cache whatever their size, so that comparing and stepping never decode one twice. */
const ALWAYS_KEPT = 4;

/** The phases that were used last. */
export class PhaseCache {
  readonly #kept = new Map<IndexedPhase, { phase: Promise<Phase>; size: number; incomplete: boolean }>();
  readonly #capacity: number;
  #size = 0;

  /** The capacity is in bytes of the file. A decoded phase takes about twice as much memory as its bytes. */
  constructor(capacity = 32_000_000) {
    this.#capacity = capacity;
  }

  get(entry: IndexedPhase): Promise<Phase> | undefined {
    const kept = this.#kept.get(entry);
    this.#drop(entry);
    // The last phase of a growing file may have grown.
    if (!kept || kept.size !== entry.end - entry.start || kept.incomplete !== entry.incomplete) return undefined;
    return this.keep(entry, kept.phase);
  }

  keep(entry: IndexedPhase, phase: Promise<Phase>): Promise<Phase> {
    this.#drop(entry);
    const size = entry.end - entry.start;
    this.#kept.set(entry, { phase, size, incomplete: entry.incomplete });
    this.#size += size;
    for (const oldest of this.#kept.keys()) {
      if (this.#size <= this.#capacity || this.#kept.size <= ALWAYS_KEPT) break;
      this.#drop(oldest);
    }
    phase.catch(() => this.#drop(entry));
    return phase;
  }

  #drop(entry: IndexedPhase): void {
    this.#size -= this.#kept.get(entry)?.size ?? 0;
    this.#kept.delete(entry);
  }
}
