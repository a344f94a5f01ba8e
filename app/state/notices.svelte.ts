import { messageOf } from '../../src/model/errors.ts';
import { Interrupted } from './reader-connection.ts';

export interface Notice {
  readonly kind: 'error' | 'warning' | 'done';
  readonly message: string;
}

const BRIEF_MS = 3500;

/** Messages over the graph. Errors and warnings stay until they are dismissed. */
export class Notices {
  all = $state.raw<readonly Notice[]>([]);

  show(kind: Notice['kind'], message: string): void {
    const notice = { kind, message };
    // Svelte forbids changing state while other state is being derived, which is when some messages arise.
    queueMicrotask(() => (this.all = [...this.all.filter((one) => one.message !== message), notice].slice(-4)));
    if (kind === 'done') setTimeout(() => this.dismiss(notice), BRIEF_MS);
  }

  fail(error: unknown): void {
    if (!(error instanceof Interrupted)) this.show('error', messageOf(error));
  }

  dismiss(notice: Notice): void {
    this.all = this.all.filter((one) => one !== notice);
  }
}
