import { Option } from 'commander';
import type { PhaseSource } from '../analysis/loaded-phase.ts';
import type { Profile } from '../analysis/profile/profile.ts';
import { annotate } from '../dialect/registry.ts';
import type { Dump } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';
import { oneLine } from '../model/text.ts';
import type { RecordingSource } from '../read/dump-file.ts';
import type { Session } from './session.ts';

export function profileOption(): Option {
  return new Option('--profile <recording>', 'lay a JFR recording over the graphs, for [samples] and samples>0');
}

async function join(session: Session, given: string, files: readonly RecordingSource[], dump: Dump): Promise<Profile> {
  // Most commands run without a recording, and need not load this code.
  const { readRecordings } = await import('../read/recordings.ts');
  const { joinProfile } = await import('../analysis/profile/profile.ts');
  const { recordingThreads } = await import('../node/threads/recording-threads.ts');
  const onProgress = (done: number): void => session.progress.show('Reading the recording', done);
  const recording = await readRecordings(files, onProgress, recordingThreads);
  if (!recording) {
    const advice = 'Make one with: java -XX:StartFlightRecording:settings=profile,filename=run.jfr';
    throw new IdealscopeError(`${oneLine(given)} is not a recording: it holds only graphs.\n${advice}`);
  }
  const profile = await joinProfile(recording, dump.compilations);
  for (const { message } of profile.warnings) session.warn(message);
  return profile;
}

/** Opens recordings and dumps, in any order, and joins them. */
export async function openJoined(
  session: Session,
  paths: readonly string[],
): Promise<{ dump: Dump; profile: Profile }> {
  const dump = await session.openFiles(paths);
  return { dump, profile: await join(session, paths[0], dump.recordings, dump) };
}

/** The recording that `--profile` names, or else those named among the dump's files, joined with the dump. */
export async function openProfile(session: Session, dump: Dump, path: string | undefined): Promise<Profile | null> {
  if (path !== undefined) return join(session, path, (await session.openFiles(path)).recordings, dump);
  const { named, found } = session.recordingsOf(dump);
  if (named.length > 0) return join(session, named[0].source.name, named, dump);
  if (found.length > 0)
    session.warn(oneLine(`${found[0].source.name} is a recording. Give it with --profile to lay it over the graphs.`));
  return null;
}

/** Lays the derived properties over a phase, with those of the recording if there is one. */
export function annotatorOf(profile: Profile | null): PhaseSource['annotate'] {
  return async (compilation, phase, position) => annotate(phase, await profile?.layerOf(compilation, position));
}
