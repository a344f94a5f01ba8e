import { type Compilation, withPhaseReader } from '../../../src/model/dump.ts';
import type { CompilationKey } from '../../../src/workspace/tab-state.ts';
import { library } from '../../../src/analysis/open-files.ts';

/** Long jobs give way to what the user is waiting for, hand over their results in batches, and can be stopped. */

const BATCH_MS = 60;
const STOPPED = Symbol('stopped');

const urgent = new Set<Promise<unknown>>();

/** Background jobs pause while a function that is wrapped in this is at work. */
export function inForeground<Args extends unknown[], Result>(
  work: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    const result = work(...args);
    urgent.add(result);
    try {
      return await result;
    } finally {
      urgent.delete(result);
      library.reportNewWarnings();
    }
  };
}

/** Takes some results, and tells whether more are wanted. */
export type Take<Item> = (batch: Item[]) => Promise<boolean> | boolean;

/** Gives a compilation at whose phases the job may be paused or stopped. */
export type Open = (key: CompilationKey) => Compilation;

export function inBackground<Question, Item>(
  job: (question: Question, open: Open) => AsyncIterable<Item>,
): (question: Question, take: Take<Item>) => Promise<void> {
  return async (question, take) => {
    const batch: Item[] = [];
    let handedAt = performance.now();
    const pause = async (): Promise<void> => {
      while (urgent.size > 0) await Promise.allSettled(urgent);
      if (performance.now() - handedAt < BATCH_MS) return;
      if (!(await take(batch.splice(0)))) throw STOPPED;
      handedAt = performance.now();
    };
    try {
      for await (const item of job(question, (key) => pausing(library.compilation(key), pause))) batch.push(item);
    } catch (error) {
      if (error !== STOPPED) throw error;
    } finally {
      await take(batch);
      library.reportNewWarnings();
    }
  };
}

function pausing(compilation: Compilation, pause: () => Promise<void>): Compilation {
  return withPhaseReader(compilation, (position) => pause().then(() => compilation.readPhase(position)));
}
