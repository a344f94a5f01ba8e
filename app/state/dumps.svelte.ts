import type { FileListing, CompilationSummary } from '../../src/analysis/open-files.ts';
import { IdealscopeError, messageOf } from '../../src/model/errors.ts';
import type { Served, ServedFile } from '../../src/model/served.ts';
import type { CompilationKey, PhaseRef } from '../../src/workspace/tab-state.ts';
import type { Input } from '../protocol/reader.ts';
import { hashOf } from './view-identity.ts';
import { until, whenChanged } from './async.svelte.ts';
import type { Environment } from './environment.ts';
import type { Notices } from './notices.svelte.ts';
import type { LinkedFiles } from './persist/link.ts';
import { idsOf, namesOf, StoredFiles, type FileSet, type IdentifiedFile } from './persist/stored-files.ts';
import type { Reader } from './reader-connection.ts';

const NOTHING: FileListing = {
  identities: [],
  fingerprints: [],
  compilations: [],
  warnings: [],
  cutFiles: [],
  isCancelled: false,
  progress: null,
  newest: null,
  recording: null,
};

/** A file that the user opened, and the input under which the reader has it. */
interface OpenedFile extends IdentifiedFile {
  readonly input: Input;
}

/** So many files that cannot be opened are named in one message. */
const MOST_NAMED = 5;

/** A compilation as it is now. A question about all its phases is asked again when this changes. */
export interface CompilationVersion {
  readonly key: CompilationKey;
  readonly revision: number;
  readonly stamp: string;
}

interface Dependencies {
  readonly environment: Environment;
  readonly notices: Notices;
  readonly reader: Reader;
}

/** The open dumps: the files opened in the page, else those that the command serves, else the built-in one. */
export class OpenDumps {
  readonly #app: Dependencies;
  served = $state.raw<Served>();
  /** Whether the command has stopped answering. */
  disconnected = $state(false);
  #reported = $state.raw(NOTHING);
  #opened = $state.raw<readonly OpenedFile[]>([]);
  /** Further runs to compare with. They come last, so that no compilation's key changes. */
  #added = $state.raw<readonly (OpenedFile & { readonly at: number })[]>([]);
  #builtIn = $state.raw<Input>();
  /** False until it is known which files the page's link asks for. */
  #isStarted = $state(false);
  readonly #stored: StoredFiles;
  #hasReadBuiltIn = false;
  #filesOpened = 0;
  #connections = $state(0);
  #restarts = $state(0);

  readonly #given = $derived.by(() => {
    const files = (this.served?.files ?? []).filter(({ live }) => live || this.#opened.length === 0);
    const inputs = [...this.#opened.map(({ input }) => input), ...files.map((file) => this.#servedInput(file))];
    return files.some(({ live, size }) => !live || size > 0) || this.#opened.length > 0 ? inputs : [];
  });

