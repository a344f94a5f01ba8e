// What the command's server tells the page. The server only hands out bytes; the page indexes them.

/** The name of the `<meta>` tag that the server adds to the page. Without it there is no server to ask. */
export const SERVER_META = 'idealscope-server';

/** Relative to the page. */
export const API = {
  /** Server-sent events, each with the whole `Served` state as JSON: one at once, and one after each change. */
  events: 'api/events',
  /**
   * Followed by a file's id. It honours `Range`, and may give fewer bytes if the file has shrunk (416 for none).
   * With `?generation=N` it answers 409 once the file has been overwritten.
   */
  files: 'api/files/',
  /** With `?path=pkg/Name.java`: the text of that source file, or 404. */
  source: 'api/source',
} as const;

export interface ServedFile {
  /** Never given to another file by this server. */
  readonly id: number;
  /** The path as the user gave it, or the name of a connection's file. */
  readonly name: string;
  /** The bytes as they are on disk, which may be compressed. Within a generation it only grows. */
  readonly size: number;
  /** Rises when the file is overwritten, truncated or replaced: what was read of it before is void. */
  readonly generation: number;
  /** Whether it holds what a JVM sent over a connection. */
  readonly live: boolean;
  /** Whether that connection is still open. Any other file may grow too. */
  readonly open: boolean;
}

/** Where JVMs can send graphs, and the folder in which these are saved. */
export interface Listening {
  readonly host: string;
  readonly port: number;
  readonly folder: string;
  /** The ports of the formats other than the first. `senders` says who connects to each. */
  readonly otherPorts?: readonly { readonly senders: string; readonly port: number }[];
}

export interface Served {
  /** In the order of their arrival. A file is never dropped, and may still be empty. */
  readonly files: readonly ServedFile[];
  readonly listening: Listening | null;
  /** What the user should know, oldest first, each once. */
  readonly notices: readonly string[];
  /** Whether the command was given `--source`. */
  readonly sources: boolean;
}
