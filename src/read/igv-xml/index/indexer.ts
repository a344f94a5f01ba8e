import {
  COMPILER_PROPERTY,
  NESTED_PROPERTY,
  ONLY_TREES_PROPERTY,
  WORKSPACE_PROPERTY,
  type Method,
} from '../../../model/dump.ts';
import type { Phase, Properties } from '../../../model/phase.ts';
import { grouped } from '../../../model/text.ts';
import { describePhase, type DecodeContext, type DumpIndex } from '../../format.ts';
import { decodePhase } from '../decode/phase.ts';
import { decodeProperties } from '../decode/properties.ts';
import { enforce } from '../../limits.ts';
import { viewOf } from '../../bytes.ts';
import { skipName } from '../xml/bytes.ts';
import { Attributes } from '../xml/handler.ts';
import { scanAttributes } from '../xml/scan.ts';
import type { GroupEntry, GraphEntry } from './entries.ts';
import { listingAt } from './listing.ts';
import { nextLandmark, nextMarkup, tagAt, type Tag } from './tags.ts';

/** Tags that cannot stand inside a phase, a method or a header, and so end one whose own end tag is lost. */
const OUTER_TAGS = new Set(['graphDocument', '/graphDocument', 'group', '/group', 'graph', '/graph']);

/** Finds each compilation and phase in one pass over the bytes, however they are divided into windows. */
export class XmlIndex implements DumpIndex<GroupEntry> {
  /** The groups that are compilations, in the file's order. */
  readonly compilations: GroupEntry[] = [];
  readonly faults: string[] = [];
  offset = 0;

  #groups: GroupEntry[] = [];
  /** Collects graphs that have no group around them. */
  #loose?: GroupEntry;
  #phase?: GraphEntry;
  /** Whether the open phase was saved from a cut file, which its start tag says. */
  #isMarkedIncomplete = false;
  #methodDepth = 0;
  #inDocument = false;
  #seen = 0;

