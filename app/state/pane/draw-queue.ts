import { transfer } from 'comlink';
import type { Scene } from '../../../src/render/scene/scene.ts';
import type { NodeRef } from '../../../src/workspace/tab-state.ts';
import { unpackScene } from '../../protocol/packed-scene.ts';
import type { DrawResult, DrawRequest } from '../../protocol/reader.ts';
import type { RunningWorker, StartWorker } from '../../protocol/workers.ts';
import type { Reader } from '../reader-connection.ts';

/** A picture that is no longer wanted may take this long before its layout is stopped. */
const PATIENCE_MS = 300;

export interface DrawJob {
  readonly request: DrawRequest;
  readonly tracked: readonly NodeRef[];
}

export interface DrawListener {
  drawn(drawn: DrawResult, scenes: readonly Scene[], job: DrawJob): void;
  failed(error: unknown, job: DrawJob): void;
}

/** Draws one tab's pictures, one at a time. Of the jobs that come meanwhile, only the last is done. */
export class DrawQueue {
  readonly #tab: number;
  readonly #listener: DrawListener;
  readonly #reader: Reader;
  readonly #startWorker: StartWorker;
  #layoutWorker?: RunningWorker<'layout'>;
  #next?: DrawJob;
  #startedAt?: number;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(tab: number, reader: Reader, startWorker: StartWorker, listener: DrawListener) {
    this.#reader = reader;
    this.#startWorker = startWorker;
    this.#tab = tab;
    this.#listener = listener;
  }

  add(job: DrawJob): void {
    this.#next = job;
    if (this.#startedAt === undefined) void this.#work();
    else this.#timer ??= setTimeout(() => this.#abandon(), this.#startedAt + PATIENCE_MS - performance.now());
  }

  /** Ends the layout worker. A later job starts another. */
  stop(): void {
    this.#next = undefined;
    this.#abandon();
  }

  #abandon(): void {
    this.#layoutWorker?.terminate();
    this.#layoutWorker = undefined;
    if (this.#startedAt !== undefined) void this.#reader.abandon(this.#tab);
  }

  async #work(): Promise<void> {
    for (let job; (job = this.#next);) {
      this.#next = undefined;
      this.#startedAt = performance.now();
      try {
        const drawn = await this.#draw(job);
        if (drawn) this.#listener.drawn(drawn, await Promise.all(drawn.scenes.map(unpackScene)), job);
      } catch (error) {
        this.#listener.failed(error, job);
      }
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    this.#startedAt = undefined;
  }

  /** The reader talks to the layout worker directly, so that no graph is copied on the page's thread. */
  async #draw({ request, tracked }: DrawJob): Promise<DrawResult | null> {
    const { port1, port2 } = new MessageChannel();
    const { api, failure } = (this.#layoutWorker ??= this.#startWorker('layout'));
    void api.serve(transfer(port1, [port1]));
    try {
      return await Promise.race([failure, this.#reader.draw(this.#tab, request, tracked, transfer(port2, [port2]))]);
    } catch (error) {
      this.#abandon();
      throw error;
    }
  }
}
