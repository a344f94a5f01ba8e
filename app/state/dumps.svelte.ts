import type { FileListing, CompilationSummary } from '../../src/analysis/open-files.ts';
import { type Served, type ServedFile } from '../../src/model/served.ts';
import type { CompilationKey } from '../../src/workspace/tab-state.ts';
import type { Input } from '../protocol/reader.ts';
import { whenChanged } from './async.svelte.ts';
import type { Environment } from './environment.ts';
import type { Notices } from './notices.svelte.ts';
import { storeFiles, namesOf, type StoredFiles } from './persist/stored-files.ts';
import type { Reader } from './reader-connection.ts';

const NOTHING: FileListing = {
  identities: [],
  fingerprints: [],
  compilations: [],
  warnings: [],
  progress: null,
  newest: null,
};

type FileInput = Input & { readonly blob: File };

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
  #opened = $state.raw<readonly FileInput[]>([]);
  /** Further runs to compare with. They come last, so that no compilation's key changes. */
  #added = $state.raw<readonly { readonly input: FileInput; readonly at: number }[]>([]);
  #builtIn = $state.raw<Input>();
  #filesOpened = 0;
  #connections = $state(0);
  #restarts = $state(0);

  readonly #given = $derived.by(() => {
    const files = (this.served?.files ?? []).filter(({ live }) => live || this.#opened.length === 0);
    const inputs = [...this.#opened, ...files.map((file) => this.#servedInput(file))];
    return files.some(({ live, size }) => !live || size > 0) || this.#opened.length > 0 ? inputs : [];
  });

  readonly inputs = $derived.by((): readonly Input[] => {
    if (this.#app.environment.server && !this.served && !this.disconnected) return [];
    const inputs = this.#given.length > 0 ? this.#given : this.#builtIn ? [this.#builtIn] : [];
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
  }

  get isSample(): boolean {
    return this.inputs.length > 0 && this.inputs[0] === this.#builtIn && this.#app.environment.builtInDump.isSample;
  }

  /** Whether a JVM has connected, or a file has grown since it was opened. */
  isLive = $state(false);

  /** The names of the files that were opened in the page, which a link needs in order to find them again. */
  get openedNames(): string | undefined {
    return this.#opened.length > 0 ? namesOf(this.#opened.map(({ blob }) => blob)) : undefined;
  }

  compilation(key: CompilationKey): CompilationSummary | undefined {
    return this.#byKey.get(key);
  }

  /** Differs whenever a compilation's phases may. With a position it ignores what arrives after that phase. */
  stampOf({ revision, phaseCount, bytes }: CompilationSummary, position = phaseCount): string {
    return `${this.#restarts}.${revision}${position >= phaseCount ? `.${bytes}` : ''}`;
  }

  versionOf(key: CompilationKey | null | undefined): CompilationVersion | undefined {
    const summary = key ? this.compilation(key) : undefined;
    return summary && { key: summary.key, revision: summary.revision, stamp: this.stampOf(summary) };
  }

  setListing(listing: FileListing): void {
    this.#reported = listing;
  }

  /** `wanted` has the files of the link that the page was opened with. */
  start(wanted: Promise<StoredFiles | undefined>): void {
    whenChanged(
      () => [this.inputs, this.#restarts] as const,
      ([inputs]) => void this.#app.reader.setInputs(inputs),
    );
    void wanted.then(async (files) => {
      this.#opened = files?.opened.map((file) => this.#fileInput(file)) ?? this.#opened;
      this.#added =
        files?.added.map((file, i) => ({ input: this.#fileInput(file), at: files.opened.length + i })) ?? [];
      this.#app.environment.server?.watch(
        (served) => this.#setServed(served),
        () => (this.disconnected = true),
      );
      this.#builtIn = await this.#readBuiltIn();
    });
  }

  /** Gives the files to a reader that has been restarted. */
  reopen(): void {
    this.#reported = NOTHING;
    this.#restarts++;
  }

  /** Opens dumps in place of those that are open. A fault leaves all as it was. */
  async open(files: readonly File[]): Promise<void> {
    const inputs = await this.#checked(files);
    if (inputs.length === 0) return;
    this.#opened = inputs;
    this.#added = [];
    this.isLive = false;
    await storeFiles(this.#app.environment.database, this.#ownFiles());
  }

  /** Opens dumps beside those that are open, and gives their identities. */
  async add(files: readonly File[]): Promise<string[]> {
    const inputs = await this.#checked(files);
    this.#added = [...this.#added, ...inputs.map((input, i) => ({ input, at: this.inputs.length + i }))];
    if (this.#opened.length > 0) void storeFiles(this.#app.environment.database, this.#ownFiles());
    return inputs.map(({ identity }) => identity);
  }

  #ownFiles(): StoredFiles {
    return { opened: this.#opened.map(({ blob }) => blob), added: this.#added.map(({ input }) => input.blob) };
  }

  async #checked(files: readonly File[]): Promise<FileInput[]> {
    // A compiler thread that had no work leaves an empty file.
    const useful = files.some(({ size }) => size > 0) ? files.filter(({ size }) => size > 0) : files;
    const sorted = useful.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    for (const file of sorted) await this.#app.reader.check(file.name, file);
    return sorted.map((file) => this.#fileInput(file));
  }

  #fileInput(blob: File): FileInput {
    return { identity: `file ${++this.#filesOpened}`, name: blob.name, blob };
  }

  #servedInput(file: ServedFile): Input {
    const { id, name, size, generation, open } = file;
    const url = this.#app.environment.server?.urlOf(file) ?? '';
    return { identity: `served ${this.#connections} ${id} ${generation}`, name, url, size, open };
  }

  async #readBuiltIn(): Promise<Input> {
    const { builtInDump } = this.#app.environment;
    return { identity: 'built in', name: builtInDump.name, blob: await builtInDump.read() };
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
