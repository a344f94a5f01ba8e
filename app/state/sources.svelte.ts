import sampleUrl from '../../samples/jdk25/live-oops.xml.gz?url';
import { API, SERVER_META, type Served, type ServedFile } from '../../src/model/served.ts';
import { DUMP_ELEMENT } from '../../src/write/page.ts';
import type { FileListing, CompilationSummary } from '../../src/analysis/open-files.ts';
import type { Input } from '../protocol/reader.ts';
import { whenChanged } from './answers.svelte.ts';
import { fromBase64, readAsset } from './assets.ts';
import { droppedSources } from './java-sources.svelte.ts';
import { notices } from './notices.svelte.ts';
import { reader, readerEvents } from './reader.ts';
import { keepFiles, namesOf, type KeptFiles } from './recent-files.ts';
import type { CompilationKey } from '../../src/workspace/tab-state.ts';

const NOTHING: FileListing = {
  identities: [],
  fingerprints: [],
  compilations: [],
  warnings: [],
  progress: null,
  newest: null,
};

type FileInput = Input & { readonly blob: File };

/** Where the graphs come from: files opened in the page, else those of the command or the page itself, else a sample. */
class Sources {
  served = $state.raw<Served>();
  /** Whether the command has stopped answering. */
  disconnected = $state(false);
  #reported = $state.raw(NOTHING);
  #opened = $state.raw<readonly FileInput[]>([]);
  /** Further runs to compare with. They come last, so that no compilation's key changes. */
  #added = $state.raw<readonly { readonly input: FileInput; readonly at: number }[]>([]);
  #builtIn = $state.raw<Input>();
  #files = 0;
  #connections = $state(0);
  #restarts = $state(0);
  readonly #hasServer = document.querySelector(`meta[name="${SERVER_META}"]`) !== null;
  readonly #embedded = document.getElementById(DUMP_ELEMENT);

  readonly #given = $derived.by(() => {
    const files = (this.served?.files ?? []).filter(({ live }) => live || this.#opened.length === 0);
    const inputs = [...this.#opened, ...files.map((file) => this.#servedInput(file))];
    return files.some(({ live, size }) => !live || size > 0) || this.#opened.length > 0 ? inputs : [];
  });

  readonly inputs = $derived.by((): readonly Input[] => {
    if (this.#hasServer && !this.served && !this.disconnected) return [];
    const inputs = this.#given.length > 0 ? this.#given : this.#builtIn ? [this.#builtIn] : [];
    return this.#added.reduce((all, { input, at }) => all.toSpliced(at, 0, input), inputs);
  });

  /** Changes when other graphs take the place of those that were open, but not when they grow or are overwritten. */
  readonly epoch = $derived(
    this.inputs.length > 0 && ('url' in this.inputs[0] ? this.inputs[0].name : this.inputs[0].identity),
  );

  /** It is empty until the reader has turned to the present first file. */
  readonly catalogue = $derived(
    this.#reported.identities[0] === this.inputs[0]?.identity ? this.#reported : { ...NOTHING, progress: 0 },
  );

  readonly #byKey = $derived(new Map(this.catalogue.compilations.map((one) => [one.key, one])));

  get isSample(): boolean {
    return this.inputs.length > 0 && this.inputs[0] === this.#builtIn && !this.#embedded;
  }

  /** Whether a JVM has connected, or a file has grown since it was opened. */
  isLive = $state(false);

  /** The view at which a saved page opens. */
  get embeddedView(): string {
    return this.#embedded?.dataset.view ?? '';
  }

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

  /** Call once, where effects can be made. `wanted` has the files of the link that the page was opened with. */
  start(wanted: Promise<KeptFiles | undefined>): void {
    readerEvents.catalogue = (catalogue) => (this.#reported = catalogue);
    whenChanged(
      () => [this.inputs, this.#restarts] as const,
      ([inputs]) => void reader.setInputs(inputs),
    );
    void wanted.then(async (files) => {
      this.#opened = files?.opened.map((file) => this.#fileInput(file)) ?? this.#opened;
      this.#added =
        files?.added.map((file, i) => ({ input: this.#fileInput(file), at: files.opened.length + i })) ?? [];
      if (this.#hasServer) this.#connect();
      this.#builtIn = await this.#readBuiltIn();
    });
  }

  /** After the reader has been started anew. */
  reopen(): void {
    this.#reported = NOTHING;
    this.#restarts++;
  }

  /** Opens dumps in place of those that are open, and takes Java files as sources. A fault leaves all as it was. */
  async open(files: readonly File[]): Promise<void> {
    const isJava = ({ name }: File): boolean => name.endsWith('.java');
    for (const file of files.filter(isJava)) droppedSources.set(file.name, file);
    if (files.some(isJava)) notices.show('done', `The Code panel now has ${namesOf(files.filter(isJava))}.`);
    const inputs = await this.#checked(files.filter((file) => !isJava(file)));
    if (inputs.length === 0) return;
    [this.#opened, this.#added, this.isLive] = [inputs, [], false];
    await keepFiles(this.#ownFiles());
  }

  /** Opens dumps beside those that are open, and gives their identities. */
  async add(files: readonly File[]): Promise<string[]> {
    const inputs = await this.#checked(files);
    this.#added = [...this.#added, ...inputs.map((input, i) => ({ input, at: this.inputs.length + i }))];
    if (this.#opened.length > 0) void keepFiles(this.#ownFiles());
    return inputs.map(({ identity }) => identity);
  }

  #ownFiles(): KeptFiles {
    return { opened: this.#opened.map(({ blob }) => blob), added: this.#added.map(({ input }) => input.blob) };
  }

  async #checked(files: readonly File[]): Promise<FileInput[]> {
    // A compiler thread that had no work leaves an empty file.
    const useful = files.some(({ size }) => size > 0) ? files.filter(({ size }) => size > 0) : files;
    const sorted = useful.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    for (const file of sorted) await reader.check(file.name, file);
    return sorted.map((file) => this.#fileInput(file));
  }

  #fileInput(blob: File): FileInput {
    return { identity: `file ${++this.#files}`, name: blob.name, blob };
  }

  #servedInput({ id, name, size, generation, open }: ServedFile): Input {
    const url = new URL(`${API.files}${id}?generation=${generation}`, location.href).href;
    return { identity: `served ${this.#connections} ${id} ${generation}`, name, url, size, open };
  }

  async #readBuiltIn(): Promise<Input> {
    const bytes = this.#embedded ? fromBase64(this.#embedded.textContent) : await readAsset(sampleUrl);
    return { identity: 'built in', name: this.#embedded?.dataset.name ?? 'live-oops.xml.gz', blob: new Blob([bytes]) };
  }

  #connect(): void {
    const events = new EventSource(API.events);
    events.onerror = () => (this.disconnected = true);
    events.onmessage = ({ data }) => {
      const served = JSON.parse(data as string) as Served;
      // The command may have been started again, on other bytes.
      if (this.disconnected) this.#connections++;
      const isNew = ({ id, size }: ServedFile): boolean =>
        this.served?.files.find((one) => one.id === id)?.size !== size;
      this.isLive ||= served.files.some((file) => file.live || (this.served && !this.disconnected && isNew(file)));
      for (const notice of served.notices) if (!this.served?.notices.includes(notice)) notices.show('warning', notice);
      [this.served, this.disconnected] = [served, false];
    };
  }
}

export const sources = new Sources();
