import type * as v from 'valibot';
import { fromStored, toStored } from '../../../src/workspace/stored.ts';

const UNREADABLE = '.unreadable.';

/** Values in the browser's storage. What cannot be read is copied aside and reported, and the work goes on. */
export class LocalStore {
  readonly #storage: () => Storage;
  readonly #report: (message: string) => void;

  /** `storage` is a function because asking for it throws where the user has turned it off. */
  constructor(storage: () => Storage, report: (message: string) => void) {
    this.#storage = storage;
    this.#report = report;
  }

  /** `what` names the value in a message, in the plural. */
  read<T>(key: string, schema: v.GenericSchema<unknown, T>, what: string): T | undefined {
    const text = this.#use((storage) => storage.getItem(key));
    if (typeof text !== 'string') return undefined;
    const result = fromStored(text, schema);
    if ('value' in result) return result.value;
    const copy = `${key}${UNREADABLE}${Date.now()}`;
    this.#use((storage) => {
      storage.setItem(copy, text);
      storage.removeItem(key);
      this.#report(
        `The stored ${what} ${result.fault}, so they are not used. A copy is in the browser's local storage as ${copy}.`,
      );
    });
    return undefined;
  }

  write(key: string, value: object): void {
    this.#use((storage) => storage.setItem(key, toStored(value)));
  }

  /** Of the values under a prefix, keeps those with the latest `usedAt`. */
  prune(prefix: string, most: number): void {
    this.#use((storage) => {
      const usedAt = (key: string): number => Number(/"usedAt":(\d+)/.exec(storage.getItem(key) ?? '')?.[1] ?? 0);
      const keys = Object.keys(storage).filter((key) => key.startsWith(prefix) && !key.includes(UNREADABLE));
      const newestFirst = keys.map((key) => ({ key, at: usedAt(key) })).sort((a, b) => b.at - a.at);
      for (const { key } of newestFirst.slice(most)) storage.removeItem(key);
    });
  }

  #use<T>(work: (storage: Storage) => T): T | undefined {
    try {
      return work(this.#storage());
    } catch {
      this.#report(
        "The browser's storage is full or turned off, so settings, tabs and notes are not remembered. Save keeps them in a file.",
      );
      return undefined;
    }
  }
}
