import { type FieldValue, type Fields, isoTime } from '../../model/recording.ts';
import type { Chunk } from './chunk.ts';
import { Cursor, type Key, Malformed } from './cursor.ts';
import { type FieldReader, skipField } from './fields.ts';
import { enforceLimit } from './limits.ts';
import type { JfrField, JfrType } from './metadata.ts';
import type { ChunkOutline } from './outline.ts';
import { decodedOnce, ChunkPool } from './pool.ts';

const NANOSECONDS: Readonly<Partial<Record<string, number>>> = {
  NANOSECONDS: 1,
  MICROSECONDS: 1e3,
  MILLISECONDS: 1e6,
  SECONDS: 1e9,
};

const NO_CONSTANTS = new ChunkPool(new Cursor(new Uint8Array(0)));

const BITS = { byte: 8, short: 16, int: 32, long: 64 } as const;

/** The types that a value stands for by name, with the fields that make up the name. */
const NAMED_BY: ReadonlyMap<string, readonly string[]> = new Map([
  ['java.lang.Class', ['name']],
  ['java.lang.Thread', ['javaName', 'osName']],
  ['jdk.types.Method', ['type', 'name']],
  ['jdk.types.ClassLoader', ['name', 'type']],
  ['jdk.types.Package', ['name']],
  ['jdk.types.Module', ['name']],
]);

/** Decodes any value of a chunk by its metadata, and follows keys into the pools. */
export class ValueDecoder {
  readonly #chunk: Chunk;
  readonly #outline: ChunkOutline;
  readonly #origin: number;
  readonly #ticksPerNanosecond: number;
  /** The chunk's start, in nanoseconds since the origin. */
  readonly chunkStart: number;
  /** The constants that are text, by their offset. */
  readonly #texts = new Map<number, string>();
  /** The offsets of the constants that are being decoded. */
  readonly #open = new Set<number>();
  readonly #textsByType = new Map<JfrType, (key: Key) => string | null>();
  #values = 0;

  constructor(chunk: Chunk, outline: ChunkOutline, origin: number) {
    this.#chunk = chunk;
    this.#outline = outline;
    this.#origin = origin;
    this.#ticksPerNanosecond = chunk.ticksPerSecond / 1e9;
    this.chunkStart = Number(chunk.startTime - BigInt(origin) * 1_000_000n);
  }