  /** Takes in a window that starts at `offset`, up to the first tag, header or listing that it does not hold whole. */
  async consume(bytes: Uint8Array): Promise<void> {
    let at = 0;
    for (;;) {
      at = this.#phase ? nextLandmark(bytes, at) : nextMarkup(bytes, at);
      const tag = at < bytes.length ? tagAt(bytes, at) : undefined;
      const next = tag && (await this.#visit(bytes, tag));
      if (next === undefined) break;
      at = next;
    }
    this.#seen = this.offset + bytes.length;
    this.offset += at;
    if (this.#phase) this.#phase.end = this.#seen;
    if (this.#group && (this.#phase || this.#groups.length > 0)) this.#group.end = this.#seen;
  }

  get openEnd(): string | undefined {
    if (this.#phase) return `ends inside ${this.#describe(this.#phase)}, which is therefore incomplete`;
    if (this.offset < this.#seen)
      return `ends inside XML that starts at byte ${grouped(this.offset)}; all before that is read`;
    if (this.#inDocument || this.#groups.length > 0)
      return 'ends without its closing tags; every phase in it is complete';
    return undefined;
  }

  async readPhase(group: GroupEntry, position: number, context: DecodeContext, previous?: Phase): Promise<Phase> {
    // The entry is copied because indexing may extend it while its bytes are read.
    const entry = { ...group.phases[position - 1] };
    return decodePhase(await context.read(entry), { ...entry, compiler: group.compiler }, context.place, previous);
  }

  async readProperties({ header }: GroupEntry, context: DecodeContext): Promise<Properties> {
    return header ? (await decodeProperties(await context.read(header))).properties : new Map();
  }

  async readMethod({ method: range }: GroupEntry, context: DecodeContext): Promise<Method | null> {
    if (!range) return null;
    const { decodeMethod } = await import('../decode/method.ts');
    const { method, damaged } = decodeMethod(await context.read(range));
    // A method that is open is cut, and the file already has a warning about that.
    if (damaged && !range.open) {
      context.warn(
        `${context.place} at byte ${grouped(range.start)} is damaged; some of its bytecodes may be missing.`,
      );
    }
    return method;
  }

  get #group(): GroupEntry | undefined {
    return this.#groups.at(-1) ?? this.#loose;
  }

  /** Returns where to go on, or undefined to come back to this tag with more bytes. */
  async #visit(bytes: Uint8Array, tag: Tag): Promise<number | undefined> {
    if (OUTER_TAGS.has(tag.name)) this.#endInnerElements(tag);
    if (this.#phase) {
      this.#phase.hasTabs ||= tag.name === 'graphStates';
      return tag.end;
    }
    switch (tag.name) {
      case 'graphDocument':
      case '/graphDocument':
        while (this.#group) this.#closeGroup(this.offset + tag.start);
        this.#inDocument = tag.name === 'graphDocument' && !tag.selfClosing;
        break;
      case 'group':
        this.#openGroup(tag, attributeOf(bytes, tag, 'difference'));
        break;
      case '/group':
        this.#closeGroup(this.offset + tag.end);
        break;
      case 'properties':
        return this.#readHeader(bytes, tag);
      case 'method':
      case '/method':
        this.#trackMethod(tag);
        break;
      case 'bytecodes': {
        const listing = tag.selfClosing ? null : listingAt(bytes, tag.end);
        return listing === null ? tag.end : listing?.next;
      }
      case 'graph':
        return this.#openGraph(bytes, tag);
      case 'nodes':
        this.#describeFault(this.#openPhase('(title lost)', tag.start), 'has a damaged start tag');
    }
    return tag.end;
  }

  #endInnerElements(tag: Tag): void {
    const method = this.#methodDepth > 0 ? this.#group?.method : undefined;
    if (method) {
      method.end = this.offset + tag.start;
      method.open = false;
    }
    this.#methodDepth = 0;
    if (!this.#phase) return;
    this.#phase.end = this.offset + tag.start;
    this.#phase.incomplete = tag.name !== '/graph' || this.#isMarkedIncomplete;
    if (this.#group) this.#group.end = this.#phase.end;
    if (tag.name !== '/graph') this.#describeFault(this.#phase, 'has no end, and may be incomplete');
    else if (this.#isMarkedIncomplete) this.#describeFault(this.#phase, 'was incomplete when it was saved');
    this.#isMarkedIncomplete = false;
    this.#phase = undefined;
  }

  #newGroup(start: number, deltas: boolean): GroupEntry {
    const folders = this.#groups.map((folder) => folder.name ?? '');
    const at = this.offset + start;
    return {
      start: at,
      end: at,
      name: null,
      compileId: null,
      osr: false,
      processId: null,
      hasWorkspace: false,
      deltas,
      folders,
      phases: [],
    };
  }

  #openGroup(tag: Tag, difference: string | undefined): void {
    // A group holds either phases or groups, so one that has phases has lost its end tag, and any other is a folder.
    const outer = this.#group;
    if (outer && (outer.phases.length > 0 || outer.method)) this.#closeGroup(this.offset + tag.start);
    else if (outer && this.compilations.at(-1) === outer) this.compilations.pop();
    if (tag.selfClosing) return;
    const group = this.#newGroup(tag.start, difference === 'true' || difference === '1');
    enforce('nesting', this.#groups.push({ ...group, unclosed: true }));
  }

  #closeGroup(end: number): void {
    const group = this.#groups.pop();
    if (group) Object.assign(group, { end, unclosed: false });
    this.#loose = undefined;
  }

  /** The compilation that an element at this place belongs to. */
  #compilationAt(start: number): GroupEntry {
    const group = this.#group ?? (this.#loose = this.#newGroup(start, false));
    if (!group.method && group.phases.length === 0 && this.compilations.at(-1) !== group) this.compilations.push(group);
    return group;
  }

  async #readHeader(bytes: Uint8Array, tag: Tag): Promise<number | undefined> {
    const group = this.#groups.at(-1);
    if (!group || group.header || this.#methodDepth > 0) return tag.end;
    const header = await propertiesAt(bytes, tag);
    if (!header) return undefined;
    const { properties } = header;
    const compileId = properties.get('compilationId') ?? '';
    group.header = { start: this.offset + tag.start, end: this.offset + header.end };
    group.name = properties.get('name') ?? null;
    group.compileId = /^\d+$/.test(compileId) ? Number(compileId) : null;
    group.osr = (properties.get('osr') ?? 'false') !== 'false';
    group.processId = properties.get('processId') ?? null;
    group.compiler = properties.get(COMPILER_PROPERTY);
    group.nested = properties.has(NESTED_PROPERTY);
    group.onlyTrees = properties.has(ONLY_TREES_PROPERTY);
    group.hasWorkspace = properties.has(WORKSPACE_PROPERTY);
    if (header.damaged)
      this.faults.push(`the compilation's properties at byte ${grouped(group.header.start)} are damaged`);
    this.#compilationAt(tag.start);
    return header.end;
  }

  #trackMethod(tag: Tag): void {
    const opens = tag.name === 'method';
    if (!opens && this.#methodDepth === 0) return;
    const group = this.#compilationAt(tag.start);
    group.method ??= { start: this.offset + tag.start, end: 0, open: true };
    group.method.end = this.offset + tag.end;
    if (!tag.selfClosing) this.#methodDepth += opens ? 1 : -1;
    group.method.open = this.#methodDepth > 0;
    enforce('nesting', 2 * this.#methodDepth);
  }

  async #openGraph(bytes: Uint8Array, tag: Tag): Promise<number | undefined> {
    const name = attributeOf(bytes, tag, 'name') ?? (tag.selfClosing ? '' : await titleProperty(bytes, tag));
    if (name === undefined) return undefined;
    const phase = this.#openPhase(name, tag.end);
    this.#isMarkedIncomplete = !tag.selfClosing && attributeOf(bytes, tag, 'incomplete') === 'true';
    if (tag.selfClosing) {
      phase.incomplete = false;
      this.#phase = undefined;
    }
    return tag.end;
  }

  #openPhase(name: string, start: number): GraphEntry {
    const { phases } = this.#compilationAt(start);
    const at = this.offset + start;
    this.#phase = { position: phases.length + 1, name, start: at, end: at, incomplete: true, hasTabs: false };
    phases.push(this.#phase);
    return this.#phase;
  }

  #describe(phase: GraphEntry): string {
    return describePhase(phase, this.#group?.name ?? null);
  }

  #describeFault(phase: GraphEntry, fault: string): void {
    this.faults.push(`${this.#describe(phase)}, at byte ${grouped(phase.start)}, ${fault}`);
  }
}

function attributeOf(bytes: Uint8Array, tag: Tag, name: string): string | undefined {
  const attributes = new Attributes();
  scanAttributes(bytes, viewOf(bytes), skipName(bytes, tag.start + 1), attributes);
  return attributes.get(name);
}

/** The first tag from here on that passes the test, or undefined if the bytes end first. */
function findTag(bytes: Uint8Array, from: number, test: (name: string) => boolean): Tag | undefined {
  for (let at = nextMarkup(bytes, from); at < bytes.length;) {
    const tag = tagAt(bytes, at);
    if (!tag || test(tag.name)) return tag;
    at = nextMarkup(bytes, tag.end);
  }
  return undefined;
}

interface Header {
  readonly properties: Properties;
  readonly damaged: boolean;
  readonly end: number;
}

async function propertiesAt(bytes: Uint8Array, tag: Tag): Promise<Header | undefined> {
  const ends = (name: string): boolean => OUTER_TAGS.has(name) || ['/properties', 'method', 'nodes'].includes(name);
  const last = tag.selfClosing ? tag : findTag(bytes, tag.end, ends);
  if (!last) return undefined;
  const end = last.name.endsWith('properties') ? last.end : last.start;
  return { ...(await decodeProperties(bytes.subarray(tag.start, end))), end };
}

/** IGV writes a phase's title as a property. */
async function titleProperty(bytes: Uint8Array, graph: Tag): Promise<string | undefined> {
  const first = findTag(bytes, graph.end, (name) => name !== '');
  if (first?.name !== 'properties') return first && '';
  const header = await propertiesAt(bytes, first);
  return header && (header.properties.get('name') ?? '');
}
