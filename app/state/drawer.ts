import { transfer } from 'comlink';
import type { Scene } from '../../src/render/scene/scene.ts';
import { unpackScene } from '../protocol/packed-scene.ts';
import type { DrawResult, DrawRequest } from '../protocol/reader.ts';
import { spawn } from '../workers/spawn.ts';
import { reader } from './reader.ts';
import type { NodeRef } from '../../src/workspace/tab-state.ts';

/** A picture that is no longer wanted may take this long before its layout is stopped. */
const PATIENCE_MS = 300;

export interface Order {
  readonly spec: DrawRequest;
  readonly tracked: readonly NodeRef[];
}

export interface Outcomes {
  drawn(drawn: DrawResult, scenes: readonly Scene[], order: Order): void;
  failed(error: unknown, order: Order): void;
}

/** Has one tab's pictures drawn, one at a time. Of the orders that come meanwhile, only the last is carried out. */
export class Drawer {
  readonly #tab: number;
  readonly #outcomes: Outcomes;
  #engine?: ReturnType<typeof spawn<'layout'>>;
  #next?: Order;
  #startedAt?: number;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(tab: number, outcomes: Outcomes) {
    this.#tab = tab;
    this.#outcomes = outcomes;
  }

  order(order: Order): void {
    this.#next = order;
    if (this.#startedAt === undefined) void this.#work();
    else this.#timer ??= setTimeout(() => this.#abandon(), this.#startedAt + PATIENCE_MS - performance.now());
  }

  /** Ends the layout worker. A later order starts another. */
  rest(): void {
    this.#next = undefined;
    this.#abandon();
  }

  #abandon(): void {
    this.#engine?.terminate();
    this.#engine = undefined;
    if (this.#startedAt !== undefined) void reader.abandon(this.#tab);
  }

  async #work(): Promise<void> {
    for (let order; (order = this.#next);) {
      [this.#next, this.#startedAt] = [undefined, performance.now()];
      try {
        const drawn = await this.#draw(order);
        if (drawn) this.#outcomes.drawn(drawn, await Promise.all(drawn.scenes.map(unpackScene)), order);
      } catch (error) {
        this.#outcomes.failed(error, order);
      }
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    this.#startedAt = undefined;
  }

  /** The reader talks to the layout worker directly, so that no graph is copied on the page's thread. */
  async #draw({ spec, tracked }: Order): Promise<DrawResult | null> {
    const { port1, port2 } = new MessageChannel();
    const { api, failure } = (this.#engine ??= spawn('layout'));
    void api.serve(transfer(port1, [port1]));
    try {
      return await Promise.race([failure, reader.draw(this.#tab, spec, tracked, transfer(port2, [port2]))]);
    } catch (error) {
      this.#abandon();
      throw error;
    }
  }
}
