import type { Cursor, Key } from './cursor.ts';
import type { JfrField, JfrType } from './metadata.ts';

/** Passes over a value that is written in place. */
export function skipValue(cursor: Cursor, type: JfrType): void {
  switch (type.encoding) {
    case 'fields':
      for (const field of type.fields) {
        if (field.isVarint) cursor.skipVarints(1);
        else skipField(cursor, field);
      }
      return;
    case 'string':
      return cursor.skipString();
    case 'boolean':
    case 'byte':
      return void cursor.skip(1);
    case 'float':
      return void cursor.skip(4);
    case 'double':
      return void cursor.skip(8);
    default:
      return cursor.skipVarints(1);
  }
}

export function skipField(cursor: Cursor, { array, pooled, type }: JfrField): void {
  const count = array ? cursor.count() : 1;
  if (pooled) cursor.skipVarints(count);
  // Most bytes of constants are the frames of stacks, which consist of varints.
  else if (array && type.fields.length > 0 && type.fields.every(isVarint))
    cursor.skipVarints(count * type.fields.length);
  else for (let i = 0; i < count; i++) skipValue(cursor, type);
}

const isVarint = (field: JfrField): boolean => field.isVarint;

/** Reads one value of a type after another, and holds the fields of the last. It allocates nothing. */
export class FieldReader {
  readonly type: JfrType;
  readonly #varints: Float64Array;
  readonly #offsets: Int32Array;
  /** How many fields come before the first that is no varint. */
  readonly #leadingVarints: number;
  #cursor!: Cursor;

  constructor(type: JfrType) {
    this.type = type;
    this.#leadingVarints = [...type.fields.map(isVarint), false].indexOf(false);
    this.#varints = new Float64Array(type.fields.length);
    this.#offsets = new Int32Array(type.fields.length);
  }

  /** The index of the first field with one of these names, or -1. */
  indexOf(...names: string[]): number {
    return this.type.fields.findIndex((field) => names.includes(field.name));
  }

  read(cursor: Cursor): void {
    const { fields } = this.type;
    this.#cursor = cursor;
    cursor.varints(this.#leadingVarints, this.#varints, this.#offsets);
    for (let i = this.#leadingVarints; i < fields.length; i++) {
      this.#offsets[i] = cursor.at;
      if (fields[i].isVarint) this.#varints[i] = cursor.varint();
      else skipField(cursor, fields[i]);
    }
  }

  /** An unsigned integer, which is rounded if it exceeds 2^53. A field that is absent or no integer is 0. */
  number(index: number): number {
    return index < 0 ? 0 : this.#varints[index];
  }

  key(index: number): Key {
    const value = this.number(index);
    if (value < 2 ** 30) return value | 0;
    return value <= Number.MAX_SAFE_INTEGER ? value : this.cursorAt(index).key();
  }

  int(index: number): number {
    const value = this.number(index);
    return value <= Number.MAX_SAFE_INTEGER ? value | 0 : this.cursorAt(index).int();
  }

  cursorAt(index: number): Cursor {
    return this.#cursor.copyAt(this.#offsets[index]);
  }
}
