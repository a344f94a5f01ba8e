import CRC32 from 'crc-32';
import type { AnnotatedPhase } from '../dialect/annotated-phase.ts';
import { firstWholePhase } from '../dialect/pipeline.ts';
import { annotate, dialectOf } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { IdealscopeError, messageOf } from '../model/errors.ts';
import { fileLabels } from '../model/file-labels.ts';
import type { Phase } from '../model/phase.ts';
import { DumpFile, type RecordingSource } from '../read/dump-file.ts';
import type { FileCompilation } from '../read/file-compilation.ts';
import { mergeCompilations } from '../read/merge.ts';
import { PhaseCache } from '../read/phase-cache.ts';
import type { ByteSource, Platform } from '../read/source.ts';
import { keyInFile, fileIndexOf, type CompilationKey, type PhaseRef } from '../workspace/tab-state.ts';
import type { PhaseSource } from './loaded-phase.ts';
import { OpenProfile } from './profile/open-profile.ts';
import type { Profile } from './profile/profile.ts';
import { methodKeyOf } from './same-method.ts';

/** A file to have open. */
export interface FileInput {
  /** Changes when the file's content is replaced. */
  readonly identity: string;
  readonly name: string;
  /** It may be larger the next time that the same file is given. */
  readonly size: number;
  /** Whether a compiler is still sending it. */
  readonly isArriving: boolean;
  open(): ByteSource;
}

export interface CompilationSummary extends Pick<
  Compilation,
  'position' | 'name' | 'compileId' | 'osr' | 'file' | 'folders' | 'onlyTrees' | 'bytes'
> {
  readonly key: CompilationKey;
  /** Changes when its file is read anew. */
  readonly revision: number;
  readonly phaseCount: number;
  /** The position of the phase at which a first look starts. */
  readonly firstPhase: number;
  /** Equal for compilations of the same method in any run; see `methodKeyOf`. */
  readonly methodKey: string;
  /** Whether a compiler is still sending its phases. */
  readonly isArriving: boolean;
  /** Whether the index has not reached its end, so that the file may hold more of its phases than are listed. */
  readonly isBeingIndexed: boolean;
  /** What tells its file from the others that are open; empty if there are none. */
  readonly run: string;
  /** The samples of the open recording that are in its code. */
  readonly samples: number;
}

export interface FileListing {
  /** The identities of the inputs that this describes. */
  readonly identities: readonly string[];
  /** For each input, a name for its content, from its own name and its first bytes. */
  readonly fingerprints: readonly string[];
  readonly compilations: readonly CompilationSummary[];
  readonly warnings: readonly string[];
  /** The names of the files that end early, though nothing more is arriving for them. */
  readonly cutFiles: readonly string[];
  /** Whether the user has stopped the indexing of a file. */
  readonly isCancelled: boolean;
  /** From 0 to 1 while files are indexed. */
  readonly progress: number | null;
  /** The last phase of the file that grew last. */
  readonly newest: PhaseRef | null;
  /** The open recording. `revision` changes whenever it is joined anew with the compilations. */
  readonly recording: { readonly name: string; readonly samples: number; readonly revision: number } | null;
}

interface Entry {
  input: FileInput;
  readonly file: DumpFile;
  readonly revision: number;
  /** The files that were opened together have the same number, and later ones a higher. */
  readonly opening: number;
  stop: AbortController;
  /** How much of the source has been indexed or given up on. */
  done: number;
  fingerprint: string;
  error?: string;
}

const REPORT_INTERVAL_MS = 80;
/** A growing file is not judged before it has this many bytes. */
const FIRST_BYTES = 64;
/** Enough to hold addresses, which tell one run from another. */
const FINGERPRINT_BYTES = 1 << 15;

