import type { Compilation } from '../model/dump.ts';
import type { CompilationKey } from '../workspace/tab-state.ts';
import type { PhaseSource } from './loaded-phase.ts';

/** The source for a job that goes through many phases. The job may be paused or stopped whenever it reads one. */
export interface PausableSource extends PhaseSource {
  /** The same compilation, which stays one object while its file grows and never pauses. */
  original(key: CompilationKey): Compilation;
}
