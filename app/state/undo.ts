const DEPTH = 200;

/** Earlier and undone values. Changes that follow each other as one gesture make one step. */
export class UndoStack<T> {
  #past: T[] = [];
  #future: T[] = [];
  #gesture?: string;
  readonly #same: (a: T, b: T) => boolean;

  /** `same` tells whether going from one value to the other would seem to the user to do nothing. */
  constructor(same: (a: T, b: T) => boolean) {
    this.#same = same;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  record(before: T, after: T, gesture?: string): void {
    if (this.#same(before, after)) return;
    if (gesture === undefined || gesture !== this.#gesture) this.#past = [...this.#past.slice(1 - DEPTH), before];
    this.#gesture = gesture;
    this.#future = [];
    // A gesture that came back to where it started is no step.
    if (this.#same(this.#past[this.#past.length - 1], after)) {
      this.#past.pop();
      this.#gesture = undefined;
    }
  }

  /** Makes a change to every value, as if it had always been so. Steps that then do nothing are dropped. */
  amend(current: T, change: (value: T) => T): T {
    const now = change(current);
    const amended = (values: readonly T[]): T[] =>
      values.map(change).filter((value, i, all) => !this.#same(value, all[i + 1] ?? now));
    this.#past = amended(this.#past);
    this.#future = amended(this.#future);
    return now;
  }

  undo(current: T): T {
    return this.#move(current, this.#past, this.#future);
  }

  redo(current: T): T {
    return this.#move(current, this.#future, this.#past);
  }

  #move(current: T, from: T[], to: T[]): T {
    const value = from.pop();
    if (value === undefined) return current;
    to.push(current);
    this.#gesture = undefined;
    return value;
  }
}
