import type { Method } from '../../model/dump.ts';
import type { Phase, Properties } from '../../model/phase.ts';
import { findByte, viewOf } from '../bytes.ts';
import type { DecodeContext, DumpIndex, IndexedCompilation, IndexedPhase } from '../format.ts';
import { cleanText, headingOf, type Heading } from './lines.ts';
import { NodeHashes } from './node-hashes.ts';
import { NodeStart } from './node-start.ts';

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };
type PhaseEntry = Mutable<IndexedPhase>;
type CompilationEntry = Mutable<IndexedCompilation> & { phases: PhaseEntry[] };

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const HASH = 0x23;
const ZERO = 0x30;
/** No node and no heading is shorter than `BB#0:`. */
const SHORTEST_LINE = 5;
/**
 * A phase takes in this much text after its last node's first line, since that line may be wrapped, and as much before
 * its first node, since the index does not see a node that is wrapped before its `===`.
 */
const WRAPPED_BYTES = 1 << 16;
/** The compiled method is looked for in the positions of this many nodes of a phase. */
const LINES_SEARCHED_FOR_METHOD = 40;
/** These phases may occur several times in one compilation. */
const REPEATING_PHASE = /LOOP|ITERATION|STEP|VECTORIZATION|SPLIT_IF|RANGE_CHECK|BYTECODE|INLINE|SPILL|COALESC/;

/**
 * Divides text into compilations and phases by its headings. Where it has none, a phase ends when an `idx` comes again
 * with another opcode or other inputs. A heading with no node after it makes nothing.
 */
export class NodeTextIndex implements DumpIndex<CompilationEntry> {
  readonly compilations: CompilationEntry[] = [];
  readonly faults: string[] = [];
  readonly openEnd = undefined;
  offset = 0;

  readonly #node = new NodeStart();
  readonly #decoder = new TextDecoder();
  /** The hash of each node of the open phase, by `idx`. */
  readonly #hashes = new NodeHashes();
  #phase?: PhaseEntry;
  #lastNodeEnd = 0;
  #closedAt = 0;
  /** In a phase with no heading, where the line of its Root ends. Old JDKs print Root last. */
  #rootEnd?: number;
  #hasHeading = false;
  /** What the headings since the last node have said. */
  #nextPhase?: { readonly title?: string; readonly start: number };
  #nextCompilation?: { readonly compileId?: number; readonly name?: string; readonly osr?: boolean };
  /** Whether `offset` is inside a node's line that has been counted already. */
  #insideLine = false;

