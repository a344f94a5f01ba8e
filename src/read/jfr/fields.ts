import type { Cursor } from './cursor.ts';
import type { JfrField, JfrType } from './metadata.ts';

/** Passes over a value that is written in place. */
export function skipValue(cursor: Cursor, type: JfrType): void {
  switch (type.encoding) {
    case 'fields':
      for (const field of type.fields) skipField(cursor, field);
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
      return cursor.skipVarint();
  }
}

export function skipField(cursor: Cursor, field: JfrField): void {
  for (let left = field.array ? cursor.count() : 1; left > 0; left--) {
    if (field.pooled) cursor.skipVarint();
    else skipValue(cursor, field.type);
  }
}

/** Passes over a value with fields, and notes in `offsets` where each of them begins. */
export function locateFields(cursor: Cursor, { fields }: JfrType, offsets: number[]): void {
  for (let i = 0; i < fields.length; i++) {
    offsets[i] = cursor.at;
    skipField(cursor, fields[i]);
  }
}

/** The index of the first field with one of these names, or -1. */
export function fieldIndex(type: JfrType, ...names: string[]): number {
  return type.fields.findIndex((field) => names.includes(field.name));
}
