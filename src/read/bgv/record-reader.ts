import { count } from '../../model/text.ts';
import { enforce, LimitExceeded, LIMITS } from '../limits.ts';
import { ByteReader, Damage } from './byte-reader.ts';
import { ConstantReader } from './constant-reader.ts';
import type { Pool } from './pool.ts';
import { formatTitle } from './templates.ts';
import { listOf, textOf, type NestedGraph, type BgvNodeClass, type ClassPort, type Value } from './values.ts';

export const MAGIC = Uint8Array.from('BIGV', (letter) => letter.charCodeAt(0));
export const OLDEST_VERSION = 6;
export const NEWEST_VERSION = 8;

const RECORD = { openGroup: 0, graph: 1, closeGroup: 2, document: 3 };
const VALUE = { constant: 0, int: 1, long: 2, double: 3, float: 4, true: 5, false: 6, array: 7, graph: 8 };
/** From version 8 on, this count of properties says that the real count follows. */
const MANY_PROPERTIES = 0xffff;

/** The properties that were read last. The reader fills the same list again for the next node. */
export class PropertyList {
  length = 0;
  readonly names: string[] = [];
  readonly values: Value[] = [];

  get(name: string): Value | undefined {
    const at = this.length === 0 ? -1 : this.names.lastIndexOf(name, this.length - 1);
    return at < 0 ? undefined : this.values[at];
  }

  toMap(): Map<string, string> {
    return new Map(this.names.slice(0, this.length).map((name, at) => [name, textOf(this.values[at])]));
  }
}

/** Is told the parts of one graph in the file's order. */
export interface GraphVisitor {
  properties?(properties: PropertyList): void;
  node?(id: number, nodeClass: BgvNodeClass, hasPredecessor: boolean, properties: PropertyList): void;
  /** One place of one of the last node's ports. `other` is negative where the place is empty. */
  edge?(port: ClassPort, item: number, other: number): void;
  block?(id: number, nodes: readonly number[], successors: readonly number[]): void;
  end?(): void;
}

export interface GroupHeader {
  readonly name: string | null;
  readonly method: Value;
  readonly properties: PropertyList;
}

/** Is told the records. Only `graph` and `nestedGraph` are called before their record is known to be whole. */
export interface RecordVisitor {
  stream?(): void;
  document?(properties: PropertyList): void;
  openGroup?(header: GroupHeader): void;
  closeGroup?(): void;
  graph?(title: string, dumpId: number): GraphVisitor | undefined;
  nestedGraph?(ordinal: number): GraphVisitor | undefined;
}

const IGNORE: GraphVisitor = {};

/** Walks the records in a window of a file. No record gives its size, so even skipping one means reading it. */
export class RecordReader {
  readonly bytes: ByteReader;
  readonly #pool: Pool;
  readonly #constants: ConstantReader;
  readonly #visitor: RecordVisitor;
  #depth = 0;
  #nestedGraphs = 0;

  constructor(window: Uint8Array, pool: Pool, visitor: RecordVisitor) {
    this.bytes = new ByteReader(window);
    this.#pool = pool;
    this.#constants = new ConstantReader(this.bytes, pool);
    this.#visitor = visitor;
  }

  /** Reads one record. If that throws, the pool is as it was before, and this reader is of no further use. */
  next(): void {
    try {
      this.#nestedGraphs = 0;
      this.#record(this.bytes.u8());
      this.#pool.commit();
    } catch (error) {
      this.#pool.rollBack();
      throw error;
    }
  }

