import { viewOf } from '../bytes.ts';
import { Cursor, Malformed } from './cursor.ts';
import { enforceLimit } from './limits.ts';

/** How the values of a type are written. */
export type ValueEncoding =
  'boolean' | 'byte' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double' | 'string' | 'fields';

export interface JfrType {
  readonly id: number;
  readonly name: string;
  readonly encoding: ValueEncoding;
  /** In the order in which they are written. */
  readonly fields: JfrField[];
}

export interface JfrField {
  readonly name: string;
  readonly type: JfrType;
  /** Whether a value is a key into the pool of its type. */
  readonly pooled: boolean;
  readonly array: boolean;
  /** Whether it is a single integer or key. */
  readonly isVarint: boolean;
  readonly unsigned: boolean;
  /** The unit of a span of time, such as `TICKS`. */
  readonly timespan: string | undefined;
  /** The unit of a point in time. */
  readonly timestamp: string | undefined;
}

/** The types that a chunk declares. */
export interface Metadata {
  readonly byId: ReadonlyMap<number, JfrType>;
  readonly byName: ReadonlyMap<string, JfrType>;
}

interface Element {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly Element[];
}

const VARINTS: readonly ValueEncoding[] = ['char', 'short', 'int', 'long'];
const PRIMITIVES: readonly ValueEncoding[] = [...VARINTS, 'boolean', 'byte', 'float', 'double'];

/** Parses metadata records. The chunks of one run mostly repeat theirs, which is then parsed once. */
export class MetadataParser {
  #last?: { readonly bytes: Uint8Array; readonly metadata: Metadata };

  /** Takes what follows the record's size and type id. */
  parse(record: Uint8Array): Metadata {
    const cursor = new Cursor(record);
    // The start time, the duration and the id.
    cursor.skipVarints(3);
    const bytes = record.subarray(cursor.at);
    if (!this.#last || !areEqual(this.#last.bytes, bytes)) this.#last = { bytes, metadata: readMetadata(cursor) };
    return this.#last.metadata;
  }
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const first = viewOf(a);
  const second = viewOf(b);
  let at = 0;
  for (const last = a.length - 4; at <= last; at += 4)
    if (first.getInt32(at, true) !== second.getInt32(at, true)) return false;
  for (; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

function readMetadata(cursor: Cursor): Metadata {
  const strings = Array.from({ length: cursor.count() }, () => cursor.string(() => null) ?? '');
  const root = readElement(cursor, strings, 0);
  const classes = childrenOf(root, 'metadata').flatMap((metadata) => childrenOf(metadata, 'class'));
  if (classes.length === 0) throw new Malformed('its metadata declares no types');
  const types = classes.map(declareType);
  const byId = new Map(types.map((type) => [type.id, type]));
  classes.forEach((element, i) => {
    for (const field of childrenOf(element, 'field')) types[i].fields.push(declareField(field, byId));
  });
  const depths = new Map<JfrType, number>();
  for (const type of types) measureNesting(type, depths, []);
  return { byId, byName: new Map(types.map((type) => [type.name, type])) };
}

function readElement(cursor: Cursor, strings: readonly string[], depth: number): Element {
  enforceLimit('typeNesting', depth);
  const text = (): string => {
    const index = cursor.varint();
    if (index >= strings.length) throw new Malformed('its metadata names a string that it does not have');
    return strings[index];
  };
  const name = text();
  const attributes = new Map<string, string>();
  for (let left = cursor.count(); left > 0; left--) attributes.set(text(), text());
  const children: Element[] = [];
  for (let left = cursor.count(); left > 0; left--) children.push(readElement(cursor, strings, depth + 1));
  return { name, attributes, children };
}

function childrenOf(element: Element, name: string): Element[] {
  return element.children.filter((child) => child.name === name);
}

function declareType({ attributes }: Element): JfrType {
  const name = attributes.get('name') ?? '';
  const encoding = name === 'java.lang.String' ? 'string' : PRIMITIVES.find((primitive) => primitive === name);
  return { id: Number(attributes.get('id')), name, encoding: encoding ?? 'fields', fields: [] };
}

function declareField(element: Element, types: ReadonlyMap<number, JfrType>): JfrField {
  const typeOf = ({ attributes }: Element): JfrType | undefined => types.get(Number(attributes.get('class')));
  const name = element.attributes.get('name') ?? '';
  const type = typeOf(element);
  if (!type) throw new Malformed(`its metadata gives the field "${name}" a type that it does not declare`);
  const annotations = new Map(
    childrenOf(element, 'annotation').map((child) => [typeOf(child)?.name, child.attributes]),
  );
  const pooled = element.attributes.get('constantPool') === 'true';
  const array = Number(element.attributes.get('dimension')) > 0;
  return {
    name,
    type,
    pooled,
    array,
    isVarint: !array && (pooled || VARINTS.includes(type.encoding)),
    unsigned: annotations.has('jdk.jfr.Unsigned'),
    timespan: annotations.get('jdk.jfr.Timespan')?.get('value'),
    timestamp: annotations.get('jdk.jfr.Timestamp')?.get('value'),
  };
}

/** Makes sure that decoding a value ends: no type holds itself in place, and every field takes at least a byte. */
function measureNesting(type: JfrType, depths: Map<JfrType, number>, around: readonly JfrType[]): number {
  const known = depths.get(type);
  if (known !== undefined) return known;
  if (around.includes(type)) throw new Malformed(`its metadata says that the type ${type.name} contains itself`);
  enforceLimit('typeNesting', around.length);
  let depth = 0;
  for (const field of type.fields) {
    if (field.pooled || field.type.encoding !== 'fields') continue;
    if (field.type.fields.length === 0) throw new Malformed(`its metadata gives the type ${field.type.name} no fields`);
    depth = Math.max(depth, 1 + measureNesting(field.type, depths, [...around, type]));
  }
  enforceLimit('typeNesting', depth);
  depths.set(type, depth);
  return depth;
}
