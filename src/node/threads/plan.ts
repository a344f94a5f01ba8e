import { IdealscopeError, messageOf } from '../../model/errors.ts';
import { FileCompilation, type FileContext } from '../../read/file-compilation.ts';
import type { GraphFormat, IndexedCompilation } from '../../read/format.ts';
import { FORMATS } from '../../read/formats.ts';
import { PhaseCache } from '../../read/phase-cache.ts';
import type { SourceLocation } from '../../read/source.ts';
import { reopenSource } from '../file-source.ts';
import { JOBS, type Job, type JobName } from './jobs.ts';

/** A job on many phases, as plain data from which each thread opens the compilations for itself. */
export interface JobPlan {
  readonly job: JobName;
  readonly options: unknown;
  readonly compilations: readonly SharedCompilation[];
  /** Each batch is some phases in a row, as an index of `compilations` and a position there. */
  readonly batches: readonly (readonly (readonly [compilation: number, position: number])[])[];
  /** One shared number: the next batch that no thread has taken. */
  readonly next: Int32Array;
}

export interface SharedCompilation {
  readonly entry: IndexedCompilation;
  readonly position: number;
  readonly file: SharedFile;
}

export interface SharedFile {
  readonly name: string;
  readonly size: number;
  readonly location: SourceLocation;
  /** An index of `FORMATS`. */
  readonly format: number;
}

/** What became of a batch. After a failure, `results` has those of the phases before it. */
export interface BatchOutcome {
  readonly batch: number;
  readonly results: unknown[];
  readonly warnings: string[];
  readonly failure?: { readonly message: string; readonly isExpected: boolean };
}

/** Takes batches until none is left. Every thread runs this, the main one too. */
export async function* workOn(plan: JobPlan): AsyncGenerator<BatchOutcome> {
  const job = (await JOBS[plan.job]()) as Job<unknown>;
  // No phase is asked for twice, so the cache keeps as few as it can.
  const cache = new PhaseCache(0);
  const contexts = new Map<SharedFile, FileContext>();
  let warnings: string[] = [];

  async function open({ entry, position, file }: SharedCompilation): Promise<FileCompilation> {
    if (!contexts.has(file)) {
      const format = FORMATS[file.format] as GraphFormat;
      const source = await reopenSource(file.name, file.size, file.location);
      contexts.set(file, {
        source,
        format,
        index: await format.createIndex(),
        cache,
        warn: (message) => void warnings.push(message),
      });
    }
    return Object.assign(new FileCompilation(entry, contexts.get(file) as FileContext), { position });
  }

  try {
    for (let batch; (batch = Atomics.add(plan.next, 0, 1)) < plan.batches.length; warnings = []) {
      const results: unknown[] = [];
      try {
        for (const [at, position] of plan.batches[batch])
          results.push(await job(await open(plan.compilations[at]), position, plan.options));
        yield { batch, results, warnings };
      } catch (error) {
        Atomics.store(plan.next, 0, plan.batches.length);
        yield {
          batch,
          results,
          warnings,
          failure: { message: messageOf(error), isExpected: error instanceof IdealscopeError },
        };
      }
    }
  } finally {
    await Promise.all([...contexts.values()].map(({ source }) => source.close()));
  }
}
