import { wrap } from 'comlink';
import { IdealscopeError } from '../../src/model/errors.ts';
import type { RunningWorker, WorkerApis } from '../protocol/workers.ts';
import ExplorerWorker from '../workers/worker.ts?worker';

/** All kinds of worker share one script, so that a page on disk holds their code once. */
export function startWorker<Kind extends keyof WorkerApis>(kind: Kind): RunningWorker<Kind> {
  const worker = new ExplorerWorker({ name: kind });
  const failure = new Promise<never>((_, reject) => {
    const message =
      'A part of the explorer could not be started. If the idealscope command has stopped, start it again.';
    worker.addEventListener('error', () => reject(new IdealscopeError(message)));
  });
  failure.catch(() => {});
  return { api: wrap<WorkerApis[Kind]>(worker), terminate: () => worker.terminate(), failure };
}
