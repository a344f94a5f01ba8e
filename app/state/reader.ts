import { proxy, type Remote } from 'comlink';
import type { FileListing } from '../../src/analysis/open-files.ts';
import type { ReaderApi } from '../protocol/reader.ts';
import { spawn } from '../workers/spawn.ts';

type Api = Remote<ReaderApi>;

/** What the worker tells the page unasked. */
export const readerEvents: {
  catalogue: (catalogue: FileListing) => void;
  restarted: () => void;
  failed: (error: unknown) => void;
} = {
  catalogue: () => {},
  restarted: () => {},
  failed: () => {},
};

/** Rejects the questions that were put to a worker which had to be ended. */
export class Interrupted extends Error {}

const GRACE_MS = 1000;
const unanswered = new Set<(error: Error) => void>();
let watchdog: ReturnType<typeof setTimeout> | undefined;

/** A script that is stuck inside the interpreter's library can only be stopped with its worker. */
function start(): Api {
  const { api, terminate, failure } = spawn('reader');
  failure.catch((error: unknown) => readerEvents.failed(error));
  const restart = (): void => {
    terminate();
    current = start();
    readerEvents.restarted();
    for (const reject of unanswered) reject(new Interrupted());
  };
  void api.subscribe(
    proxy((catalogue) => readerEvents.catalogue(catalogue)),
    proxy((milliseconds) => {
      clearTimeout(watchdog);
      if (milliseconds !== null) watchdog = setTimeout(restart, milliseconds + GRACE_MS);
    }),
  );
  return api;
}

let current = start();

function ask(name: keyof ReaderApi, args: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    unanswered.add(reject);
    const method = current[name] as (...args: unknown[]) => Promise<unknown>;
    method(...args)
      .then(resolve, reject)
      .finally(() => unanswered.delete(reject));
  });
}

/** The worker that holds the dump. */
export const reader = new Proxy({} as Api, {
  get:
    (_, name: keyof ReaderApi) =>
    (...args: unknown[]) =>
      ask(name, args),
});
