import type { Compilation, Dump } from '../model/dump.ts';
import { IdealscopeError, type Warning } from '../model/errors.ts';
import { oneLine } from '../model/text.ts';
import { type OpenedFiles, openFiles } from '../node/open-dump.ts';
import type { JobName, JobOptions, JobResult } from '../node/threads/jobs.ts';
import type { Task } from '../node/threads/tasks.ts';
import { userCache } from '../node/unpack-cache.ts';
import type { RecordingSource } from '../read/dump-file.ts';
import { printError, printJson, printLines } from './output.ts';
import { Progress } from './progress.ts';

/** What a command found, in both of its forms. */
export interface Result {
  /** The fields beside `warnings`. A Map becomes an object. */
  readonly json: object;
  readonly lines: () => readonly string[];
  /** The exit status, if it is not 0. */
  readonly status?: 0 | 1 | 2;
}

/** The recordings among a dump's files: those that were named, and those that lay in a folder or an archive. */
interface GivenRecordings {
  readonly named: readonly RecordingSource[];
  readonly found: readonly RecordingSource[];
}

/** One run of a command: the dumps that it has open, its warnings and its progress. */
export class Session {
  readonly progress = new Progress();
  readonly #dumps: Dump[] = [];
  readonly #warnings: Warning[] = [];
  readonly #recordings = new Map<Dump, GivenRecordings>();

  /** Opens files as one dump. */
  async open(paths: string | readonly string[]): Promise<Dump> {
    const dump = await this.openFiles(paths);
    if (dump.compilations.length > 0 || dump.recordings.length === 0) return dump;
    throw new IdealscopeError(
      `${oneLine(dump.recordings[0].source.name)} is not a graph dump: it is a recording.\n` +
        'Read it with `idealscope profile` or `idealscope events`, or lay it over a dump with --profile.',
    );
  }

  /** Opens dumps and recordings. */
  async openFiles(paths: string | readonly string[]): Promise<OpenedFiles> {
    const dump = await openFiles(paths, { onProgress: (done) => this.progress.show('Indexing', done) }, userCache());
    this.#dumps.push(dump);
    const named = dump.recordings.filter(({ source }) => [paths].flat().includes(source.name));
    this.#recordings.set(dump, { named, found: dump.recordings.filter((one) => !named.includes(one)) });
    return dump;
  }

  recordingsOf(dump: Dump): GivenRecordings {
    return this.#recordings.get(dump) ?? { named: [], found: [] };
  }

  warn(message: string): void {
    this.#warnings.push({ message });
  }

  /** Runs a job on each task, on several threads where that pays. The results are in the order of the tasks. */
  async spread<Name extends JobName>(
    activity: string,
    job: Name,
    tasks: readonly Task[],
    options: JobOptions<Name>,
  ): Promise<JobResult<Name>[]> {
    const { spread } = await import('../node/threads/spread.ts');
    return spread(job, tasks, options, {
      onProgress: (done) => this.progress.show(activity, done),
      warn: (message) => this.warn(message),
    });
  }

  /** Yields each compilation, and shows how far through them the work is. */
  *walk(activity: string, compilations: readonly Compilation[]): Generator<Compilation> {
    const total = compilations.reduce((sum, { bytes }) => sum + bytes, 0);
    let done = 0;
    for (const compilation of compilations) {
      this.progress.show(activity, done / total);
      yield compilation;
      done += compilation.bytes;
    }
  }

  get warnings(): Warning[] {
    const all = [...this.#dumps.flatMap((dump) => dump.warnings), ...this.#warnings];
    return [...new Set(all.map(({ message }) => message))].map((message) => ({ message }));
  }

  async close(): Promise<void> {
    await Promise.all(this.#dumps.map((dump) => dump.close()));
  }
}

/** Runs a command's work, then prints its warnings and its result as the contract says. */
export async function run(
  options: { readonly json?: boolean },
  work: (session: Session) => Promise<Result>,
): Promise<void> {
  const session = new Session();
  try {
    const result = await work(session).finally(() => {
      session.progress.clear();
      for (const { message } of session.warnings) printError(`warning: ${message}`);
    });
    process.exitCode = result.status ?? 0;
    await (options.json ? printJson({ ...result.json, warnings: session.warnings }) : printLines(result.lines()));
  } finally {
    await session.close();
  }
}