  /** A span of ticks in nanoseconds. */
  span(ticks: number): number {
    return Math.trunc(ticks / this.#ticksPerNanosecond);
  }

  /** A point in ticks, in nanoseconds since the origin. */
  time(ticks: number): number {
    return this.chunkStart + this.span(ticks - this.#chunk.startTicks);
  }

  poolOf(type: JfrType): ChunkPool {
    return this.#outline.pools.get(type) ?? NO_CONSTANTS;
  }

  /** The value of a field that begins at the cursor. */
  field(cursor: Cursor, field: JfrField): FieldValue {
    if (this.#open.size === 0) this.#values = 0;
    return this.#field(cursor, field);
  }

  /** Some fields of the value that begins at the cursor, in the order of `names`. One that the type lacks is null. */
  pick(cursor: Cursor, type: JfrType, names: readonly string[]): FieldValue[] {
    const values: FieldValue[] = names.map(() => null);
    for (const field of type.fields) {
      const index = names.indexOf(field.name);
      if (index < 0) skipField(cursor, field);
      else values[index] = this.field(cursor, field);
    }
    return values;
  }

  /** Gives the text of a field in the value that `fields` has read last. It is quick, since every frame needs it. */
  textReader(fields: FieldReader, name: string): () => string | null {
    const index = fields.indexOf(name);
    if (index < 0) return () => null;
    const field = fields.type.fields[index];
    const textOf = (value: FieldValue): string | null => (typeof value === 'string' ? value : null);
    if (!field.pooled || field.array) return () => textOf(this.field(fields.cursorAt(index), field));
    const textAt = this.#textsOf(field.type);
    return () => textAt(fields.key(index));
  }

  #textsOf(type: JfrType): (key: Key) => string | null {
    const known = this.#textsByType.get(type);
    if (known) return known;
    const [first] = type.fields;
    let decode = (cursor: Cursor): string | null => {
      this.#values = 0;
      const value = this.#value(cursor, type, false);
      return typeof value === 'string' ? value : null;
    };
    if (type.fields.length === 1 && first.type.encoding === 'string' && !first.pooled && !first.array) {
      // A symbol only wraps a string, which then stands right at the constant's start.
      const pooled = (key: Key): string | null => this.#constant(first.type, key) as string | null;
      decode = (cursor) => cursor.string(pooled);
    }
    const texts = decodedOnce(this.poolOf(type), null, decode);
    this.#textsByType.set(type, texts);
    return texts;
  }

  #field(cursor: Cursor, field: JfrField): FieldValue {
    if (!field.array) return this.#item(cursor, field);
    return Array.from({ length: cursor.count() }, () => this.#item(cursor, field));
  }

  #item(cursor: Cursor, field: JfrField): FieldValue {
    enforceLimit('values', ++this.#values);
    if (field.pooled) return this.#constant(field.type, cursor.key());
    const value = this.#value(cursor, field.type, field.unsigned && !field.timespan);
    if (!field.timespan && !field.timestamp) return value;
    // HotSpot writes the least or the greatest long for a time that it does not know.
    if (typeof value !== 'number') return null;
    if (field.timespan === 'TICKS') return this.span(value);
    if (field.timespan) return value * (NANOSECONDS[field.timespan] ?? 1);
    return field.timestamp === 'TICKS' ? isoTime(this.#origin, this.time(value)) : isoTime(value, 0);
  }

  #constant(type: JfrType, key: Key): FieldValue {
    const pool = this.poolOf(type);
    const index = pool.indexOf(key);
    if (index < 0) return null;
    const offset = pool.offsetOf(index);
    const text = this.#texts.get(offset);
    if (text !== undefined) return text;
    if (this.#open.has(offset)) throw new Malformed(`the constant ${key} in the pool of ${type.name} refers to itself`);
    enforceLimit('references', this.#open.add(offset).size);
    const value = this.#value(pool.cursorAt(index), type, false);
    this.#open.delete(offset);
    if (typeof value === 'string') this.#texts.set(offset, value);
    return value;
  }

  #value(cursor: Cursor, type: JfrType, unsigned: boolean): FieldValue {
    switch (type.encoding) {
      case 'fields':
        return this.#composite(cursor, type);
      case 'string':
        return cursor.string((key) => this.#constant(type, key) as string | null);
      case 'boolean':
        return cursor.byte() !== 0;
      case 'char':
        return String.fromCharCode(cursor.int());
      case 'float':
        return Number(cursor.float().toPrecision(7));
      case 'double':
        return cursor.double();
      default:
        return integer(type.encoding === 'byte' ? cursor.byte() : cursor.key(), BITS[type.encoding], unsigned);
    }
  }

  #composite(cursor: Cursor, type: JfrType): FieldValue {
    const naming = NAMED_BY.get(type.name);
    if (naming) {
      const parts = this.pick(cursor, type, naming).filter((part) => typeof part === 'string' && part !== '');
      const name = type.name === 'jdk.types.Method' ? parts.join('.') : ((parts[0] ?? null) as string | null);
      return type.name === 'java.lang.Class' || type.name === 'jdk.types.Package' ? dotted(name) : name;
    }
    // A type with one field, such as a symbol or a thread's state, only wraps it.
    if (type.fields.length === 1) return this.#field(cursor, type.fields[0]);
    return Object.fromEntries(type.fields.map((field) => [field.name, this.#field(cursor, field)])) as Fields;
  }
}

function dotted(name: string | null): string | null {
  return name?.replaceAll('/', '.') ?? null;
}

/** A varint cut to the width of its field. */
function integer(raw: Key, bits: number, unsigned: boolean): number | string {
  if (typeof raw === 'number' && raw < 2 ** (bits - 1)) return raw;
  const value = unsigned ? BigInt.asUintN(bits, BigInt(raw)) : BigInt.asIntN(bits, BigInt(raw));
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
