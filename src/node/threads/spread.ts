import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Compilation } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { FileCompilation } from '../../read/file-compilation.ts';
import { FORMATS } from '../../read/formats.ts';
import { builtFile } from '../built-files.ts';
import { JOBS, type Job, type JobName, type JobOptions, type JobResult } from './jobs.ts';
import { workOn, type BatchOutcome, type JobPlan, type SharedCompilation, type SharedFile } from './plan.ts';
import type { Task } from './tasks.ts';
import { threadsFor } from './thread-count.ts';

const BYTES_PER_BATCH = 2e6;
/** A phase is garbage once it is done. A small young generation frees it sooner than V8's default, at no cost in time. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 24 };

interface Listener {
  onProgress(done: number): void;
  /** Takes the warnings that decoding gave on any thread, in the order of the tasks. */
  warn(message: string): void;
}

/** Runs a job on each task, on several threads where that pays, and gives the results in the order of the tasks. */
export async function spread<Name extends JobName>(
  name: Name,
  tasks: readonly Task[],
  options: JobOptions<Name>,
  listener: Listener,
): Promise<JobResult<Name>[]> {
  const threads = threadsFor(tasks.reduce((sum, task) => sum + bytesOf(task), 0));
  const plan = threads > 0 && planOf(name, tasks, options);
  if (plan) return (await runOnThreads(plan, threads, listener)) as JobResult<Name>[];
  const job = (await JOBS[name]()) as Job<JobOptions<Name>, JobResult<Name>>;
  const results: JobResult<Name>[] = [];
  for (const { compilation, position } of tasks) {
    results.push(await job(compilation, position, options));
    listener.onProgress(results.length / tasks.length);
  }
  return results;
}

/** An estimate, since the phases of one compilation are of similar size. */
function bytesOf({ compilation }: Task): number {
  return compilation.bytes / Math.max(1, compilation.phases.length);
}

/** Undefined if another thread could not read some compilation, or would have to decode all of it for each phase. */
function planOf(job: JobName, tasks: readonly Task[], options: unknown): JobPlan | undefined {
  const files = new Map<object, SharedFile>();
  const places = new Map<Compilation, number>();
  const compilations: SharedCompilation[] = [];
  for (const compilation of new Set(tasks.map((task) => task.compilation))) {
    if (!(compilation instanceof FileCompilation)) return undefined;
    const { entry, position, context } = compilation;
    const { name, size, location } = context.source;
    if (!location || !context.format.hasPlainEntries || entry.deltas) return undefined;
    const file = files.get(context) ?? { name, size, location, format: FORMATS.indexOf(context.format) };
    files.set(context, file);
    places.set(compilation, compilations.push({ entry, position, file }) - 1);
  }
  const batches: [number, number][][] = [];
  let bytes = Infinity;
  for (const task of tasks) {
    if (bytes >= BYTES_PER_BATCH) {
      batches.push([]);
      bytes = 0;
    }
    batches[batches.length - 1].push([places.get(task.compilation) as number, task.position]);
    bytes += bytesOf(task);
  }
  return { job, options, compilations, batches, next: new Int32Array(new SharedArrayBuffer(4)) };
}

async function runOnThreads(plan: JobPlan, threads: number, listener: Listener): Promise<unknown[]> {
  const outcomes: BatchOutcome[] = [];
  const take = (outcome: BatchOutcome): void => listener.onProgress(outcomes.push(outcome) / plan.batches.length);
  const workers = Array.from({ length: threads - 1 }, () =>
    new Worker(builtFile('worker.js'), { workerData: plan, resourceLimits: WORKER_LIMITS }).on('message', take),
  );
  const workHere = async (): Promise<void> => {
    for await (const outcome of workOn(plan)) {
      take(outcome);
      // Reading is synchronous, so the workers' messages get through only here.
      await setImmediate();
    }
  };
  try {
    await Promise.all([...workers.map((worker) => once(worker, 'exit')), workHere()]);
  } finally {
    Atomics.store(plan.next, 0, plan.batches.length);
  }
  return outcomes
    .sort((one, other) => one.batch - other.batch)
    .flatMap(({ results, warnings, failure }) => {
      for (const message of warnings) listener.warn(message);
      if (failure) throw new (failure.isExpected ? IdealscopeError : Error)(failure.message);
      return results;
    });
}
