// Where things are in a file. The index updates these as it reads, and they describe the bytes read so far.
import type { PhaseCounts } from '../../model/dump.ts';
import type { IndexedCompilation, IndexedPhase } from '../format.ts';
import type { GroupHeader } from './record-reader.ts';
import { isKind, type JavaMethod } from './values.ts';

/** Its range is the whole record, also for a graph that is nested in it. */
export interface BgvGraphEntry extends IndexedPhase {
  readonly dumpId: number;
  /** Which of the record's nested graphs this is. It is absent for the record's own graph. */
  readonly ordinal?: number;
  end: number;
  incomplete: boolean;
  counts?: PhaseCounts;
}

export interface CompilationEntry extends IndexedCompilation {
  readonly properties: ReadonlyMap<string, string>;
  /** The properties of the stream, which all its compilations share. */
  readonly document: ReadonlyMap<string, string>;
  readonly method: JavaMethod | null;
  readonly phases: BgvGraphEntry[];
  end: number;
  compileId: number | null;
  osr: boolean;
  onlyTrees: boolean;
}

/** A group that is open. It becomes a compilation with its first graph, and is a folder for the groups in it. */
export interface OpenGroup {
  readonly name: string | null;
  readonly method: JavaMethod | null;
  readonly properties: ReadonlyMap<string, string>;
  compilation?: CompilationEntry;
}

export function groupOf({ name, method, properties }: GroupHeader): OpenGroup {
  return { name, method: isKind(method, 'method') ? method : null, properties: properties.toMap() };
}

/** Older versions of Truffle put a function's IR in a group of this name, inside a group that names the function. */
const TRUFFLE_IR_GROUP = 'Graal Graphs';

/** `groups` are those that are open, outermost first. The last holds the graphs. */
export function compilationOf(
  groups: readonly OpenGroup[],
  document: ReadonlyMap<string, string>,
  start: number,
): CompilationEntry {
  const own = groups[groups.length - 1];
  const takesOuterName = own.name === TRUFFLE_IR_GROUP && Boolean(groups.at(-2)?.name);
  const named = groups.length - (takesOuterName ? 2 : 1);
  const { name } = groups[named];
  const compileId = /^(\d{1,15}):/.exec(name ?? '')?.[1];
  return {
    start,
    end: start,
    name,
    method: own.method,
    properties: takesOuterName ? new Map(own.properties).set('groupName', TRUFFLE_IR_GROUP) : own.properties,
    document,
    compileId: compileId === undefined ? null : Number(compileId),
    osr: false,
    onlyTrees: true,
    processId: document.get('vm.uuid') ?? null,
    hasWorkspace: false,
    deltas: false,
    folders: groups.slice(0, named).map((group) => group.name ?? ''),
    phases: [],
  };
}

/** Takes what a graph's `compilationIdentifier` says, such as `HotSpotOSRCompilation-17[Fib.fib(int)@4]`. */
export function identify(compilation: CompilationEntry, identifier: string): void {
  const match = /^\w{0,100}?(OSR)?Compilation-(\d{1,15})/.exec(identifier);
  if (!match) return;
  compilation.compileId ??= Number(match[2]);
  compilation.osr ||= match[1] !== undefined;
}