  readonly inputs = $derived.by((): readonly Input[] => {
    if (!this.#isStarted) return [];
    const inputs = this.#given.length > 0 ? this.#given : this.#builtIn ? [this.#builtIn] : [];
    if (inputs.length === 0) return [];
    return this.#added.reduce((all, { input, at }) => all.toSpliced(at, 0, input), inputs);
  });

  /** Changes when other graphs take the place of those that were open, but not when they grow or are overwritten. */
  readonly openingId = $derived(
    this.inputs.length > 0 && ('url' in this.inputs[0] ? this.inputs[0].name : this.inputs[0].identity),
  );

  /** It is empty until the reader has turned to the present first file. */
  readonly listing = $derived(
    this.#reported.identities[0] === this.inputs[0]?.identity ? this.#reported : { ...NOTHING, progress: 0 },
  );

  readonly #byKey = $derived(new Map(this.listing.compilations.map((one) => [one.key, one])));

  constructor(app: Dependencies) {
    this.#app = app;
    const { environment, reader } = app;
    this.#stored = new StoredFiles(environment.database, (file) => this.#identify(file));
    whenChanged(
      () => [this.inputs, this.#restarts] as const,
      ([inputs]) => void reader.setInputs(inputs),
    );
    environment.server?.watch(
      (served) => this.#setServed(served),
      () => (this.disconnected = true),
    );
  }

  get isSample(): boolean {
    return this.inputs.length > 0 && this.inputs[0] === this.#builtIn && this.#app.environment.builtInDump.isSample;
  }

  /** Whether a JVM has connected, or a file has grown since it was opened. */
  isLive = $state(false);

  /** What a link needs in order to find the files again that do not come from the command. */
  get linkedFiles(): LinkedFiles {
    const opened = this.#opened.length > 0 && { dump: namesOf(this.#opened), files: idsOf(this.#opened) };
    return { ...opened, added: idsOf(this.#added) };
  }

  /** The position of the phase that is shown for a place. A phase past the end gives way to the last one. */
  shownPhase({ compilation, phase }: PhaseRef): number {
    return Math.min(phase, this.compilation(compilation)?.phaseCount || phase);
  }

  compilation(key: CompilationKey): CompilationSummary | undefined {
    return this.#byKey.get(key);
  }

  /** Differs whenever a compilation's phases may. With a position it ignores what arrives after that phase. */
  stampOf({ revision, phaseCount, bytes }: CompilationSummary, position = phaseCount): string {
    return `${this.#restarts}.${revision}.${this.listing.recording?.revision ?? ''}${position >= phaseCount ? `.${bytes}` : ''}`;
  }

  versionOf(key: CompilationKey | null | undefined): CompilationVersion | undefined {
    const summary = key ? this.compilation(key) : undefined;
    return summary && { key: summary.key, revision: summary.revision, stamp: this.stampOf(summary) };
  }

  setListing(listing: FileListing): void {
    this.#reported = listing;
  }

  /** Opens the files of a link, and tells whether the browser still has them. The first call starts the reading. */
  async openLinked(link: LinkedFiles): Promise<boolean> {
    const { server, builtInDump } = this.#app.environment;
    const files = await this.#stored.read(link);
    if (!files) return false;
    await until(() => !server || this.served !== undefined || this.disconnected);
    if (!this.#hasReadBuiltIn)
      void builtInDump
        .read()
        .then((blob) => void (this.#builtIn = { identity: 'built in', name: builtInDump.name, blob }));
    this.#hasReadBuiltIn = true;
    this.#show(files);
    return true;
  }

  /** Gives the files to a reader that has been restarted. */
  reopen(): void {
    this.#reported = NOTHING;
    this.#restarts++;
  }

  /** Opens dumps in place of those that are open. If none of them has a graph, it throws and changes nothing. */
  async open(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const { good, faults } = await this.#check(files);
    this.#app.notices.dismissAll();
    if (faults) this.#app.notices.show('warning', faults);
    this.#show({ opened: good, added: [] });
    await this.#stored.write({ opened: good, added: [] });
  }

  /** Opens dumps beside those that are open, and gives their identities. */
  async add(files: readonly File[]): Promise<string[]> {
    if (files.length === 0) return [];
    const { good, faults } = await this.#check(files);
    if (faults) this.#app.notices.show('warning', faults);
    const added = good.map((file, i) => ({ ...this.#withInput(file), at: this.inputs.length + i }));
    this.#added = [...this.#added, ...added];
    void this.#stored.write({ opened: this.#opened, added: this.#added });
    return added.map(({ input }) => input.identity);
  }

  #show({ opened, added }: FileSet): void {
    this.#opened = opened.map((file) => this.#withInput(file));
    const first = opened.length || Math.max(1, this.#given.length);
    this.#added = added.map((file, i) => ({ ...this.#withInput(file), at: first + i }));
    this.isLive = opened.length === 0 && (this.served?.files.some(({ live }) => live) ?? false);
    this.#isStarted = true;
  }

  /** Sorts out the files that have graphs, and says what is wrong with the others. Throws if there is no good one. */
  async #check(files: readonly File[]): Promise<{ good: IdentifiedFile[]; faults: string }> {
    // A compiler thread that had no work leaves an empty file.
    const useful = files.some(({ size }) => size > 0) ? files.filter(({ size }) => size > 0) : files;
    const good: IdentifiedFile[] = [];
    const recordings: IdentifiedFile[] = [];
    const messages: string[] = [];
    for (const file of useful.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
      const isRecording = (await this.#app.reader.kindOf(file.name, file)) === 'recording';
      await this.#identify(file).then(
        (identified) => (isRecording ? recordings : good).push(identified),
        (error: unknown) => messages.push(messageOf(error)),
      );
    }
    // Recordings come last, so that a dump's stored tabs are the same with them as without.
    good.push(...recordings);
    const unnamed = messages.splice(MOST_NAMED).length;
    const faults = [...messages, ...(unnamed > 0 ? [`${unnamed} more cannot be opened.`] : [])].join('\n');
    if (good.length === 0) throw new IdealscopeError(faults);
    return { good, faults };
  }

  async #identify(file: File): Promise<IdentifiedFile> {
    return { id: (await this.#app.reader.check(file.name, file)) + hashOf(file.name).slice(0, 3), file };
  }

  #withInput({ id, file }: IdentifiedFile): OpenedFile {
    return { id, file, input: { identity: `file ${++this.#filesOpened}`, name: file.name, blob: file } };
  }

  #servedInput(file: ServedFile): Input {
    const { id, name, size, generation, open } = file;
    const url = this.#app.environment.server?.urlOf(file) ?? '';
    return { identity: `served ${this.#connections} ${id} ${generation}`, name, url, size, open };
  }

  #setServed(served: Served): void {
    // The command may have been started again, on other bytes.
    if (this.disconnected) this.#connections++;
    const isNew = ({ id, size }: ServedFile): boolean => this.served?.files.find((one) => one.id === id)?.size !== size;
    this.isLive ||= served.files.some((file) => file.live || (this.served && !this.disconnected && isNew(file)));
    for (const notice of served.notices)
      if (!this.served?.notices.includes(notice)) this.#app.notices.show('warning', notice);
    this.served = served;
    this.disconnected = false;
  }
}
