// Writes BGV as Graal does, so that tests need neither Graal nor its dumps.

/** An entry of the constant pool. Equal entries are defined once, and recalled after that. */
export type Constant =
  | string
  | { class: string; constants?: string[] }
  | { enum: string; of: string[] }
  | { field: string; holder: string }
  | MethodConstant
  | { signature: string[]; result: string }
  | NodeClass
  | Position
  | { node: number; of: NodeClass };

export interface MethodConstant {
  method: string;
  holder: string;
  parameters?: string[];
  result?: string;
  modifiers?: number;
  bytecode?: number[];
}

/** A port is `name:Type`, with a star after the name of a list. */
export interface NodeClass {
  nodeClass: string;
  template?: string;
  inputs?: string[];
  successors?: string[];
}

export interface Position {
  at: MethodConstant;
  bci: number;
  locations?: [uri: string, language: string, line: number, start?: number, end?: number][];
  caller?: Position;
}

export type Value = Constant | null | boolean | number | bigint | Value[] | { float: number } | { graph: Graph };
export type Properties = Record<string, Value>;

export interface GraphNode {
  id: number;
  of: NodeClass;
  properties?: Properties;
  /** The ids on each port, by its name. -1 is an empty place. */
  ports?: Record<string, number[]>;
}

export interface Graph {
  properties?: Properties;
  nodes: GraphNode[];
  blocks?: { nodes: number[]; successors: number[] }[];
}

export const portName = (port: string) => port.replace(/[*:].*/, '');

const INPUT_TYPES = ['Value', 'Memory', 'Condition', 'State', 'Guard', 'Anchor', 'Association', 'Extension'];

export class BgvWriter {
  readonly #chunks: Buffer[] = [];
  readonly #ids = new Map<string, number>();
  readonly #keys: string[] = [];
  readonly #version: number;
  readonly #poolSize: number;
  #defined = 0;
  #graphs = 0;

  constructor({ version = 7, poolSize = 8000 } = {}) {
    this.#version = version;
    this.#poolSize = poolSize;
    this.raw(...Buffer.from('BIGV'), version, 0);
  }

  get bytes() {
    return Buffer.concat(this.#chunks);
  }

  document(properties: Properties) {
    return this.raw(3).#properties(properties);
  }

  open(name: string, properties: Properties = {}, method: MethodConstant | null = null) {
    return this.raw(0).#reference(name).#reference(name).#reference(method).i32(-1).#properties(properties);
  }

  close() {
    return this.raw(2);
  }

  graph(title: string, graph: Graph, ...values: Value[]) {
    return this.title(title, ...values).#body(graph);
  }

  /** Starts a graph's record, for a test that writes the rest itself. */
  title(format: string, ...values: Value[]) {
    return this.raw(1)
      .i32(this.#graphs++)
      .#string(format)
      .#list(values, (value) => this.#value(value));
  }

  idOf(constant: Constant) {
    return this.#ids.get(JSON.stringify(constant))!;
  }

  raw(...bytes: number[]) {
    this.#chunks.push(Buffer.from(bytes));
    return this;
  }

  u16(number: number) {
    return this.raw(number >> 8, number);
  }

  i32(number: number) {
    return this.u16(number >> 16).u16(number);
  }

  #fixed(size: number, write: (buffer: Buffer) => void) {
    const buffer = Buffer.alloc(size);
    write(buffer);
    this.#chunks.push(buffer);
    return this;
  }

  #string(text: string) {
    this.i32(Buffer.byteLength(text)).#chunks.push(Buffer.from(text));
    return this;
  }

