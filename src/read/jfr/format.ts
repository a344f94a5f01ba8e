import type { RecordingFormat } from '../format.ts';
import { startsChunk } from './magic.ts';

/** What JDK Flight Recorder and async-profiler write. */
export const jfr: RecordingFormat = {
  kind: 'recording',
  match: (head) => (startsChunk(head) ? 'certain' : 'no'),
  read: async (name, sources, { onProgress, threads } = {}) =>
    (await import('./jfr-recording.ts')).readJfr(
      name,
      sources,
      onProgress,
      threads && {
        countFor: threads.countFor,
        readPart: (source, request) => threads.readPart(jfr, source, request),
      },
    ),
  readPart: async (source, request) => (await import('./jfr-recording.ts')).readJfrPart(source, request),
};
