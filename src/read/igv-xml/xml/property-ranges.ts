import type { PropertyValues } from '../../../model/node-properties.ts';
import { doubled } from '../../../model/typed-columns.ts';
import { findByte, viewOf } from '../../bytes.ts';
import { LESS } from './bytes.ts';
import { findWord } from './find-word.ts';
import { valueAt } from './values.ts';

/** A little less than is usual, edges and all. */
const BYTES_PER_PROPERTY = 40;
/** In place of a start, for a value that was given as a string. */
const NO_BYTES = 0;

/** The properties of a phase's nodes, as places in its bytes. Most are never looked at, so each is decoded on demand. */
export class PropertyRanges implements PropertyValues {
  /** The distinct names. */
  readonly names: string[] = [];
  /** For each property, the index of its name. It has room for more than `length`. */
  nameIndexes: Int32Array;
  length = 0;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #indexByName = new Map<string, number>();
  /** Where each value starts. It ends at the next `<`. */
  #starts: Int32Array;
  readonly #strings: string[] = [];
  #search?: { readonly word: string; readonly mayHave: Uint8Array };

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = viewOf(bytes);
    this.nameIndexes = new Int32Array(Math.ceil(1 + bytes.length / BYTES_PER_PROPERTY));
    this.#starts = new Int32Array(this.nameIndexes.length);
  }

  indexOfName(name: string): number {
    if (!this.#indexByName.has(name)) this.#indexByName.set(name, this.names.push(name) - 1);
    return this.#indexByName.get(name) as number;
  }

  addRange(nameIndex: number, start: number): void {
    if (this.length === this.#starts.length) {
      this.nameIndexes = doubled(this.nameIndexes);
      this.#starts = doubled(this.#starts);
    }
    this.nameIndexes[this.length] = nameIndex;
    this.#starts[this.length++] = start;
  }

  add(name: string, value: string): void {
    this.#strings[this.length] = value;
    this.addRange(this.indexOfName(name), NO_BYTES);
  }

  at(index: number): string {
    const start = this.#starts[index];
    if (start === NO_BYTES) return this.#strings[index];
    return valueAt(this.#view, start, findByte(this.#bytes, this.#view, start, LESS));
  }

  mayHave(first: number, end: number, word: string): boolean {
    if (word === '') return true;
    if (this.#search?.word !== word) this.#search = { word, mayHave: this.#valuesThatMayHave(word) };
    const { mayHave } = this.#search;
    for (let index = first; index < end; index++) if (mayHave[index] === 1) return true;
    return false;
  }

  #valuesThatMayHave(word: string): Uint8Array {
    const mayHave = new Uint8Array(this.length);
    const starts = this.#starts;
    let found = -1;
    let previous = -1;
    for (let index = 0; index < this.length; index++) {
      if (starts[index] === NO_BYTES) {
        mayHave[index] = 1;
        continue;
      }
      if (found < starts[index]) {
        if (previous >= 0) mayHave[previous] = 1;
        found = findWord(this.#bytes, this.#view, starts[index], word);
      }
      previous = index;
    }
    if (previous >= 0 && found < this.#bytes.length) mayHave[previous] = 1;
    return mayHave;
  }
}