  #list<Item>(items: readonly Item[], write: (item: Item) => void, count: 'i32' | 'u16' = 'i32') {
    this[count](items.length);
    for (const item of items) write(item);
    return this;
  }

  #body({ properties = {}, nodes, blocks = [] }: Graph) {
    const idsOn = (node: GraphNode, port: string) => node.ports?.[portName(port)] ?? [];
    const following = new Set(nodes.flatMap((node) => (node.of.successors ?? []).flatMap((port) => idsOn(node, port))));
    const writeId = (id: number) => this.i32(id);
    this.#properties(properties).#list(nodes, (node) => {
      this.i32(node.id)
        .#reference(node.of)
        .raw(Number(following.has(node.id)))
        .#properties(node.properties ?? {});
      for (const port of [...(node.of.inputs ?? []), ...(node.of.successors ?? [])]) {
        if (port.includes('*')) this.#list(idsOn(node, port), writeId, 'u16');
        else this.i32(idsOn(node, port)[0] ?? -1);
      }
    });
    return this.#list([...blocks.entries()], ([id, block]) =>
      this.i32(id).#list(block.nodes, writeId).#list(block.successors, writeId),
    );
  }

  #properties(properties: Properties) {
    const entries = Object.entries(properties);
    const many = this.#version >= 8 && entries.length >= 0xffff;
    if (many) this.u16(0xffff);
    return this.#list(entries, ([name, value]) => this.#reference(name).#value(value), many ? 'i32' : 'u16');
  }

  #value(value: Value, tagged = true): this {
    const tag = (byte: number) => (tagged ? this.raw(byte) : this);
    if (typeof value === 'boolean') return this.raw(value ? 5 : 6);
    if (typeof value === 'bigint') return tag(2).#fixed(8, (buffer) => buffer.writeBigInt64BE(value));
    if (typeof value === 'number')
      return Number.isInteger(value) ? tag(1).i32(value) : tag(3).#fixed(8, (buffer) => buffer.writeDoubleBE(value));
    if (Array.isArray(value)) {
      const element = typeof value[0] !== 'number' ? 0 : Number.isInteger(value[0]) ? 1 : 3;
      return this.raw(7, element).#list(value, (item) => this.#value(item, false));
    }
    if (value === null || typeof value === 'string') return tag(0).#reference(value);
    if ('float' in value) return tag(4).#fixed(4, (buffer) => buffer.writeFloatBE(value.float));
    return 'graph' in value ? this.raw(8).#body(value.graph) : tag(0).#reference(value);
  }

  #reference(constant: Constant | null): this {
    if (constant === null) return this.raw(5);
    const key = JSON.stringify(constant);
    const [kind, write] = this.#entry(constant);
    const known = this.#ids.get(key);
    if (known !== undefined) return this.raw(kind).u16(known);
    const id = this.#defined++ % this.#poolSize;
    this.#ids.delete(this.#keys[id]);
    this.#ids.set((this.#keys[id] = key), id);
    this.raw(0).u16(id).raw(kind);
    write();
    return this;
  }

  #entry(it: Constant): [kind: number, write: () => void] {
    const text = (name: string) => this.#reference(name);
    if (typeof it === 'string') return [1, () => this.#string(it)];
    if ('enum' in it)
      return [2, () => this.#reference({ class: 'Enum', constants: it.of }).i32(it.of.indexOf(it.enum))];
    if ('class' in it)
      return [
        3,
        () => (it.constants ? this.#string(it.class).raw(1).#list(it.constants, text) : this.#string(it.class).raw(0)),
      ];
    if ('method' in it) return [4, () => this.#method(it)];
    if ('nodeClass' in it) return [6, () => this.#nodeClass(it)];
    if ('field' in it)
      return [7, () => this.#reference({ class: it.holder }).#reference(it.field).#reference('int').i32(0)];
    if ('signature' in it) return [8, () => this.#list(it.signature, text, 'u16').#reference(it.result)];
    if ('at' in it) return [9, () => this.#position(it)];
    return [10, () => this.i32(it.node).#reference(it.of)];
  }

  #method({ holder, method, parameters = [], result = 'V', modifiers = 0, bytecode }: MethodConstant) {
    this.#reference({ class: holder }).#reference(method).#reference({ signature: parameters, result }).i32(modifiers);
    this.i32(bytecode?.length ?? -1).raw(...(bytecode ?? []));
  }

  #nodeClass({ nodeClass, template = '', inputs = [], successors = [] }: NodeClass) {
    const writePort = (port: string) => this.raw(Number(port.includes('*'))).#reference(portName(port));
    this.#reference({ class: nodeClass }).#string(template);
    this.#list(
      inputs,
      (port) => writePort(port).#reference({ enum: port.split(':')[1] ?? 'Value', of: INPUT_TYPES }),
      'u16',
    );
    this.#list(successors, writePort, 'u16');
  }

  #position({ at, bci, locations = [], caller }: Position) {
    this.#reference(at).i32(bci);
    for (const [uri, language, line, start = -1, end = -1] of locations)
      this.#reference(uri).#string(language).i32(line).i32(start).i32(end);
    this.#reference(null).#reference(caller ?? null);
  }
}
