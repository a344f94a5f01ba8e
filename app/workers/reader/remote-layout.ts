import { releaseProxy, wrap } from 'comlink';
import type { LayOut } from '../../../src/render/picture.ts';

const ABANDONED = Symbol('abandoned');

/** Lays pictures out in the tabs' layout workers, which the page may end at any time. */
export class RemoteLayouts {
  readonly #abandoners = new Map<number, () => void>();

  /** Runs `work` with the worker that answers on `port`. Null if that worker was abandoned. */
  async with<Result>(
    tab: number,
    port: MessagePort,
    work: (layOut: LayOut) => Promise<Result>,
  ): Promise<Result | null> {
    const engine = wrap<{ layOut: LayOut }>(port);
    const abandoned = new Promise<null>((resolve) => this.#abandoners.set(tab, () => resolve(null)));
    const layOut: LayOut = async (graph, options) =>
      (await Promise.race([abandoned, engine.layOut(graph, options)])) ?? Promise.reject(ABANDONED);
    try {
      return await work(layOut);
    } catch (error) {
      if (error === ABANDONED) return null;
      throw error;
    } finally {
      engine[releaseProxy]();
    }
  }

  abandon(tab: number): void {
    this.#abandoners.get(tab)?.();
  }
}