  consume(bytes: Uint8Array): void {
    const view = viewOf(bytes);
    const lineEnd = bytes.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN;
    let at = 0;
    while (at < bytes.length) {
      const end = findByte(bytes, view, at, lineEnd);
      const isWhole = end < bytes.length;
      // The last line of a paste has no line feed, so a node counts as soon as its inputs are there.
      if (!isWhole && !this.#insideLine && !this.#textOf(bytes, at, end).includes('[[')) break;
      if (!this.#insideLine && end - at >= SHORTEST_LINE) this.#visitLine(bytes, at, end);
      this.#insideLine = !isWhole;
      at = Math.min(end + 1, bytes.length);
    }
    this.#extendPhase(this.offset + bytes.length);
    this.offset += at;
  }

  async readPhase(compilation: CompilationEntry, position: number, context: DecodeContext): Promise<Phase> {
    const entry = { ...compilation.phases[position - 1] };
    const { decodePhase } = await import('./decode-phase.ts');
    return decodePhase(this.#decoder.decode(await context.read(entry)), entry.name, context.place);
  }

  async readProperties({ name, compileId, osr }: CompilationEntry): Promise<Properties> {
    const properties = new Map<string, string>();
    if (name !== null) properties.set('name', name);
    if (compileId !== null) properties.set('compilationId', String(compileId));
    if (osr) properties.set('osr', 'true');
    return properties;
  }

  async readMethod(): Promise<Method | null> {
    return null;
  }

  /** A list with a heading has each node once, so there the inputs need not be read to tell two nodes apart. */
  get #isUnderHeading(): boolean {
    return this.#phase ? this.#hasHeading : this.#nextPhase !== undefined;
  }

  #textOf(bytes: Uint8Array, start: number, end: number): string {
    return cleanText(this.#decoder.decode(bytes.subarray(start, end)));
  }

  #visitLine(bytes: Uint8Array, start: number, end: number): void {
    if (!this.#node.readPlain(bytes, start, end, !this.#isUnderHeading)) {
      if (isLaterBlockHeading(bytes, start, end)) return;
      const line = this.#textOf(bytes, start, end);
      if (!this.#node.read(line)) return this.#visitHeading(headingOf(line), this.offset + start);
    }
    const compilation = this.#addNode(this.offset + start, this.offset + end);
    if (compilation.name === null && this.#hashes.size <= LINES_SEARCHED_FOR_METHOD) {
      // The outermost frame is the last.
      const line = this.#textOf(bytes, start, end);
      if (line.includes(' @ bci:'))
        compilation.name = /\s(\S+::\S+) @ bci:-?\d+(?: \(line -?\d+\))?\s*$/.exec(line.slice(-300))?.[1] ?? null;
    }
  }

  #visitHeading(heading: Heading | undefined, start: number): void {
    if (!heading || (heading.kind === 'block' && heading.block > 0)) return;
    this.#closePhase(start);
    const announced = this.#nextPhase;
    if (heading.kind === 'compilation') this.#nextCompilation = heading;
    if (heading.kind === 'compilation' || heading.kind === 'end') this.#nextPhase = undefined;
    else if (heading.kind === 'block') this.#nextPhase = { title: announced?.title ?? 'Scheduled nodes', start };
    else this.#nextPhase = { title: heading.title ?? announced?.title, start };
    if (heading.kind === 'phase' && heading.compileId !== undefined) {
      const current = this.#nextCompilation ?? this.compilations.at(-1);
      if (heading.compileId !== current?.compileId) this.#nextCompilation = { compileId: heading.compileId };
    }
  }

  #addNode(lineStart: number, lineEnd: number): CompilationEntry {
    const { idx, hash, isRoot, isOsrStart } = this.#node;
    const known = this.#hashes.get(idx);
    if (!this.#phase) this.#openPhase(Math.max(this.#closedAt, lineStart - WRAPPED_BYTES));
    else if (known !== undefined && (known !== hash || isRoot || this.#hasHeading)) this.#splitPhase(lineStart);
    if (isRoot && !this.#hasHeading) this.#rootEnd = this.#hashes.size === 0 ? lineStart : lineEnd;
    this.#hashes.set(idx, hash);
    this.#lastNodeEnd = lineEnd;
    const compilation = this.compilations[this.compilations.length - 1];
    compilation.osr ||= isOsrStart;
    return compilation;
  }

  /** Whole graphs with no headings are what -XX:+PrintIdeal prints in old JDKs, one for each compilation. */
  #splitPhase(lineStart: number): void {
    const rootEnd = this.#rootEnd;
    const phaseStart = this.#phase?.start ?? 0;
    const endsWithRoot = rootEnd !== undefined && rootEnd - phaseStart >= lineStart - rootEnd;
    const start = endsWithRoot ? rootEnd : lineStart;
    this.#closePhase(start);
    if (rootEnd !== undefined) this.#nextCompilation = {};
    this.#openPhase(start);
  }

  #openPhase(lineStart: number): void {
    const { title = 'Nodes', start = lineStart } = this.#nextPhase ?? {};
    let compilation = this.compilations.at(-1);
    if (!compilation || this.#nextCompilation || startsAnother(compilation, title)) {
      const { compileId = null, name = null, osr = false } = this.#nextCompilation ?? {};
      const fixed = { processId: null, hasWorkspace: false, deltas: false, folders: [] };
      compilation = { ...fixed, compileId, name, osr, start, end: start, phases: [] };
      this.compilations.push(compilation);
    }
    const position = compilation.phases.length + 1;
    this.#phase = { position, name: title, start, end: start, incomplete: false, hasTabs: false };
    compilation.phases.push(this.#phase);
    this.#hasHeading = this.#nextPhase !== undefined;
    this.#nextPhase = this.#nextCompilation = this.#rootEnd = undefined;
  }

  #extendPhase(end: number): void {
    if (!this.#phase) return;
    this.#phase.end = Math.min(end, this.#lastNodeEnd + WRAPPED_BYTES);
    this.compilations[this.compilations.length - 1].end = this.#phase.end;
  }

  #closePhase(end: number): void {
    this.#extendPhase(end);
    this.#phase = undefined;
    this.#closedAt = end;
    this.#hashes.clear();
  }
}

/** Of the many headings like `BB#017:`, only the first of a listing matters to the index. */
function isLaterBlockHeading(bytes: Uint8Array, start: number, end: number): boolean {
  return end - start === 'BB#017:'.length && bytes[start + 2] === HASH && bytes[end - 2] !== ZERO;
}

/** With no compile lines, another compilation shows by a phase that a compilation passes only once. */
function startsAnother({ compileId, phases }: CompilationEntry, title: string): boolean {
  const isJvmsTitle = /^([A-Z\d_]+|print_ideal)$/.test(title);
  return compileId === null && isJvmsTitle && !REPEATING_PHASE.test(title) && phases.some(({ name }) => name === title);
}
