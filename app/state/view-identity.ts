import CRC32 from 'crc-32';
import type { CompilationSummary, FileListing } from '../../src/analysis/open-files.ts';
import type { PhaseRow } from '../../src/analysis/phases.ts';
import {
  fileIndexOf,
  keyInFile,
  type CompilationKey,
  type PhaseRef,
  type TabState,
} from '../../src/workspace/tab-state.ts';
import { EMPTY_WORKSPACE, remapWorkspace } from '../../src/workspace/workspace.ts';

/** Says which dump, method and phase a view is of. Its key and position alone would fit any dump. Each part is a hash. */
export interface ViewIdentity {
  /** Of the first bytes of the file, so that it stays the same as the file grows or is renamed. */
  readonly run: string;
  readonly method: string;
  /** Of the phase's title, or empty if that is not known. */
  readonly title: string;
}

export function hashOf(text: string): string {
  return (CRC32.str(text) >>> 0).toString(36);
}

/** A fingerprint is the file's name, a colon and the hash of its first bytes. */
function runOf(fingerprint: string): string {
  return fingerprint.slice(fingerprint.lastIndexOf(':') + 1);
}

export function viewIdentityOf(
  { fingerprints }: FileListing,
  { key, methodKey }: CompilationSummary,
  title?: string,
): ViewIdentity {
  const run = runOf(fingerprints[fileIndexOf(key)]);
  return { run, method: hashOf(methodKey), title: title === undefined ? '' : hashOf(title) };
}

/** The key that a compilation has now if its own file is open, which may be at another place among the files. */
export function keyInSameRun(
  listing: FileListing,
  key: CompilationKey,
  identity: ViewIdentity,
): CompilationKey | undefined {
  const runs = listing.fingerprints.map(runOf);
  const index = runs[fileIndexOf(key)] === identity.run ? fileIndexOf(key) : runs.indexOf(identity.run);
  if (index < 0) return undefined;
  const now = keyInFile(key, index);
  const listed = listing.compilations.find((one) => one.key === now);
  const fits = listed ? hashOf(listed.methodKey) === identity.method : listing.progress !== null;
  return fits ? now : undefined;
}

/** Among some compilations, the one of the view's method that is nearest to where it was: at its key, or in its file. */
export function sameMethodIn(
  compilations: readonly CompilationSummary[],
  key: CompilationKey,
  { method }: ViewIdentity,
): CompilationSummary | undefined {
  const same = compilations.filter(({ methodKey, phaseCount }) => phaseCount > 0 && hashOf(methodKey) === method);
  return (
    same.find((one) => one.key === key) ?? same.find((one) => fileIndexOf(one.key) === fileIndexOf(key)) ?? same.at(0)
  );
}

/** The position of the phase with the view's title that is nearest to where it was. */
export function positionOfTitle(
  phases: readonly PhaseRow[],
  position: number,
  { title }: ViewIdentity,
): number | undefined {
  const titled = phases.filter(({ name }) => hashOf(name) === title).map((phase) => phase.position);
  return titled.sort((a, b) => Math.abs(a - position) - Math.abs(b - position)).at(0);
}

/** The view with `from` replaced by `to`, its other phases moved to that compilation, and other keys renamed by `keyOf`. */
export function movedView(
  view: TabState,
  from: PhaseRef,
  to: PhaseRef,
  keyOf: (key: CompilationKey) => CompilationKey = (key) => key,
): TabState {
  const moved = <Place extends PhaseRef>(place: Place): Place =>
    place.compilation === from.compilation
      ? { ...place, compilation: to.compilation, phase: place.phase === from.phase ? to.phase : place.phase }
      : { ...place, compilation: keyOf(place.compilation) };
  return remapWorkspace({ ...EMPTY_WORKSPACE, tabs: [{ id: 1, view }] }, moved, moved).tabs[0].view;
}
