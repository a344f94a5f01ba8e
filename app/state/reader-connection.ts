import { proxy, type Remote } from 'comlink';
import type { FileListing } from '../../src/analysis/open-files.ts';
import type { ReaderApi } from '../protocol/reader.ts';
import type { RunningWorker, StartWorker } from '../protocol/workers.ts';

/** The calls of the worker that holds the open dumps. */
export type Reader = Remote<ReaderApi>;

export interface ReaderEvents {
  listed(listing: FileListing): void;
  /** The worker was replaced by a new one, which has no files open. */
  restarted(): void;
  failed(error: unknown): void;
  /** Tells whether any call has gone unanswered for a noticeable time. */
  waiting(isWaiting: boolean): void;
}

/** The error of a call to a worker that was ended before it answered. */
export class Interrupted extends Error {}

/** How long a script may run past its time limit before its worker is ended. */
const GRACE_MS = 1000;
const NOTICEABLE_MS = 200;

/** Runs the reader worker, and replaces it when a script is stuck where the interpreter cannot interrupt it. */
export class ReaderConnection {
  /** Passes each call to the worker that is running at the time. */
  readonly reader = new Proxy({} as Reader, {
    get:
      (_, name: keyof ReaderApi) =>
      (...args: unknown[]) =>
        this.#call(name, args),
  });
  readonly #startWorker: StartWorker;
  readonly #events: ReaderEvents;
  readonly #unanswered = new Set<(error: Error) => void>();
  readonly #overdue = new Set<unknown>();
  #worker: RunningWorker<'reader'>;
  #watchdog?: ReturnType<typeof setTimeout>;

  constructor(startWorker: StartWorker, events: ReaderEvents) {
    this.#startWorker = startWorker;
    this.#events = events;
    this.#worker = this.#start();
  }

  close(): void {
    clearTimeout(this.#watchdog);
    this.#worker.terminate();
  }

  #start(): RunningWorker<'reader'> {
    const worker = this.#startWorker('reader');
    worker.failure.catch((error: unknown) => this.#events.failed(error));
    void worker.api.subscribe(
      proxy((listing) => this.#events.listed(listing)),
      proxy((milliseconds) => {
        clearTimeout(this.#watchdog);
        if (milliseconds !== null) this.#watchdog = setTimeout(() => this.#restart(), milliseconds + GRACE_MS);
      }),
    );
    return worker;
  }

  #restart(): void {
    this.close();
    this.#worker = this.#start();
    this.#events.restarted();
    for (const reject of this.#unanswered) reject(new Interrupted());
  }

  #call(name: keyof ReaderApi, args: unknown[]): Promise<unknown> {
    const answer = new Promise((resolve, reject) => {
      this.#unanswered.add(reject);
      const method = this.#worker.api[name] as (...args: unknown[]) => Promise<unknown>;
      method(...args)
        .then(resolve, reject)
        .finally(() => this.#unanswered.delete(reject));
    });
    // A job that reports through a callback shows its results as they come.
    if (!args.some((argument) => typeof argument === 'function')) this.#reportWhileOverdue(answer);
    return answer;
  }

  #reportWhileOverdue(answer: Promise<unknown>): void {
    const timer = setTimeout(() => {
      this.#overdue.add(answer);
      this.#events.waiting(true);
    }, NOTICEABLE_MS);
    const end = (): void => {
      clearTimeout(timer);
      if (this.#overdue.delete(answer)) this.#events.waiting(this.#overdue.size > 0);
    };
    answer.then(end, end);
  }
}
