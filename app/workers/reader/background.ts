import type { OpenFiles } from '../../../src/analysis/open-files.ts';
import type { PausableSource } from '../../../src/analysis/pausable-source.ts';
import { withPhaseReader, type Compilation } from '../../../src/model/dump.ts';
import type { CompilationKey } from '../../../src/workspace/tab-state.ts';
import type { Take } from '../../protocol/reader.ts';

const BATCH_MS = 60;
const STOPPED = Symbol('stopped');

/** Makes long jobs give way to what the user is waiting for, and hand over their results in batches. */
export class Scheduler {
  readonly #files: OpenFiles;
  readonly #urgent = new Set<Promise<unknown>>();

  constructor(files: OpenFiles) {
    this.#files = files;
  }

  /** Background jobs pause until this work is done. */
  async inForeground<Result>(work: Promise<Result>): Promise<Result> {
    this.#urgent.add(work);
    try {
      return await work;
    } finally {
      this.#urgent.delete(work);
      this.#files.reportNewWarnings();
    }
  }

  /** Runs a job until it ends or `take` wants no more. */
  async inBackground<Item>(job: (source: PausableSource) => AsyncIterable<Item>, take: Take<Item>): Promise<void> {
    const batch: Item[] = [];
    let handedAt = performance.now();
    const pause = async (): Promise<void> => {
      while (this.#urgent.size > 0) await Promise.allSettled(this.#urgent);
      if (performance.now() - handedAt < BATCH_MS) return;
      if (!(await take(batch.splice(0)))) throw STOPPED;
      handedAt = performance.now();
    };
    try {
      for await (const item of job(pausing(this.#files, pause))) batch.push(item);
    } catch (error) {
      if (error !== STOPPED) throw error;
    } finally {
      await take(batch);
      this.#files.reportNewWarnings();
    }
  }
}

function pausing(files: OpenFiles, pause: () => Promise<void>): PausableSource {
  const originals = new WeakMap<Compilation, Compilation>();
  const compilation = (key: CompilationKey): Compilation => {
    const original = files.compilation(key);
    const pausable = withPhaseReader(original, (position) => pause().then(() => original.readPhase(position)));
    originals.set(pausable, original);
    return pausable;
  };
  return {
    compilation,
    original: (key) => files.compilation(key),
    annotate: (pausable, phase, position) => files.annotate(originals.get(pausable) ?? pausable, phase, position),
    profile: files.profile,
  };
}