  #record(tag: number): void {
    switch (tag) {
      case MAGIC[0]:
        return this.#stream();
      case RECORD.openGroup:
        return this.#openGroup();
      case RECORD.graph:
        return this.#graph();
      case RECORD.closeGroup:
        return this.#visitor.closeGroup?.();
      case RECORD.document: {
        const properties = this.#properties(new PropertyList());
        return this.#visitor.document?.(properties);
      }
      default:
        throw new Damage(`a record of the unknown kind ${tag}`);
    }
  }

  #stream(): void {
    if (MAGIC.subarray(1).some((letter) => this.bytes.u8() !== letter))
      throw new Damage(`a record of the unknown kind ${MAGIC[0]}`);
    const major = this.bytes.u8();
    const minor = this.bytes.u8();
    if (major < OLDEST_VERSION || major > NEWEST_VERSION) {
      throw new Damage(
        `BGV version ${major}.${minor}, and only versions ${OLDEST_VERSION} to ${NEWEST_VERSION} are read`,
      );
    }
    this.#pool.reset(major);
    this.#visitor.stream?.();
  }

  #openGroup(): void {
    const longName = this.#constants.read();
    const shortName = this.#constants.read();
    const method = this.#constants.read();
    // The bytecode index of the call, where the group is that of an inlined method.
    this.bytes.i32();
    const properties = this.#properties(new PropertyList());
    const name = shortName ?? longName;
    if (longName !== null && longName !== name) {
      properties.names[properties.length] = 'longName';
      properties.values[properties.length++] = longName;
    }
    this.#visitor.openGroup?.({ name: name === null ? null : textOf(name), method, properties });
  }

  #graph(): void {
    const dumpId = this.bytes.i32();
    const format = this.bytes.string();
    const values: Value[] = [];
    for (let left = this.bytes.count('items'); left > 0; left--) values.push(this.#value(this.bytes.u8()));
    this.#body(this.#visitor.graph?.(formatTitle(format, values), dumpId) ?? IGNORE);
  }

  /** Returns the number of nodes. */
  #body(visitor: GraphVisitor): number {
    const { bytes } = this;
    const properties = this.#properties(new PropertyList());
    visitor.properties?.(properties);
    const nodes = bytes.count('nodes');
    let places = 0;
    for (let left = nodes; left > 0; left--) {
      const id = bytes.i32();
      const nodeClass = this.#constants.expect('node class');
      const hasPredecessor = bytes.u8() !== 0;
      this.#properties(properties);
      visitor.node?.(id, nodeClass, hasPredecessor, properties);
      for (const port of nodeClass.ports) {
        const items = port.isList ? bytes.u16() : 1;
        places += items;
        if (places > LIMITS.inputs.most) throw new LimitExceeded('inputs');
        for (let item = 0; item < items; item++) {
          const other = bytes.i32();
          visitor.edge?.(port, item, other);
        }
      }
    }
    for (let left = bytes.count('nodes'); left > 0; left--) {
      const id = bytes.i32();
      const members = this.#ids();
      const successors = this.#ids();
      visitor.block?.(id, members, successors);
    }
    visitor.end?.();
    return nodes;
  }

  /** The lists of a block, in which negative ids stand for nodes that have been deleted. */
  #ids(): number[] {
    const ids: number[] = [];
    for (let left = this.bytes.count('items'); left > 0; left--) {
      const id = this.bytes.i32();
      if (id >= 0) ids.push(id);
    }
    return ids;
  }

  #properties(list: PropertyList): PropertyList {
    const { bytes } = this;
    const constants = this.#constants;
    const { names, values } = list;
    let length = bytes.u16();
    if (length === MANY_PROPERTIES && this.#pool.version >= 8) length = bytes.count('items');
    for (let at = 0; at < length; at++) {
      names[at] = constants.text();
      const tag = bytes.u8();
      values[at] = tag === VALUE.constant ? constants.read() : this.#value(tag);
    }
    list.length = length;
    return list;
  }

  #value(tag: number): Value {
    switch (tag) {
      case VALUE.constant:
        return this.#constants.read();
      case VALUE.int:
        return this.bytes.i32();
      case VALUE.long:
        return this.bytes.i64();
      case VALUE.double:
        return this.bytes.f64();
      case VALUE.float:
        return shortestFloat(this.bytes.f32());
      case VALUE.true:
        return true;
      case VALUE.false:
        return false;
      case VALUE.array:
        return this.#array();
      case VALUE.graph:
        return this.#nestedGraph();
      default:
        throw new Damage(`a value of the unknown kind ${tag}`);
    }
  }

  #array(): string {
    const tag = this.bytes.u8();
    if (tag > VALUE.float) throw new Damage(`an array of the unknown kind ${tag}`);
    return `[${listOf(this.bytes.count('items'), () => textOf(this.#value(tag)))}]`;
  }

  #nestedGraph(): NestedGraph {
    enforce('definitions', ++this.#depth);
    const ordinal = this.#nestedGraphs++;
    const nodes = this.#body(this.#visitor.nestedGraph?.(ordinal) ?? IGNORE);
    this.#depth--;
    return { kind: 'graph', text: `a nested graph of ${count(nodes, 'node')}`, ordinal };
  }
}

/** 0.1f is 0.10000000149011612 as a double, and Java prints the shortest number that gives the same float. */
function shortestFloat(float: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(float.toPrecision(digits)));
  return candidates.find((candidate) => Math.fround(candidate) === float) ?? float;
}
