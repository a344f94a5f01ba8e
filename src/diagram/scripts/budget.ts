import { IdealscopeError } from '../../model/errors.ts';

export interface ScriptLimits {
  /** Takes each line that a script gives to `print`. */
  readonly print?: (line: string) => void;
  readonly milliseconds?: number;
  /**
   * Runs a function, and throws if it has not returned in time. The interpreter cannot interrupt its own library
   * functions, so only the platform can stop a script that is stuck in one.
   */
  readonly watchdog?: <Result>(milliseconds: number, work: () => Result) => Result;
}

export const DEFAULT_MILLISECONDS = 3000;

/** For the interpreter, and again for what a script makes us hold. */
export const MEGABYTES = 64;

export const OUT_OF_MEMORY = `the script needed more than ${MEGABYTES} MB of memory`;

/** Reading the clock costs as much as many small steps. */
const STEPS_BETWEEN_CHECKS = 1000;

/** The time and memory that one run of a script has left, for its own work and for what it asks of us. */
export class Budget {
  /** Which limit was passed. It stays set, even if the script catches the error. */
  overrun: string | undefined;
  readonly #milliseconds: number;
  readonly #deadline: number;
  #steps = 0;
  #bytes = 0;

  constructor(milliseconds: number) {
    this.#milliseconds = milliseconds;
    this.#deadline = performance.now() + milliseconds;
  }

  isSpent(): boolean {
    if (performance.now() > this.#deadline)
      this.overrun ??= `the script ran for more than ${this.#milliseconds / 1000} s`;
    return this.overrun !== undefined;
  }

  check(): void {
    if (this.isSpent()) throw new IdealscopeError(this.overrun);
  }

  /** Accounts for a small piece of work. */
  step(): void {
    if (++this.#steps % STEPS_BETWEEN_CHECKS === 0) this.check();
  }

  hold(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > MEGABYTES * 2 ** 20) this.overrun ??= OUT_OF_MEMORY;
    this.check();
  }
}
