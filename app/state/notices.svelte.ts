import { messageOf } from '../../src/model/errors.ts';
import { Interrupted } from './reader-connection.ts';

export interface Notice {
  readonly kind: 'error' | 'warning' | 'done';
  readonly message: string;
  /** What it is about. Whoever knows when that has changed withdraws the notice. */
  readonly topic?: unknown;
}

/** The topic of an action's failure. */
export const ACTION_TOPIC = 'action';
/** The topic of the notice that the scripts were turned off. */
export const SCRIPTS_TOPIC = 'scripts';

const BRIEF_MS = 3500;
const MOST_SHOWN = 4;

/** Messages over the graph. Errors and warnings stay until they are dismissed or stop being true. */
export class Notices {
  all = $state.raw<readonly Notice[]>([]);

  show(kind: Notice['kind'], message: string, topic?: unknown): void {
    const notice = { kind, message, topic };
    this.#change((all) => [...all.filter((one) => one.message !== message), notice].slice(-MOST_SHOWN));
    if (kind === 'done') setTimeout(() => this.dismiss(notice), BRIEF_MS);
  }

  fail(error: unknown, topic?: unknown): void {
    if (!(error instanceof Interrupted)) this.show('error', messageOf(error), topic);
  }

  withdraw(topic: unknown): void {
    this.#change((all) => (all.some((one) => one.topic === topic) ? all.filter((one) => one.topic !== topic) : all));
  }

  dismiss(notice: Notice): void {
    this.#change((all) => all.filter((one) => one !== notice));
  }

  dismissAll(): void {
    this.#change(() => []);
  }

  /** Svelte forbids changing state while other state is being derived, which is when some messages arise. */
  #change(change: (all: readonly Notice[]) => readonly Notice[]): void {
    queueMicrotask(() => (this.all = change(this.all)));
  }
}