/** The open files. Indexes them one after another, again whenever one grows, and reports what is known so far. */
export class OpenFiles implements PhaseSource {
  onChange: (listing: FileListing) => void = () => {};
  readonly #platform: Platform;
  readonly #cache = new PhaseCache();
  readonly #openProfile = new OpenProfile();
  #entries: Entry[] = [];
  #openings = 0;
  #revisions = 0;
  #listed: ReadonlyMap<Compilation, { readonly key: CompilationKey }> = new Map();
  #grewLast?: Entry;
  #loading = false;
  #reportedAt = 0;
  #reportedWarnings = 0;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  setInputs(inputs: readonly FileInput[]): void {
    const old = this.#entries;
    this.#openings++;
    this.#entries = inputs.map((input) => {
      const entry = old.find((known) => known.input.identity === input.identity);
      if (!entry) return this.#newEntry(input);
      const source: { size: number } = entry.file.source;
      if (input.size > source.size) {
        if (!entry.file.canGrow) return this.#newEntry(input);
        source.size = input.size;
      }
      entry.input = input;
      return entry;
    });
    for (const entry of old.filter((known) => !this.#entries.includes(known))) {
      entry.stop.abort();
      void entry.file.close();
    }
    void this.#load();
  }

  /** Stops indexing, and keeps what has been found. */
  cancel(): void {
    for (const entry of this.#entries) if (entry.done < entry.file.source.size) entry.stop.abort();
  }

  compilation(key: CompilationKey): FileCompilation {
    const compilation = this.#entries[fileIndexOf(key)]?.file.compilations[Number(keyInFile(key, 0)) - 1];
    if (!compilation) throw new IdealscopeError('This compilation is not in the files that are open.');
    return compilation;
  }

  get profile(): Profile | null {
    return this.#openProfile.profile;
  }

  async annotate(compilation: Compilation, phase: Phase, position: number): Promise<AnnotatedPhase> {
    return annotate(phase, await this.profile?.layerOf(compilation, position));
  }

  /** The key of a compilation in the last listing; null if it was not listed. */
  keyOf(compilation: Compilation): CompilationKey | null {
    return this.#listed.get(compilation)?.key ?? null;
  }

  /** Every compilation with its key and its file. */
  keyed(): Map<FileCompilation, { key: CompilationKey; entry: Entry }> {
    return new Map(
      this.#entries.flatMap((entry, fileIndex) =>
        entry.file.compilations.map((one, i) => [one, { key: keyInFile(`${i + 1}`, fileIndex), entry }] as const),
      ),
    );
  }

  /** A label for each file, in their order. */
  runLabels(): string[] {
    const dumps = this.#entries.filter(({ file }) => file.recordings.length === 0 || file.compilations.length > 0);
    const labels = dumps.length > 1 ? fileLabels(dumps.map(({ input }) => input.name)) : [];
    return this.#entries.map((entry) => labels[dumps.indexOf(entry)] ?? '');
  }

  /** Decoding may have found damage that the index could not see. */
  reportNewWarnings(): void {
    if (this.#warnings().length !== this.#reportedWarnings) this.#report();
  }

  #newEntry(input: FileInput): Entry {
    const file = new DumpFile(input.open(), this.#platform, this.#cache);
    return {
      input,
      file,
      revision: ++this.#revisions,
      opening: this.#openings,
      stop: new AbortController(),
      done: 0,
      fingerprint: input.name,
    };
  }

  #isDue({ input, file, done, stop, error }: Entry): boolean {
    const tooYoung = input.isArriving && input.size < FIRST_BYTES;
    return done < file.source.size && !stop.signal.aborted && error === undefined && !tooYoung;
  }

  async #load(): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    this.#reportedAt = performance.now();
    do await this.#indexAll();
    while (await this.#joinRecording());
    this.#loading = false;
    this.#report();
  }

  /** Lays the recordings that were opened last over the compilations, and tells whether there was anything to do. */
  async #joinRecording(): Promise<boolean> {
    const entries = this.#entries.filter(({ file }) => file.recordings.length > 0);
    const latest = Math.max(...entries.map(({ opening }) => opening));
    const recordings: RecordingSource[] = entries.flatMap(({ opening, file }) =>
      opening === latest ? file.recordings : [],
    );
    const compilations = mergeCompilations(this.#entries.map(({ file }) => file));
    if (!this.#openProfile.isDue(recordings, compilations)) return this.#entries.some((entry) => this.#isDue(entry));
    await this.#openProfile.update(recordings, compilations);
    return true;
  }

  async #indexAll(): Promise<void> {
    for (let due: Entry[]; (due = this.#entries.filter((entry) => this.#isDue(entry))).length > 0;) {
      for (const entry of due.filter(({ done }) => done < FINGERPRINT_BYTES)) {
        entry.fingerprint = await fingerprintOf(entry.file.source);
      }
      for (const entry of due) await this.#index(entry);
    }
  }

  async #index(entry: Entry): Promise<void> {
    const { size } = entry.file.source;
    const onProgress = (bytes: number): void => {
      entry.done = bytes;
      this.#grewLast = entry;
      if (performance.now() - this.#reportedAt > REPORT_INTERVAL_MS) this.#report();
    };
    try {
      await entry.file.load({ signal: entry.stop.signal, onProgress });
      if (!entry.stop.signal.aborted) entry.done = Math.max(entry.done, size);
    } catch (error) {
      if (size < FIRST_BYTES) entry.done = size;
      else entry.error = messageOf(error);
    }
  }

  #isCut(entry: Entry): boolean {
    const isSettled = !entry.input.isArriving && !this.#isDue(entry) && !entry.stop.signal.aborted;
    return isSettled && entry.file.ending.length > 0;
  }

  #warnings(): string[] {
    const ofFiles = this.#entries.flatMap((entry) => {
      const { file, error, stop } = entry;
      const ending = entry.input.isArriving || this.#isDue(entry) ? [] : file.ending.map(({ message }) => message);
      const stopped = `Indexing of ${file.source.name} was cancelled, so its later compilations are not listed.`;
      return [
        ...file.faults.map(({ message }) => message),
        ...(error !== undefined ? [error] : stop.signal.aborted ? [stopped] : ending),
      ];
    });
    return [...ofFiles, ...this.#openProfile.warnings];
  }

  #report(): void {
    this.#reportedAt = performance.now();
    const keyed = (this.#listed = this.keyed());
    const { profile, revision } = this.#openProfile;
    const runs = this.runLabels();
    let newest: PhaseRef | null = null;
    const compilations = mergeCompilations(this.#entries.map(({ file }) => file)).flatMap((compilation) => {
      const { key, entry } = keyed.get(compilation) ?? {};
      if (key === undefined || !entry) return [];
      const { position, name, compileId, osr, file, folders, bytes, phases } = compilation;
      // A phase whose bytes are still to come is not yet listed.
      const pending = phases.at(-1)?.incomplete && (entry.input.isArriving || this.#isDue(entry));
      const phaseCount = phases.length - (pending ? 1 : 0);
      if (entry === this.#grewLast && phaseCount > 0) newest = { compilation: key, phase: phaseCount };
      return {
        key,
        revision: entry.revision,
        position,
        name,
        compileId,
        osr,
        file,
        folders,
        onlyTrees: compilation.onlyTrees,
        bytes,
        phaseCount,
        firstPhase: firstWholePhase(dialectOf(compilation).pipeline, phases),
        isArriving: entry.input.isArriving && compilation.unclosed === true,
        isBeingIndexed: this.#loading && !entry.input.isArriving && compilation.unclosed === true,
        methodKey: methodKeyOf(compilation),
        run: runs[fileIndexOf(key)],
        samples: profile?.samplesOf(compilation) ?? 0,
      };
    });
    const warnings = this.#warnings();
    this.#reportedWarnings = warnings.length;
    const sum = (of: (entry: Entry) => number): number => this.#entries.reduce((total, entry) => total + of(entry), 0);
    const progress = this.#loading ? sum(({ done }) => done) / sum(({ file }) => file.source.size) : null;
    this.onChange({
      identities: this.#entries.map(({ input }) => input.identity),
      fingerprints: this.#entries.map(({ fingerprint }) => fingerprint),
      compilations,
      warnings,
      cutFiles: this.#entries.filter((entry) => this.#isCut(entry)).map(({ input }) => input.name),
      isCancelled: this.#entries.some(({ stop }) => stop.signal.aborted),
      progress,
      newest,
      recording: profile && { name: profile.recording.name, samples: profile.recording.samples.count, revision },
    });
  }
}

async function fingerprintOf(source: ByteSource): Promise<string> {
  // Indexing reports a file that cannot be read.
  const start = await source.read(0, Math.min(source.size, FINGERPRINT_BYTES)).catch(() => new Uint8Array(0));
  return `${fileLabels([source.name])[0]}:${(CRC32.buf(start) >>> 0).toString(16)}`;
}
