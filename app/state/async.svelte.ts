import { proxy } from 'comlink';
import { untrack } from 'svelte';
import { messageOf } from '../../src/model/errors.ts';
import type { Take } from '../protocol/reader.ts';
import type { Notices } from './notices.svelte.ts';

/** Reactive state for what the reader answers. All of it uses effects, so it is made in a component or in `createApp`. */

/** Calls `ask` whenever a question comes to differ in value. What `ask` returns is called before the next. */
export function whenChanged<Question>(question: () => Question, ask: (question: Question) => unknown): void {
  const key = $derived(JSON.stringify(question()));
  $effect(() => {
    void key;
    const stop = untrack(() => ask(question()));
    return typeof stop === 'function' ? (stop as () => void) : undefined;
  });
}

/** Settles once some state is as wanted. */
export function until(holds: () => boolean): Promise<void> {
  let stop: () => void;
  return new Promise<void>((resolve) => {
    stop = $effect.root(() => {
      $effect(() => void (holds() && resolve()));
    });
  }).then(() => stop());
}

/**
 * The answer to the latest question. One is asked at a time, so questions that change quickly queue no work.
 * A failure is shown as a notice until the question changes.
 */
export class AsyncValue<Value, Question = unknown> {
  /** The last answer stays while the next is awaited. */
  value = $state.raw<Value>();
  pending = $state(false);
  readonly #notices: Notices;
  #next?: () => Promise<Value | undefined>;

  constructor(notices: Notices, question: () => Question | undefined, ask: (question: Question) => Promise<Value>) {
    this.#notices = notices;
    whenChanged(question, (asked) => {
      this.#next = async () => (asked === undefined ? undefined : ask(asked));
      if (!this.pending) void this.#work();
      return () => notices.withdraw(this);
    });
  }

  async #work(): Promise<void> {
    this.pending = true;
    for (let next; (next = this.#next);) {
      this.#next = undefined;
      const value = await next().catch((error: unknown) => void (this.#next ?? this.#notices.fail(error, this)));
      if (!this.#next) this.value = value;
    }
    this.pending = false;
  }
}

/** The results of a long job, as they come. A new question stops the job for the old one. */
export class AsyncList<Item, Question = unknown> {
  items = $state.raw<readonly Item[]>([]);
  error = $state<string>();
  status = $state<'done' | 'running' | 'cancelled'>('done');
  #job = {};

  /** `subject` tells which questions are about the same thing. Among those, old items stay until new ones come. */
  constructor(
    question: () => Question | undefined,
    run: (question: Question, take: Take<Item>) => Promise<void>,
    subject: (question: Question) => string = JSON.stringify,
  ) {
    let about: string | undefined;
    whenChanged(question, (asked) => {
      const before = about;
      about = asked === undefined ? undefined : subject(asked);
      if (about !== before) this.items = [];
      this.error = undefined;
      this.status = 'done';
      if (asked !== undefined) void this.#run((take) => run(asked, take));
      return () => (this.#job = {});
    });
  }

  cancel(): void {
    this.#job = {};
    this.status = 'cancelled';
  }

  async #run(start: (take: Take<Item>) => Promise<void>): Promise<void> {
    const job = (this.#job = {});
    let items: Item[] = [];
    this.status = 'running';
    const take = (batch: Item[]): boolean => {
      if (this.#job === job && batch.length > 0) this.items = items = items.concat(batch);
      return this.#job === job;
    };
    const error = await start(proxy(take)).then(() => undefined, messageOf);
    if (this.#job !== job) return;
    this.items = items;
    this.error = error;
    this.status = 'done';
  }
}
