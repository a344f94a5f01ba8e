import type { Compilation } from '../../model/dump.ts';
import { messageOf } from '../../model/errors.ts';
import type { Recording } from '../../model/recording.ts';
import type { RecordingSource } from '../../read/dump-file.ts';
import { readRecordings } from '../../read/recordings.ts';
import { joinProfile, type Profile } from './profile.ts';

/** The recording among the explorer's open files. It is read once, and joined again when the compilations change. */
export class OpenProfile {
  profile: Profile | null = null;
  /** Changes whenever `profile` does. */
  revision = 0;
  #error: string | null = null;
  #files: readonly { readonly file: RecordingSource; readonly size: number }[] = [];
  #recording: Recording | null = null;
  #joined: readonly Compilation[] = [];
  #joinedPhases = 0;

  get warnings(): string[] {
    return this.#error === null ? (this.profile?.warnings.map(({ message }) => message) ?? []) : [this.#error];
  }

  /** Whether `update` has anything to do. */
  isDue(files: readonly RecordingSource[], compilations: readonly Compilation[]): boolean {
    if (!this.#hasRead(files)) return true;
    const isSame =
      compilations.length === this.#joined.length && compilations.every((one, i) => one === this.#joined[i]);
    return this.#recording !== null && !(isSame && phasesIn(compilations) === this.#joinedPhases);
  }

  async update(files: readonly RecordingSource[], compilations: readonly Compilation[]): Promise<void> {
    this.#joined = compilations;
    this.#joinedPhases = phasesIn(compilations);
    try {
      if (!this.#hasRead(files)) {
        this.#files = files.map((file) => ({ file, size: file.source.size }));
        this.#recording = null;
        this.#recording = await readRecordings(files);
      }
      this.profile = this.#recording && (await joinProfile(this.#recording, compilations));
      this.#error = null;
    } catch (error) {
      this.profile = null;
      this.#error = messageOf(error);
    }
    this.revision++;
  }

  #hasRead(files: readonly RecordingSource[]): boolean {
    const isRead = (file: RecordingSource, i: number): boolean =>
      file === this.#files[i].file && file.source.size === this.#files[i].size;
    return files.length === this.#files.length && files.every(isRead);
  }
}

function phasesIn(compilations: readonly Compilation[]): number {
  return compilations.reduce((sum, { phases }) => sum + phases.length, 0);
}
