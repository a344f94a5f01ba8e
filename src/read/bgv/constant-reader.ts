import { enforce } from '../limits.ts';
import { checkedCount, Damage, type ByteReader } from './byte-reader.ts';
import type { Pool } from './pool.ts';
import { positionOf, type PositionLink } from './position.ts';
import { bounded, isKind, listOf, textOf, typeName } from './values.ts';
import type {
  Compound,
  Field,
  JavaClass,
  JavaMethod,
  BgvNodeClass,
  ClassPort,
  Position,
  Signature,
  SourceCodeLocation,
  Value,
} from './values.ts';

const DEFINITION = 0;
const NULL = 5;
const KIND = { string: 1, enum: 2, class: 3, method: 4, nodeClass: 6, field: 7, signature: 8, position: 9, node: 10 };

/** Reads references to the constant pool. Any of them may define its constant on the spot. */
export class ConstantReader {
  readonly #bytes: ByteReader;
  readonly #pool: Pool;
  #depth = 0;

  constructor(bytes: ByteReader, pool: Pool) {
    this.#bytes = bytes;
    this.#pool = pool;
  }

  read(): Value {
    const tag = this.#bytes.u8();
    if (tag === NULL) return null;
    if (tag > KIND.node) throw new Damage(`a reference of the unknown kind ${tag}`);
    const id = this.#bytes.u16();
    return tag === DEFINITION ? this.#define(id) : this.#pool.recall(id);
  }

  text(): string {
    const value = this.read();
    return typeof value === 'string' ? value : textOf(value);
  }

  expect<Kind extends Compound['kind']>(kind: Kind): Extract<Compound, { kind: Kind }> {
    const value = this.read();
    if (!isKind(value, kind)) throw new Damage(`something else where a ${kind} belongs`);
    return value;
  }

  #define(id: number): Value {
    enforce('definitions', ++this.#depth);
    const value = this.#entry(this.#bytes.u8());
    this.#depth--;
    this.#pool.define(id, value);
    return value;
  }

  #entry(kind: number): Value {
    switch (kind) {
      case KIND.string:
        return this.#bytes.string();
      case KIND.enum:
        return this.#enumConstant();
      case KIND.class:
        return this.#class();
      case KIND.method:
        return this.#method();
      case KIND.nodeClass:
        return this.#nodeClass();
      case KIND.field:
        return this.#field();
      case KIND.signature:
        return this.#signature();
      case KIND.position:
        return this.#position();
      case KIND.node:
        return this.#node();
      default:
        throw new Damage(`a constant of the unknown kind ${kind}`);
    }
  }

  #enumConstant(): string {
    const { constants } = this.expect('class');
    const ordinal = this.#bytes.i32();
    if (ordinal < 0 || ordinal >= constants.length) throw new Damage(`an enum constant that its class lacks`);
    return constants[ordinal];
  }

  #class(): JavaClass {
    const text = this.#bytes.string();
    const isEnum = this.#bytes.u8();
    if (isEnum > 1) throw new Damage(`a class of the unknown kind ${isEnum}`);
    const constants: string[] = [];
    for (let left = isEnum ? this.#bytes.count('items') : 0; left > 0; left--) constants.push(this.text());
    return { kind: 'class', text, constants };
  }

  #method(): JavaMethod {
    const holder = this.text();
    const name = this.text();
    const { text: parameters, result } = this.expect('signature');
    const modifiers = this.#bytes.i32();
    const length = this.#bytes.i32();
    const bytecode = new Uint8Array(this.#bytes.bytes(length === -1 ? 0 : checkedCount(length, 'value')));
    const text = bounded(`${holder}.${name}${parameters}`);
    return { kind: 'method', text, holder, name, result, modifiers, bytecode };
  }

  #signature(): Signature {
    const parameters = listOf(this.#bytes.u16(), () => typeName(this.text()));
    return { kind: 'signature', text: `(${parameters})`, result: typeName(this.text()) };
  }

  #field(): Field {
    const holder = this.text();
    const name = this.text();
    // The type and the modifiers are not shown.
    this.read();
    this.#bytes.i32();
    return { kind: 'field', text: bounded(`${holder}.${name}`), holder, name };
  }

  #nodeClass(): BgvNodeClass {
    const text = this.text();
    const template = this.#bytes.string();
    const ports: ClassPort[] = [];
    for (let left = this.#bytes.u16(); left > 0; left--) {
      const isList = this.#bytes.u8() !== 0;
      ports.push({ isList, name: this.text(), type: textOf(this.read() ?? 'Value'), successorIndex: -1 });
    }
    for (let successorIndex = 0, count = this.#bytes.u16(); successorIndex < count; successorIndex++) {
      const isList = this.#bytes.u8() !== 0;
      ports.push({ isList, name: this.text(), type: 'Successor', successorIndex });
    }
    return { kind: 'node class', text, template, ports };
  }

  /** A node that is a property's value reads as its id. */
  #node(): string {
    const id = this.#bytes.i32();
    this.read();
    return String(id);
  }

  /** Each new caller is defined inside its callee. Chains are long, so they are read without recursion. */
  #position(): Position {
    const innermost = this.#frame();
    const callers: { id: number; frame: PositionLink }[] = [];
    for (let id = this.#takeDefinition(KIND.position); id !== undefined; id = this.#takeDefinition(KIND.position))
      enforce('frames', callers.push({ id, frame: this.#frame() }));
    const known = this.read();
    if (known !== null && !isKind(known, 'position')) throw new Damage('something else where a position belongs');
    let caller = known;
    for (const { id, frame } of callers.reverse()) this.#pool.define(id, (caller = positionOf(frame, caller)));
    return positionOf(innermost, caller);
  }

  /** If the next reference defines a constant of this kind, moves to its content and returns its id. */
  #takeDefinition(kind: number): number | undefined {
    const start = this.#bytes.at;
    const id = this.#bytes.u8() === DEFINITION ? this.#bytes.u16() : undefined;
    if (id !== undefined && this.#bytes.u8() === kind) return id;
    this.#bytes.at = start;
    return undefined;
  }

  #frame(): PositionLink {
    const bytes = this.#bytes;
    const method = this.expect('method');
    const bci = bytes.i32();
    const locations: SourceCodeLocation[] = [];
    for (let uri = this.read(); uri !== null; uri = this.read()) {
      const location = {
        uri: textOf(uri),
        language: bytes.string(),
        line: bytes.i32(),
        start: bytes.i32(),
        end: bytes.i32(),
      };
      enforce('items', locations.push(location));
    }
    return { method, bci, locations };
  }
}
