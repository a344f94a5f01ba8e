import { IdealscopeError, messageOf } from '../../model/errors.ts';
import { FileCompilation, type FileContext } from '../../read/file-compilation.ts';
import type { GraphFormat, IndexedCompilation } from '../../read/format.ts';
import { FORMATS } from '../../read/formats.ts';
import { PhaseCache } from '../../read/phase-cache.ts';
import type { SourceLocation } from '../../read/source.ts';
import { reopenSource } from '../file-source.ts';
import { Arena } from './arena.ts';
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
  const arena = new Arena();
  const opened = new Map<SharedFile, Omit<FileContext, 'cache'>>();
  let warnings: string[] = [];

  async function open(file: SharedFile): Promise<Omit<FileContext, 'cache'>> {
    const format = FORMATS[file.format] as GraphFormat;
    const source = await reopenSource(file.name, file.size, file.location);
    return {
      source: { ...source, read: (start, end) => source.read(start, end, arena.take(end - start)) },
      format,
      index: await format.createIndex(),
      warn: (message) => void warnings.push(message),
    };
  }

  /** A task's phases are in a cache of its own, since the next task overwrites their bytes. */
  async function run({ entry, position, file }: SharedCompilation, phase: number): Promise<unknown> {
    const context = opened.get(file) ?? (await open(file));
    opened.set(file, context);
    arena.reset();
    const compilation = new FileCompilation(entry, { ...context, cache: new PhaseCache(0) });
    return job(Object.assign(compilation, { position }), phase, plan.options);
  }

  try {
    for (let batch; (batch = Atomics.add(plan.next, 0, 1)) < plan.batches.length; warnings = []) {
      const results: unknown[] = [];
      try {
        for (const [at, position] of plan.batches[batch]) results.push(await run(plan.compilations[at], position));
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
    await Promise.all([...opened.values()].map(({ source }) => source.close()));
  }
}
