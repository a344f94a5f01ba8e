import { joinProfile } from '../../../src/analysis/profile/profile.ts';
import type { Recording } from '../../../src/model/recording.ts';
import { openFiles } from '../../../src/node/open-dump.ts';
import { readRecordings } from '../../../src/read/recordings.ts';
import { sample } from '../../dumps.ts';

/** Files of samples/recordings, joined. `change` may stand in for parts of the recording. */
export async function profileOf(names: string[], change: (recording: Recording) => Recording = (same) => same) {
  const files = await openFiles(names.map((name) => (name.includes('/') ? name : sample(`recordings/${name}.gz`))));
  const profile = await joinProfile(change((await readRecordings(files.recordings))!), files.compilations);
  const byId = (id: number) => files.compilations.find(({ compileId }) => compileId === id)!;
  return { profile, byId };
}

/** A recording without the events of some types. */
export const without =
  (...types: string[]) =>
  (recording: Recording): Recording => ({
    ...recording,
    samples: recording.samples,
    allocations: recording.allocations,
    framesOf: (stack) => recording.framesOf(stack),
    readEvents: (wanted) => recording.readEvents(wanted.filter((type) => !types.includes(type))),
  });
