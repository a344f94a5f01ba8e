// What a format of input files must provide. Each format has a folder of its own and a line in formats.ts.
import type { Method, PhaseEntry } from '../model/dump.ts';
import type { Phase, Properties } from '../model/phase.ts';
import { count } from '../model/text.ts';
import type { LIMITS } from './limits.ts';
import type { Recording } from '../model/recording.ts';
import type { ByteSource } from './source.ts';

export type Format = GraphFormat | RecordingFormat;

/**
 * How sure a format is that a file is its own. A `likely` match counts only if no format is `certain`, and the file is
 * none of the related kinds that identify.ts refuses by name.
 */
export type Match = 'certain' | 'likely' | 'no';

interface Recognizer {
  /** `head` is the start of the file after unpacking: `HEAD_SIZE` bytes, or all that it has so far. */
  match(head: Uint8Array): Match;
  /** Says why a text file that no format matches is not of this one, if it comes close: "it is XML whose root is…". */
  explainMismatch?(head: Uint8Array): string | undefined;
}

/** A format of files that hold compilations and their graphs. */
export interface GraphFormat extends Recognizer {
  readonly kind: 'graphs';
  /** The compiler that writes such files, such as `c2`. It decides which dialect gives the nodes their meaning. */
  readonly compiler: string;
  /** That compiler's option for choosing the methods that are dumped. */
  readonly methodOption: string;
  /**
   * True if its index's entries are plain data, and are all that a new index needs to decode them. Such an index can be
   * kept in the cache, and its phases can be decoded on other threads.
   */
  readonly hasPlainEntries?: boolean;
  /** Present if a running compiler can send this format over a socket. */
  readonly live?: LiveProtocol;
  /**
   * Present if this format's lines may start anywhere among other text. A text file that is given by name is then
   * searched to its end. `absence` is the clause by which an error says that they were not found.
   */
  readonly embedded?: { readonly absence: string };
  /** Starts the index of one file. It is asynchronous so that a format's code can be loaded on first use. */
  createIndex(): Promise<DumpIndex>;
}

/** A format of files that tell what a running program did. They hold no graphs. */
export interface RecordingFormat extends Recognizer {
  readonly kind: 'recording';
  /** Reads one or more unpacked files as one recording, which stays readable for as long as they are open. */
  read(name: string, sources: readonly ByteSource[], options?: RecordingOptions): Promise<Recording>;
  /** Reads a part of a file on another thread, and gives plain data that only `read` understands. */
  readPart?(source: ByteSource, request: PartRequest): Promise<unknown>;
}

export interface RecordingOptions {
  readonly onProgress?: (bytes: number) => void;
  readonly threads?: RecordingThreads;
}

export interface PartRequest extends ByteRange {
  /** The recording's origin, from which the times in the part count. */
  readonly origin: number;
}

/** Threads that can help to read a large recording. */
export interface RecordingThreads {
  /** How many threads should share a file, the caller's own included. */
  countFor(source: ByteSource): number;
  /** Calls the format's `readPart` on another thread. */
  readPart(format: RecordingFormat, source: ByteSource, request: PartRequest): Promise<unknown>;
}

/** How a compiler sends a format over a socket. Each connection is saved as one file. */
export interface LiveProtocol {
  /** How messages call those who connect, such as `JVMs`. */
  readonly senders: string;
  readonly defaultPort: number;
  /** The sender's option that sets the port, and the largest value that it accepts. */
  readonly portOption: string;
  readonly maxPort: number;
  /** What the sender waits for before it sends anything. Without it there is no handshake. */
  readonly greeting?: string;
  /** The extension of the saved files, without its dot. */
  readonly extension: string;
  /** Whether a stream may begin with these bytes, however few they are. It must be false for an HTTP request. */
  mayStartWith(head: Uint8Array): boolean;
}

/** The bytes of a file from `start` up to `end`. The end of the last range moves while the file grows. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** A phase and where it lies. The cache knows it by identity, so an index keeps one object for each phase. */
export interface IndexedPhase extends PhaseEntry, ByteRange {}

/** What is known of a compilation without decoding it. An index keeps one object for each, and updates it. */
export interface IndexedCompilation extends ByteRange {
  readonly name: string | null;
  /** Present if the file names a compiler other than its format's own. */
  readonly compiler?: string;
  /** These two are as in `Compilation`. */
  readonly nested?: boolean;
  readonly onlyTrees?: boolean;
  /** As in `Compilation`. */
  readonly unclosed?: boolean;
  readonly compileId: number | null;
  readonly osr: boolean;
  /** The process that wrote it, where the file says so. */
  readonly processId: string | null;
  /** Whether the explorer saved its tabs and notes with it. */
  readonly hasWorkspace: boolean;
  /** Whether each phase holds only what differs from the one before it. */
  readonly deltas: boolean;
  readonly folders: readonly string[];
  readonly phases: readonly IndexedPhase[];
}

/** What a format is given to decode a part of its file. */
export interface DecodeContext {
  /** Names the file and the part. It is the start of each warning. */
  readonly place: string;
  /** Gives the whole range, or throws an error that says that the file has changed. */
  read(range: ByteRange): Promise<Uint8Array>;
  /** Adds a sentence to the dump's warnings. A phase's own `warnings` are added without this. */
  warn(message: string): void;
}

/**
 * The compilations and phases of one file, found in one pass over its bytes. The result must not depend on how the
 * bytes are divided into windows, because a file may still be growing or arriving.
 */
export interface DumpIndex<Entry extends IndexedCompilation = IndexedCompilation> {
  /** In the file's order. */
  readonly compilations: readonly Entry[];
  /** What was found damaged, each as a sentence without the file's name and without a full stop. */
  readonly faults: readonly string[];
  /** Where the bytes so far end, if a file should not end there: "ends inside phase 3". */
  readonly openEnd: string | undefined;
  /** Where in the file the next window must start. */
  readonly offset: number;
  /** The limit on what must be in one window together. It is the limit on one value unless this is given. */
  readonly windowLimit?: keyof typeof LIMITS;
  /**
   * Takes in a window that starts at `offset`, and moves `offset` past all that it has dealt with. If it does not move,
   * the next window is larger, up to `windowLimit`. The window's memory is reused, so keep no view of it.
   */
  consume(window: Uint8Array): void | Promise<void>;
  /** `previous` is the decoded phase before this one, and is given only if the compilation has `deltas`. */
  readPhase(compilation: Entry, position: number, context: DecodeContext, previous?: Phase): Promise<Phase>;
  readProperties(compilation: Entry, context: DecodeContext): Promise<Properties>;
  readMethod(compilation: Entry, context: DecodeContext): Promise<Method | null>;
}

/** The warning for a phase that has dangling edges, without the phase's name and without a full stop. */
export function describeDanglingEdges({ danglingEdges }: Phase): string {
  const [{ from, to }] = danglingEdges;
  return `has ${count(danglingEdges.length, 'edge')} naming a node that it lacks, such as id ${from} to id ${to}`;
}

/** How messages call a phase. */
export function describePhase(phase: PhaseEntry, compilationName: string | null): string {
  return `phase ${phase.position} (${phase.name})${compilationName === null ? '' : ` of ${compilationName}`}`;
}
