import type { Served, ServedFile } from '../../src/model/served.ts';
import type { StartWorker } from '../protocol/workers.ts';

/** The elements that an action can move the keyboard's focus to. Each has its name as its `data-focus`. */
export type FocusTarget = 'graph' | 'search' | 'template' | 'note' | 'compilations' | 'phases' | 'tool' | 'overview';

/** The page's URL and its history. */
export interface PageLocation {
  href(): string;
  /** The URL's fragment with its `#`, or the empty string. */
  fragment(): string;
  push(fragment: string, state: unknown): void;
  replace(fragment: string, state: unknown): void;
  /** Calls the listener after Back, Forward, or a new fragment in the address bar. */
  onNavigate(listener: (state: unknown) => void): void;
}

/** Storage for values that are too large for `localStorage`. In a browser it is IndexedDB. */
export interface Database {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
  delete(key: string): Promise<void>;
  keys(): Promise<unknown[]>;
}

/** The idealscope command that serves the page. */
export interface CommandServer {
  /** Reports what the command serves, at once and after each change. */
  watch(onChange: (served: Served) => void, onDisconnect: () => void): void;
  urlOf(file: ServedFile): string;
  /** The text of a Java file under the command's `--source`, or null if there is none. */
  readJavaSource(path: string): Promise<string | null>;
}

/** The dump that is shown when no other is given: the one in a saved page, or else the sample. */
export interface BuiltInDump {
  readonly name: string;
  readonly isSample: boolean;
  /** The link to the view at which a saved page opens, or the empty string. */
  readonly fragment: string;
  read(): Promise<Blob>;
}

/** Everything that the state and the actions need from a browser. Tests supply one that runs in Node. */
export interface Environment {
  readonly startWorker: StartWorker;
  readonly location: PageLocation;
  readonly database: Database;
  readonly server?: CommandServer;
  readonly builtInDump: BuiltInDump;
  readonly font: Promise<ArrayBuffer>;
  /** Throws where the user has turned storage off. */
  localStorage(): Storage;
  /** Calls the listener when another window writes to `localStorage`. */
  onStorageChange(listener: (key: string | null) => void): void;
  onPageHide(listener: () => void): void;
  prefersDark(): boolean;
  /** Moves the keyboard's focus once the element exists. */
  focus(target: FocusTarget): void;
  pickFiles(): Promise<File[]>;
  download(file: Blob, name: string): void;
  /** The content is a promise, since a browser allows copying only right after the user's gesture. */
  copy(type: string, content: Promise<Blob>): Promise<void>;
  /** The HTML of the one-file explorer without a dump, or undefined if it cannot be had. */
  readPageShell(): Promise<string | undefined>;
}
